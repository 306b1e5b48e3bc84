"""A relation: what the user said about one kind of fact."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from prdual.settings import DEFAULT_METHOD, DEFAULT_MODEL, DEFAULT_READER

Pair = tuple[str, str]

CORRECTED = "a correction"
"""The `place` of the verdicts that corrections amount to. They are not stored."""


@dataclass(frozen=True, slots=True)
class Judgment:
    """A seed or a verdict, as the user spelled it."""

    x: str
    y: str
    verdict: bool = True
    origin: Literal["seed", "judged"] = "seed"
    place: str = field(default="", compare=False)
    """Where the user wrote it, such as `seeds.csv, row 4`, for messages."""

    @property
    def cells(self) -> tuple[str, ...]:
        return self.x, self.y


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
