"""Precision, recall and what follows from them, for one ranking against true pairs."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from prdual.evaluate.gold import Gold
from prdual.evaluate.trials import Trial
from prdual.model.evaluation import Measured, Mistake, Point
from prdual.store.graphs import Scored


class _Marked(NamedTuple):
    item: Scored
    pair: int | None
    """The true pair that it is, if any."""


def measure(trial: Trial, gold: Gold, told: set[int]) -> Measured:
    """`told` are the true pairs that the methods were given. They count neither way, nor do repeats of a true pair."""
    marked = list(_marked(trial.tuples, gold, told))
    curve = tuple(_curve(marked, len(gold.pairs) - len(told)))
    nothing = Point(trial.cut, 0.0, 0.0)
    at_cut = next((point for point in reversed(curve) if point.cut >= trial.cut), nothing)._replace(cut=trial.cut)
    gains = zip((nothing, *curve), curve, strict=False)
    average = sum((point.recall - before.recall) * point.precision for before, point in gains)
    best = max(curve, key=lambda point: point.f1, default=nothing)
    mistakes = tuple(_mistakes(marked, gold, told, trial.cut))
    return Measured(trial.graph.method, at_cut, best, average, trial.graph.read, curve, mistakes)


def _marked(tuples: Iterable[Scored], gold: Gold, told: set[int]) -> Iterator[_Marked]:
    credited = set(told)
    for item in (item for item in tuples if not item.belief):
        matches = gold.matches(item)
        if matches - credited:
            credited.add(pair := min(matches - credited))
            yield _Marked(item, pair)
        elif not matches and not gold.is_incomplete(item) and (not gold.partial or gold.covers(item.x, item.y)):
            yield _Marked(item, None)


def _curve(marked: list[_Marked], total: int) -> Iterator[Point]:
    """No cut can part tuples of one score, so they enter together."""
    right = seen = 0
    for score, group in groupby(marked, key=lambda entry: entry.item.score):
        truths = [entry.pair is not None for entry in group]
        right, seen = right + sum(truths), seen + len(truths)
        yield Point(score, right / seen, right / total)


def _mistakes(marked: list[_Marked], gold: Gold, told: set[int], cut: float) -> Iterator[Mistake]:
    yield from (Mistake("false", t.x, t.y, t.score, t.further) for t, pair in marked if pair is None and t.score >= cut)
    yield from (
        Mistake("miss", t.x, t.y, t.score, t.further) for t, pair in marked if pair is not None and t.score < cut
    )
    met = told | {pair for _, pair in marked}
    for pair in (pair for number, pair in enumerate(gold.pairs) if number not in met):
        yield Mistake("miss", pair.x[0], pair.y[0], None, tuple("".join(cell[:1]) for cell in pair.further))
