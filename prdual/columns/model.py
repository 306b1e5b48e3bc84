"""What a relation has learned about its further slots."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field

from prdual.candidates.extractor import Extractor
from prdual.model.records import Record, Share, Text
from prdual.model.relations import MOST_SLOTS
from prdual.nlp.mention import Kind
from prdual.scoring.function import Weights


class Column(Record):
    slot: Text
    extractor: Extractor
    """Its first slot is this one."""
    renames: dict[str, Text] = {}
    """The term that stands for each other spelling's key."""
    traits: dict[str, Share] = {}
    """The share of the seeds' cells that have each of the traits in `features`."""
    question: str = ""
    """For the reader, with `#x` and `#y` for the pair."""

    @property
    def kind(self) -> Kind:
        return self.extractor.kinds[0]


class JudgedRow(Record):
    cells: Annotated[list[str], Field(min_length=2)]
    verdict: bool
    origin: Literal["seed", "judged"]


class Columns(Record):
    columns: Annotated[list[Column], Field(min_length=1, max_length=MOST_SLOTS - 2)]
    weights: Weights
    reader_budget: int = 0
    judgments: list[JudgedRow] = []
    """Only in an exported file."""

    def with_pipeline(self, pipeline: str) -> Self:
        extractors = [own.extractor.model_copy(update={"pipeline": pipeline}) for own in self.columns]
        columns = [own.model_copy(update={"extractor": new}) for own, new in zip(self.columns, extractors, strict=True)]
        return self.model_copy(update={"columns": columns})


@cache
def default_weights() -> Weights:
    """Set by judgment, for want of labelled rows beyond those that they are measured on."""
    return Weights.model_validate_json(files("prdual.columns").joinpath("weights.json").read_bytes())
