"""How well methods do on a relation: measured against true pairs, or estimated from what the user said."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from prdual.model.listings import Listing
from prdual.model.relations import Pair


class Point(NamedTuple):
    """What accepting all that score this much would give."""

    cut: float
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class Mistake(NamedTuple):
    kind: Literal["miss", "false"]
    x: str
    y: str
    score: float | None
    """None for a true pair that is no tuple at all."""
    further: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Measured:
    method: str
    at_cut: Point
    best: Point
    average_precision: float
    read: int
    """The sentences that the method read."""
    curve: tuple[Point, ...] = field(repr=False)
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """The false facts and then the misses, each by falling score."""


class Share(NamedTuple):
    """So many of so many, with the bounds of the 95% interval."""

    hits: int
    trials: int
    low: float
    high: float

    @property
    def value(self) -> float | None:
        return self.hits / self.trials if self.trials else None


@dataclass(frozen=True, slots=True)
class Estimated:
    method: str
    recall: Share
    """Of the true pairs that were held out, those that were accepted."""
    precision: Share
    """Of the judged pairs that were accepted while held out, those with a yes."""
    mistakes: tuple[Mistake, ...] = field(repr=False)


class Comparison(Listing[Measured]):
    """Methods side by side. `pairs` is how many true pairs there were to find."""

    def __init__(self, items: Iterable[Measured], slots: tuple[str, ...], pairs: int) -> None:
        figures = ("precision", "recall", "f1", "cut", "best_f1", "best_cut", "average_precision")
        super().__init__(items, ("method", *figures, "misses", "false_facts", "sentences_read"))
        self.slots, self.pairs = slots, pairs

    def row(self, item: Measured) -> tuple[Any, ...]:
        now, misses = item.at_cut, sum(mistake.kind == "miss" for mistake in item.mistakes)
        figures = (*_rounded(now.precision, now.recall, now.f1), now.cut, *_rounded(item.best.f1), item.best.cut)
        return item.method, *figures, *_rounded(item.average_precision), misses, len(item.mistakes) - misses, item.read


class Estimates(Listing[Estimated]):
    """Methods side by side, where there is no table of true pairs."""

    def __init__(self, items: Iterable[Estimated], slots: Pair) -> None:
        columns = [f"{figure}{part}" for figure in ("recall", "precision") for part in ("", "_low", "_high", "_pairs")]
        super().__init__(items, ("method", *columns))
        self.slots = slots

    def row(self, item: Estimated) -> tuple[Any, ...]:
        recall, precision = ((*_rounded(s.value, s.low, s.high), s.trials) for s in (item.recall, item.precision))
        return item.method, *recall, *precision


def _rounded(*figures: float | None) -> list[float | None]:
    return [figure and round(figure, 4) for figure in figures]
