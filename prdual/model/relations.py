"""A relation: what the user said about one kind of fact."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from prdual.settings import DEFAULT_METHOD, DEFAULT_MODEL

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Judgment:
    """A seed or a verdict, as the user spelled it."""

    x: str
    y: str
    verdict: bool = True
    origin: Literal["seed", "judged"] = "seed"
    place: str = field(default="", compare=False)
    """Where the user wrote it, such as `seeds.csv, row 4`, for messages."""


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
