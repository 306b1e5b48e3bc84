"""A method's tuples and patterns on their way into the store, which derives the contexts from the statements."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from prdual.model.relations import Pair
from prdual.model.results import Cell

Weights = Mapping[str, Any]
"""Numbers, or lists of numbers or texts, that a method stores as properties, for its ranking passes to read."""


@dataclass(frozen=True, slots=True)
class Name:
    """An entity as one relation knows it."""

    key: str
    text: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Statement:
    """One tuple in one sentence. Offsets count in `Document.text`; a name may stand in an earlier sentence."""

    document: str
    """The document's key."""
    start: int
    """Where the sentence starts."""
    x: tuple[int, int]
    y: tuple[int, int]
    patterns: tuple[str, ...]
    """The keys of the patterns that matched."""
    weights: Weights = field(default_factory=dict)
    further: tuple[tuple[Cell, ...], ...] = ()
    """For each slot after the first two, the cells that the sentence gives."""


@dataclass(frozen=True, slots=True)
class DraftTuple:
    x: Name
    y: Name
    statements: Sequence[Statement]
    weights: Weights = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class DraftPattern:
    key: str
    name: str
    """As a person reads it: `#capital is … capital of #country`, or `"capital of"`."""
    kind: Literal["extraction", "search"]
    view: str = ""
    weights: Weights = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Draft:
    """A whole new graph, or what new documents add to a stored one. A symmetric pair comes once, lesser key first."""

    tuples: Sequence[DraftTuple]
    patterns: Sequence[DraftPattern] = ()
    resolved: Mapping[Pair, Pair] = field(default_factory=dict)
    """From a judgment's two keys to its tuple's, where they differ."""
    state: Mapping[str, Any] = field(default_factory=dict)
    """What the method needs to apply its patterns to new text. It is stored as JSON."""
    read: int = 0
    """How many sentences were read."""
