"""Turns the scratch scores of a graph into the ranking that users see."""

import json
from collections.abc import Mapping, Sequence
from typing import Protocol

from prdual.model.relations import Pair
from prdual.model.results import Fact, Ranking
from prdual.nlp.folding import name_key, words
from prdual.store import corrections
from prdual.store.database import Database, Row, Transaction
from prdual.store.graphs import SCORE_DIGITS, Graph
from prdual.store.keys import bin_key, index_key
from prdual.store.retries import retried

FINE_DIGITS = 10
"""For precision, recall and patterns' scores. Recall sums to 1 over a graph, so each value is small."""

OWN_EDGE_TYPES = frozenset(
    {"SUBJECT", "OBJECT", "STATED_IN", "IN_CONTEXT", "OF_PATTERN", "OF_RELATION", "GRAPH_OF", "IN_DOCUMENT", "COPY_OF"}
)


class Findings(Protocol):
    """A method's verdict on its own ranking."""

    @property
    def cut(self) -> float: ...
    @property
    def notices(self) -> tuple[str, ...]: ...
    @property
    def figures(self) -> Mapping[str, float]: ...


@retried
def save_graph(database: Database, name: str, graph: Graph) -> None:
    """Makes this the relation's graph for its method, without putting it in force."""
    with database.transaction() as transaction:
        _end_update(transaction, graph)
        _save(transaction, name, graph, drop=())


def drop_graph(database: Database, name: str, graph: Graph) -> None:
    """Lets go of a graph that is not in force, for `graphs.sweep` to delete."""
    database.write("learn/drop_graph", name=name, graph=graph.key)


def _end_update(transaction: Transaction, graph: Graph) -> None:
    if graph.updating:
        transaction.run("learn/end_update", graph=graph.key, bin=bin_key(graph.key))


def _save(transaction: Transaction, name: str, graph: Graph, drop: Sequence[str]) -> None:
    replaces = [graph.method, *drop]
    transaction.run("learn/save_graph", name=name, graph=graph.key, properties=graph.properties(), replaces=replaces)


def publish(transaction: Transaction, name: str, graph: Graph, verdict: Findings, drop: Sequence[str] = ()) -> Ranking:
    """Saves a graph, puts its scores in force, and lets go of the graphs of the methods in `drop`.

    The transaction must be that of a new edition. The graph's own node comes last: once a transaction has read its
    large properties, Neo4j reads each tuple's lists twenty times more slowly.
    """
    _end_update(transaction, graph)
    cut, notices, figures = round(float(verdict.cut), SCORE_DIGITS), verdict.notices, verdict.figures
    where = {"name": name, "graph": graph.key}
    before = _accepted(transaction, name)
    transaction.run("learn/withdraw", **where)
    (tuples,) = transaction.run("learn/publish_tuples", cut=cut, digits=SCORE_DIGITS, fine_digits=FINE_DIGITS, **where)
    (patterns,) = transaction.run("learn/publish_patterns", fine_digits=FINE_DIGITS, **where)
    after = _accepted(transaction, name)
    # With corrections or further slots, the edges follow in a transaction of their own.
    corrected = any(corrections.parsed(row["corrections"]) for row in transaction.run("read/corrections", name=name))
    if not corrected and len(graph.kinds) <= 2:
        _update_edges(transaction, name)
    if moves := transaction.run("learn/users_edges", **where)[0]["moves"]:
        transaction.run("learn/move_edges", moves=moves)
    summary = {"cut": cut, "facts": len(after), "tuples": tuples["count"], "patterns": patterns["count"]}
    summary |= {"notices": list(notices), "figures": json.dumps({key: float(value) for key, value in figures.items()})}
    _save(transaction, name, graph, drop)
    transaction.run("learn/put_in_force", method=graph.method, summary=summary, **where)
    new, gone = _lacking(after, before), _lacking(before, after)
    return Ranking(name, graph.method, cut, len(after), tuples["count"], new, gone, tuple(notices), figures)


def _accepted(transaction: Transaction, name: str) -> dict[str, Pair]:
    return {key: (x, y) for key, x, y in transaction.run("learn/accepted", name=name)[0]["facts"]}


def _lacking(facts: Mapping[str, Pair], others: Mapping[str, Pair]) -> tuple[Pair, ...]:
    return tuple(pair for key, pair in facts.items() if key not in others)


def edge_type(name: str) -> str:
    """`born in` gives BORN_IN. The types of prdual's own edges get a suffix."""
    kind = "_".join(words(name)).upper()[:200]
    return f"{kind}_FACT".lstrip("_") if not kind or kind in OWN_EDGE_TYPES else kind


def publish_edges(
    transaction: Transaction,
    name: str,
    withheld: Sequence[str],
    corrected: Sequence[Fact],
    kinds: Sequence[str],
    further: Sequence[str],
) -> int:
    """Writes the facts as plain edges between entities, now and at each later ranking, and counts them.

    The `corrected` facts take the place of the tuples whose keys are `withheld`.
    """
    transaction.run("learn/mark_published", name=name)
    facts = [_edge(fact, kinds, further) for fact in corrected if fact.accepted]
    transaction.run("learn/merge_corrected_edges", name=name, type=edge_type(name), facts=facts)
    return _update_edges(transaction, name, withheld) + len(facts)


def _update_edges(transaction: Transaction, name: str, withheld: Sequence[str] = ()) -> int:
    (row,) = transaction.run("learn/merge_edges", name=name, type=edge_type(name), withheld=list(withheld))
    transaction.run("learn/delete_edges", name=name)
    return int(row["edges"])


def _edge(fact: Fact, kinds: Sequence[str], further: Sequence[str]) -> Row:
    """A further cell is a property with its slot's name."""
    properties: Row = {slot: cell or None for slot, cell in zip(further, fact.further, strict=True)}
    for side, value, kind in zip(("x", "y", *further), fact.values, kinds, strict=False):
        properties |= {f"{side}_{part}": cell for part, cell in value.parts(kind).items()} if value else {}
    properties |= {"score": fact.score, "origin": fact.origin, "support": fact.support}
    properties["prdual_row"] = list(map(name_key, fact.further)) or None
    keys = fact.key.split("\t") if "\t" in fact.key else map(name_key, (fact.x, fact.y))
    return {"keys": list(map(index_key, keys)), "names": fact.cells, "properties": properties}
