"""What the page may send."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

LONGEST_TEXT = 10_000

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_TEXT)]
"""Of something that is stored, and so kept exactly as it is spelled."""
Cells = Annotated[list[Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]], Field(min_length=1)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class IngestForm(Form):
    paths: list[Text] = []
    dropped: list[Name] = []
    text_fields: list[Text] = []


class DocumentForm(Form):
    id: Name
    source: Name
    around: int = Field(0, ge=0, lt=2**31)


class RelationForm(Form):
    name: Name
    slots: list[Text] = []
    hints: list[Text] = []
    seeds: list[tuple[Text, Text]] = []
    symmetric: bool = False
    extend: bool = False


class Changes(Form):
    """The keyword arguments of `judge`."""

    verdicts: list[tuple[Text, Text, bool | None]] = []
    clear: list[tuple[Text, Text]] = []
    corrections: list[tuple[Literal["row", "merge"], Cells, Cells]] = []
    patterns: dict[Name, bool | None] = {}

    @property
    def only_skips(self) -> bool:
        return not (self.clear or self.corrections or self.patterns) and all(row[-1] is None for row in self.verdicts)


class AnswerForm(Form):
    id: Text
    relation: Name
    changes: Changes


class OnRelation(Form):
    relation: Name


class CutForm(OnRelation):
    cut: float | None = Field(ge=0, le=1)


class RowForm(OnRelation):
    cells: list[str] = Field(min_length=2)


class RefusalForm(Form):
    id: Text


class JobForm(Form):
    id: int


class TicketForm(Form):
    ticket: Text
