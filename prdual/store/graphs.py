"""A method's graph of tuples and patterns, from its creation to its deletion. All of it needs the writers' lock."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import product
from typing import Any, NamedTuple

from prdual.model.graph import DraftPattern
from prdual.model.relations import Pair, RankOptions, Relation
from prdual.nlp.folding import name_key, version_1_keys
from prdual.nlp.quantities import with_english_marks
from prdual.store.database import Database, Row
from prdual.store.keys import batches, bin_key, index_key, tuple_key
from prdual.store.retries import retried

SCORE_DIGITS = 6
"""Scores are rounded to this before they are compared, which hides the order that sums were taken in."""


@dataclass(frozen=True, slots=True)
class Graph:
    key: str
    method: str
    serial: int
    """The last ingest that it has seen."""
    learned: int
    """The last ingest before its patterns were learned."""
    read: int = 0
    state: Mapping[str, Any] = field(default_factory=dict, repr=False)
    resolved: Mapping[Pair, Pair] = field(default_factory=dict, repr=False)
    pattern_weights: tuple[str, ...] = ()
    """The names of the weights that the method put on patterns."""
    options: RankOptions = RankOptions()
    updating: bool = False
    """Whether it holds changes of the corpus that are not published yet."""
    marks: bytes = field(default=b"", repr=False)
    """Which sentences were read, as `store.marks` packs them."""
    basis: str = ""
    """A hash of the judgments and settings that it was learned from."""
    outdated: bool = False
    """Whether a migration found its state to be an earlier release's, which cannot be applied to text."""
    language: str | None = None
    """None in a graph of format version 1."""

    @property
    def kinds(self) -> tuple[str, ...]:
        """What each slot holds, if the method tells."""
        further = self.state["further"]["columns"] if self.state.get("further") else ()
        return *self.state.get("kinds", ()), *(column["extractor"]["kinds"][0] for column in further)

    def properties(self) -> Row:
        return {
            "key": self.key,
            "name": self.method,
            "method": self.method,
            "serial": self.serial,
            "learned": self.learned,
            "read": self.read,
            "state": json.dumps(dict(self.state)),
            "resolved": json.dumps(sorted(self.resolved.items())),
            "pattern_weights": list(self.pattern_weights),
            "options": json.dumps(asdict(self.options)),
            "updating": None,
            "marks": self.marks,
            "basis": self.basis,
            "language": self.language,
            "kinds": list(self.kinds),
        }


class Scored(NamedTuple):
    """A tuple as the last passes left it, whether or not that was published."""

    key: str
    x: str
    y: str
    score: float
    belief: int
    x_aliases: list[str]
    y_aliases: list[str]
    spelled: str | None
    """The key that its shown names give, where that is not `key`."""
    further: tuple[str, ...] = ()
    """Its other cells, if it is one of a tuple's rows."""


def load_graphs(database: Database, name: str) -> dict[str, Graph]:
    """A relation's graphs, by method."""
    return {row["graph"]["method"]: _graph(row["graph"]) for row in database.read("read/graphs", name=name)}


def _graph(stored: Row) -> Graph:
    return Graph(
        **{name: stored[name] for name in ("key", "method", "serial", "learned", "read")},
        state=json.loads(stored["state"]),
        resolved={tuple(spelled): tuple(found) for spelled, found in json.loads(stored["resolved"])},
        pattern_weights=tuple(stored["pattern_weights"]),
        options=RankOptions(**json.loads(stored["options"])),
        updating=stored.get("updating", False),
        marks=bytes(stored.get("marks", b"")),
        basis=stored.get("basis", ""),
        outdated=stored.get("outdated", False),
        language=stored.get("language"),
    )


def stored_patterns(database: Database, graph: Graph) -> list[DraftPattern]:
    names = graph.pattern_weights
    (row,) = database.read("learn/stored_patterns", graph=graph.key, weights=list(names))
    return [
        DraftPattern(key, name, kind, view, {n: w for n, w in zip(names, weights, strict=True) if w is not None})
        for key, name, kind, view, weights in row["patterns"]
    ]


def judged_keys(graph: Graph, x: str, y: str, symmetric: bool) -> set[str]:
    """The keys of the tuples that a pair means, as the user spelled it."""
    spelled = set(product(_keys_of(x, graph), _keys_of(y, graph)))
    pairs = spelled | {pair[::-1] for pair in spelled} if symmetric else spelled
    pairs |= {graph.resolved[pair] for pair in pairs if pair in graph.resolved}
    if symmetric:
        pairs |= {pair[::-1] for pair in pairs}
    return {tuple_key(*pair) for pair in pairs}


def _keys_of(name: str, graph: Graph) -> set[str]:
    if graph.language is None:
        return version_1_keys(name)
    return {name_key(name), name_key(with_english_marks(name, graph.language))}


def set_beliefs(database: Database, graph: Graph, relation: Relation) -> None:
    """Marks the graph with the relation's judgments. Readers see none of it until the ranking is published."""
    beliefs: dict[str, dict[str, int]] = {"seed": {}, "judged": {}}
    # Where two spellings of one tuple got different verdicts, the no comes last and stands.
    for judgment in sorted(relation.judgments, key=lambda judgment: not judgment.verdict):
        for key in judged_keys(graph, judgment.x, judgment.y, relation.symmetric):
            beliefs[judgment.origin][key] = 1 if judgment.verdict else -1
    database.write("learn/believe_tuples", graph=graph.key, seeds=beliefs["seed"], verdicts=beliefs["judged"])
    verdicts = {index_key(key): 1 if approved else -1 for key, approved in relation.pattern_verdicts.items()}
    database.write("learn/believe_patterns", graph=graph.key, verdicts=verdicts)


def next_scores(database: Database, graph: Graph) -> list[Scored]:
    (row,) = database.read("learn/next_scores", graph=graph.key, digits=SCORE_DIGITS)
    return [Scored(*values) for values in row["tuples"]]


def sweep(database: Database) -> None:
    """Deletes the graphs that belong to no relation, and the entities that only they named."""
    for row in database.read("learn/loose_graphs"):
        for key in sorted({row["key"], bin_key(row["key"])}):
            _empty(database, key)
        database.write("learn/delete_graph", graph=row["key"])


@retried
def _empty(database: Database, graph: str) -> None:
    (nodes,) = database.read("learn/graph_nodes", graph=graph)
    for tuples in batches(nodes["tuples"], weight=lambda node: 1 + int(node[1])):
        with database.transaction() as transaction:
            (row,) = transaction.run("learn/delete_tuples", ids=[node[0] for node in tuples])
            transaction.run("learn/delete_entities", ids=row["entities"])
    for patterns in batches(nodes["patterns"]):
        database.write("learn/delete_patterns", ids=patterns)
