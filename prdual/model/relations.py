"""A relation: what the user said about one kind of fact."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from prdual.settings import DEFAULT_METHOD, DEFAULT_MODEL, DEFAULT_READER

Pair = tuple[str, str]
Cells = tuple[str, ...]
"""A row: the pair, and then any further cells, which may be empty."""

MOST_SLOTS = 5
NO_CELL = "-"
"""Typed as a correction, it empties a further cell."""

CORRECTED = "a correction"
"""The `place` of the verdicts that corrections amount to. They are not stored."""


def padded(cells: Sequence[str], width: int) -> Cells:
    return (*cells, *[""] * width)[:width]


def swapped(cells: Cells) -> Cells:
    return cells[1], cells[0], *cells[2:]


def overwritten(cells: Cells, typed: Sequence[str]) -> Cells:
    """A row with what the user typed over it. Nothing leaves a cell alone."""
    both = enumerate(zip(cells, typed, strict=True))
    return tuple("" if slot > 1 and new == NO_CELL else new or old for slot, (old, new) in both)


@dataclass(frozen=True, slots=True)
class Judgment:
    """A seed or a verdict, as the user spelled it."""

    x: str
    y: str
    verdict: bool = True
    origin: Literal["seed", "judged"] = "seed"
    place: str = field(default="", compare=False)
    """Where the user wrote it, such as `seeds.csv, row 4`, for messages."""
    further: Cells = ()
    of_pair: bool = True
    """False for a no that leaves the pair's other rows standing."""

    @classmethod
    def of_row(
        cls, cells: Sequence[str], verdict: bool = True, origin: Literal["seed", "judged"] = "seed", place: str = ""
    ) -> "Judgment":
        return cls(cells[0], cells[1], verdict, origin, place, tuple(cells[2:]), verdict or not any(cells[2:]))

    @property
    def cells(self) -> Cells:
        return self.x, self.y, *self.further


@dataclass(frozen=True, slots=True)
class Correction:
    """A row as it was and as it should be, with one cell for each slot.

    A merge has the name that gives way in `old` and the one that stays in `new`. A split has the entity in `old` and
    the spelling that is something else in `new`. Both fill only the slots in which the name was seen.
    """

    kind: Literal["row", "merge", "split"]
    old: tuple[str, ...]
    new: tuple[str, ...]

    @classmethod
    def of_names(
        cls, kind: Literal["merge", "split"], old: str, new: str, slots: Collection[int] = (0,), width: int = 1
    ) -> "Correction":
        cells = (tuple(name if slot in slots else "" for slot in range(width)) for name in (old, new))
        return cls(kind, *cells)

    def widened(self, width: int) -> "Correction":
        return Correction(self.kind, padded(self.old, width), padded(self.new, width))

    @property
    def names(self) -> Pair:
        """The old and the new name of a merge or a split."""
        return max(self.old), max(self.new)

    @property
    def is_swap(self) -> bool:
        return self.kind == "row" and self.new[:2] == self.old[1::-1]


@dataclass(frozen=True, slots=True)
class Term:
    """A known name for one slot, with its other spellings."""

    slot: int
    name: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class RankOptions:
    """What `rank` may change without reading text. None leaves the choice to the method."""

    leak: float | None = None
    rounds: int | None = None
    cut: float | None = None


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    slots: Pair
    judgments: tuple[Judgment, ...] = ()
    hints: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    pattern_verdicts: Mapping[str, bool] = field(default_factory=dict)
    """Patterns that the user approved or banned, by key."""
    symmetric: bool = False
    exhaustive: bool = False
    budget: int | None = None
    """The most sentences that `learn` may read."""
    model: str = DEFAULT_MODEL
    method: str = DEFAULT_METHOD
    options: RankOptions = RankOptions()
    corrections: tuple[Correction, ...] = ()
    """In the order that they were made. `judgments` has the verdicts that they amount to."""
    exclusions: tuple[str, ...] = ()
    """Hints that say what the relation is not."""
    reader: str = DEFAULT_READER
    """A model's name, a server's address, or `NO_READER`."""
    reader_budget: int | None = None
    """The most questions that `learn` may ask. None leaves it to the reader."""
    further_slots: tuple[str, ...] = ()
    """Those after the two in `slots`, which a method ranks."""

    @property
    def all_slots(self) -> tuple[str, ...]:
        return *self.slots, *self.further_slots

    def widened(self) -> "Relation":
        """With a cell for each slot in all that the user said, some of which they may have said with fewer slots."""
        width = len(self.further_slots)
        return replace(
            self,
            judgments=tuple(replace(item, further=padded(item.further, width)) for item in self.judgments),
            corrections=tuple(item.widened(width + 2) for item in self.corrections),
        )
