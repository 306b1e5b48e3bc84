"""What the page may send."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from prdual.model.relations import MOST_SLOTS

LONGEST_TEXT = 10_000

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_TEXT)]
"""Of something that is stored, and so kept exactly as it is spelled."""
Cell = Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]
Cells = Annotated[list[Cell], Field(min_length=1, max_length=MOST_SLOTS)]


def _row(cells: list[Any]) -> list[Any]:
    if len(cells) < 2 or not all(isinstance(cell, str) for cell in cells) or not all(map(str.strip, cells[:2])):
        raise ValueError("a row starts with two names")
    return cells


def _verdict_row(row: list[Any]) -> list[Any]:
    _row(row[:-1])
    if isinstance(row[-1], str):
        raise ValueError("a verdict is true, false or null")
    return row


Row = Annotated[Cells, AfterValidator(_row)]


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
    seeds: list[Row] = []
    symmetric: bool = False
    extend: bool = False


class Changes(Form):
    """The keyword arguments of `judge`."""

    verdicts: list[Annotated[list[Cell | bool | None], AfterValidator(_verdict_row)]] = []
    clear: list[Row] = []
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
    cells: Row


class RefusalForm(Form):
    id: Text


class JobForm(Form):
    id: int


class TicketForm(Form):
    ticket: Text
