"""Ranks a relation by any method, and publishes nothing. The caller holds the writers' lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from prdual.columns.stored import scored_rows
from prdual.learn import Learner, basis_of
from prdual.model.progress import Progress
from prdual.model.relations import RankOptions, Relation
from prdual.store import graphs
from prdual.store.graphs import Graph, Scored


@dataclass(frozen=True, slots=True)
class Trial:
    graph: Graph
    tuples: list[Scored]
    """Best first."""
    cut: float


class _Labelled(Progress):
    """Says which trial a step belongs to. Notices about the seeds would only repeat those of `learn`."""

    def __init__(self, progress: Progress, label: str) -> None:
        self._progress, self._label = progress, label

    @contextmanager
    def step(self, title: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
        with self._progress.step(f"{self._label}: {title}", total) as advance:
            yield advance


def current_trial(learner: Learner, relation: Relation, method: str, rows: bool = False) -> Trial:
    """Of the method's stored graph, unless that is missing or was learned from other seeds or settings.

    With `rows`, a pair is listed once for each set of its further cells.
    """
    graph = graphs.load_graphs(learner.database, relation.name).get(method)
    if graph and (method == relation.method or graph.basis == basis_of(relation)):
        return _ranked(learner, relation, graph, rows)
    return fresh_trial(learner, relation, method, method, rows)


def fresh_trial(learner: Learner, relation: Relation, method: str, label: str, rows: bool = False) -> Trial:
    """Learns a graph, ranks it and drops it."""
    stored = graphs.load_graphs(learner.database, relation.name).get(method)
    relation = replace(relation, method=method, options=stored.options if stored else RankOptions())
    learner = replace(learner, progress=_Labelled(learner.progress, label))
    trial = _ranked(learner, relation, learner.build(relation), rows)
    graphs.sweep(learner.database)
    return trial


def _ranked(learner: Learner, relation: Relation, graph: Graph, rows: bool) -> Trial:
    cut = round(learner.score(relation, graph).cut, graphs.SCORE_DIGITS)
    tuples = graphs.next_scores(learner.database, graph)
    return Trial(graph, scored_rows(learner.database, tuples, relation, graph, cut) if rows else tuples, cut)
