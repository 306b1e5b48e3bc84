"""What a ranking gives the user."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, Literal, NamedTuple

Origin = Literal["seed", "judged", "extracted"]


def value_parts(kind: str) -> dict[str, str]:
    """The typed columns of a slot of this kind, each with the field of `Value` that fills it."""
    if kind in ("", "name", "phrase", "code", "year"):
        return {}
    if kind in ("date", "count"):
        return {"date": "date"} if kind == "date" else {"number": "number"}
    return {"number": "number", "currency" if kind == "money" else "unit": "unit"}


@dataclass(frozen=True, slots=True)
class Cell:
    """What one sentence gives for a slot after the first two. It is empty if the sentence gives nothing."""

    text: str = ""
    span: tuple[int, int] = (0, 0)
    score: float = 0.0
    """The chance that it belongs to the pair."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One sentence that states a tuple. Offsets count characters in the document's text."""

    sentence: str
    start: int
    x: tuple[int, int]
    y: tuple[int, int]
    """A name may stand in an earlier sentence, and so before `start`."""
    patterns: tuple[str, ...]
    """The names of the extraction patterns that matched, best first; of the search patterns if there are none."""
    document: str
    """The document's id."""
    source: str = ""
    title: str = ""
    url: str = ""
    page: int | None = None
    """From 1, for a document that has pages."""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    further: tuple[Cell, ...] = ()

    @property
    def spans(self) -> tuple[tuple[int, int], ...]:
        """One for each slot."""
        return self.x, self.y, *(cell.span for cell in self.further)

    def for_each_row(self, further: Sequence[Sequence[Cell]]) -> list["Evidence"]:
        """A sentence that lists several cells for a slot states several rows."""
        if not further:
            return [self]
        return [replace(self, further=row) for row in product(*(cells or [Cell()] for cells in further))]

    def written(self, slot: int) -> str:
        """How the sentence writes a slot's name, or nothing if the name stands outside it."""
        start, end = self.spans[slot]
        return self.sentence[start - self.start : end - self.start] if start >= self.start else ""


@dataclass(frozen=True, slots=True)
class Value:
    """An amount or a date as its sentence writes it, and what that means."""

    text: str
    number: float | None = None
    """None for a range."""
    unit: str = ""
    """A currency or a unit of measure."""
    date: datetime.date | None = None

    def parts(self, kind: str) -> dict[str, Any]:
        """Its typed cells in a slot of this kind, with None for those that it lacks."""
        cells = {"number": self.number, "unit": self.unit or None, "date": self.date}
        return {part: cells[name] for part, name in value_parts(kind).items()}


@dataclass(frozen=True, slots=True)
class Fact:
    """A scored tuple. Strictly it is a fact only when `accepted`."""

    x: str
    y: str
    score: float
    accepted: bool
    precision: float
    recall: float
    origin: Origin
    key: str = field(default="", repr=False)
    x_aliases: tuple[str, ...] = ()
    y_aliases: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = field(default=(), repr=False)
    """Best first."""
    values: tuple[Value | None, ...] = field(default=(), repr=False)
    """For each slot, what its cell means if that is an amount or a date."""
    further: tuple[str, ...] = ()
    """The cells after the first two. One is empty where no sentence gives it."""

    @property
    def cells(self) -> tuple[str, ...]:
        """One for each slot."""
        return self.x, self.y, *self.further

    @property
    def aliases(self) -> tuple[tuple[str, ...], ...]:
        """For each slot."""
        return self.x_aliases, self.y_aliases, *[()] * len(self.further)

    def with_cell(self, slot: int, name: str, aliases: tuple[str, ...] = ()) -> "Fact":
        if slot > 1:
            return replace(self, further=(*self.further[: slot - 2], name, *self.further[slot - 1 :]))
        return replace(self, y=name, y_aliases=aliases) if slot else replace(self, x=name, x_aliases=aliases)

    @property
    def support(self) -> int:
        """The number of distinct sentences that state it."""
        return len({item.sentence for item in self.evidence})

    @property
    def pattern(self) -> str:
        """The best pattern that found it."""
        return next((name for item in self.evidence for name in item.patterns), "")

    @property
    def sentence(self) -> str:
        """The best sentence that states it."""
        return self.evidence[0].sentence if self.evidence else ""


@dataclass(frozen=True, slots=True)
class Pattern:
    name: str
    score: float
    precision: float
    recall: float
    support: int
    """The number of tuples that it matches."""
    view: str
    verdict: bool | None
    """True if the user approved it, False if they banned it."""
    example: str
    key: str = field(default="", repr=False)

    @property
    def f(self) -> float:
        """The harmonic mean of precision and recall."""
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class PatternVerdict(NamedTuple):
    """A pattern that the user approved or banned."""

    name: str
    approved: bool


@dataclass(frozen=True, slots=True)
class Ranking:
    """A ranking that was just published, and how it differs from the one before."""

    relation: str
    method: str
    cut: float
    facts: int
    tuples: int
    new: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """The pairs that are now accepted and were not, best first."""
    gone: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    notices: tuple[str, ...] = ()
    figures: Mapping[str, float] = field(default_factory=dict)
