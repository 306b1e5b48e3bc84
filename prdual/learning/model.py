"""All that a relation has learned. It is stored with the graph, and `export` writes it to a file."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import model_validator

from prdual.candidates.extractor import Extractor, PatternKey
from prdual.candidates.terms.tagger import Likeness
from prdual.columns.model import Columns
from prdual.features import graph, verdicts
from prdual.features.candidates import SeedProfile
from prdual.features.graph import LEAK
from prdual.model.records import Number, Record, Share, Text
from prdual.reader.questions import Questions
from prdual.scoring.function import Weights
from prdual.settings import NO_READER

VERSION = 2


class PatternRecord(Record):
    pattern: PatternKey
    totals: tuple[Number, Number, Number, Number, Number]
    """As `features.graph.TOTALS` names them."""
    verdict: bool | None = None
    residual: Number = 0.0
    """What the verdicts on its tuples add."""

    @property
    def precision(self) -> float:
        return self.totals[1] / (self.totals[0] + LEAK)


class SearchPatterns(Record):
    exhaustive: bool = False
    """Whether all new text is read, because these would miss too much."""
    threshold: Number = 0.0
    patterns: dict[str, Number] = {}
    shown: list[str] = []
    """Those that the graph has."""
    sentences: int = 0
    """In the corpus."""


class JudgedPair(Record):
    x: Text
    y: Text
    verdict: bool
    origin: Literal["seed", "judged"]


class RelationModel(Record):
    name: Text
    slots: tuple[Text, Text]
    symmetric: bool
    cut: Share
    reader: Text = NO_READER
    reader_budget: int = 0
    questions: Questions | None = None
    judgments: list[JudgedPair] = []
    terms: tuple[list[str], list[str]] = ([], [])
    patterns: list[PatternRecord] = []
    search: SearchPatterns = SearchPatterns()
    extractor: Extractor
    renames: dict[str, Text] = {}
    """The name that stands for each other spelling's key."""
    counts: dict[str, int] = {}
    """How often the commoner names stood in the corpus."""
    profile: SeedProfile
    directions: dict[str, Likeness] = {}
    figures: dict[str, Number] = {}
    leak: Number = LEAK
    residuals: tuple[dict[str, Number], dict[str, Number]] = ({}, {})
    """For each slot, what the verdicts add to tuples with a name."""
    screen: Weights
    label: Weights
    score: Weights
    least_screen: Number = -1e9
    least_score: Number = -1e9
    """The log odds that it took to be shortlisted, and to be stored."""
    read: list[int] = []
    unread: list[int] = []
    """The marks of the statements that the patterns' totals rest on."""
    further: Columns | None = None
    """The slots after the first two."""

    @model_validator(mode="after")
    def _check_slots(self) -> Self:
        if len(set(self.all_slots)) < len(self.all_slots):
            raise ValueError("two slots have the same name")
        return self

    @property
    def all_slots(self) -> tuple[str, ...]:
        return *self.slots, *(column.slot for column in (self.further.columns if self.further else ()))

    @property
    def kinds(self) -> tuple[str, ...]:
        """Of all slots."""
        return *self.extractor.kinds, *(column.kind for column in (self.further.columns if self.further else ()))

    @property
    def stored_features(self) -> list[str]:
        """Those that each statement has in the graph, in the order of its list."""
        names = {*self.label.features, *self.score.features, "label", "unread_label", "read", "weight"}
        return sorted(names.difference({*graph.MEANINGS, *verdicts.MEANINGS} - {"label"}))


def state_of(model: RelationModel) -> dict[str, Any]:
    """As a graph stores it. Like every method's state, it has `kinds` and `extractor`."""
    return {"version": VERSION, "kinds": list(model.extractor.kinds)} | model.model_dump(mode="json")


def model_in(state: Mapping[str, Any]) -> RelationModel | None:
    """Nothing for another method's state, or for that of version 1."""
    if state.get("version") != VERSION:
        return None
    return RelationModel.model_validate({name: own for name, own in state.items() if name not in ("version", "kinds")})
