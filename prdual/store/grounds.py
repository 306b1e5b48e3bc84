"""Reads what a published ranking rests on, for `explain` and `export`. Call these through `read_steadily`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from prdual.model.corpus import Hit
from prdual.model.relations import Pair
from prdual.store.database import Database
from prdual.store.editions import Edition
from prdual.store.keys import batches

USUAL_FACTS = 2_000
"""How many facts show what is usual. More barely move a mean."""


class ContextRow(NamedTuple):
    """One pattern of a tuple."""

    id: str
    name: str
    kind: str
    times: int
    precision: float
    weights: list[float] | None
    """For any tuple, for one that vouches for the pattern itself, and for one that was rejected."""
    approved: bool
    banned: bool


class Grounds(NamedTuple):
    signs: list[float] | None
    presumed: bool
    contexts: list[ContextRow]


class WeighedPattern(NamedTuple):
    key: str
    weight: float | None
    precision: float
    seen: float


class Stated(NamedTuple):
    """Where a tuple's two names start in a document."""

    id: str
    hit: Hit
    x: int
    y: int


def read_grounds(database: Database, tuple_id: str) -> Grounds:
    for row in database.read("read/explain_tuple", id=tuple_id):
        return Grounds(row["signs"], row["presumed"], [ContextRow(*values) for values in row["patterns"]])
    # A new ranking has deleted it, which makes `read_steadily` start again.
    raise KeyError(tuple_id)


def vouching_seeds(database: Database, tuple_id: str, pattern_ids: Sequence[str]) -> dict[str, tuple[Pair, ...]]:
    rows = database.read("read/explain_seeds", tuple=tuple_id, ids=list(pattern_ids))
    return {row["id"]: tuple((x, y) for x, y in row["seeds"]) for row in rows}


def usual_signs(database: Database, edition: Edition) -> list[float]:
    """The mean of each sign over the facts, or nothing if there are none."""
    (row,) = database.read("read/explain_usual", name=edition.relation, limit=USUAL_FACTS)
    return [sum(column) / len(column) for column in zip(*row["signs"], strict=True)]


def read_figures(database: Database, edition: Edition) -> dict[str, float]:
    rows = database.read("read/explain_figures", graph=edition.graph)
    return {name: value for row in rows for name, value in json.loads(row["figures"]).items()}


def stated_in(
    database: Database, edition: Edition, wanted: Mapping[str, Sequence[int]]
) -> list[tuple[str, str, tuple[int, int], tuple[int, int]]]:
    """For each statement in these sentences: its tuple's id, its document's key, and the spans of the two names."""
    (row,) = database.read("read/explain_stated", graph=edition.graph, wanted=list(wanted.items()))
    return [(id, key, (ends[0], ends[1]), (ends[2], ends[3])) for id, key, *ends in row["statements"]]


def document_names(database: Database, keys: Iterable[str]) -> dict[str, tuple[str, str, str, str]]:
    """Each document's id, source, title and URL."""
    (row,) = database.read("read/evidence_documents", keys=list(keys))
    return {key: (id, source or "", title or "", url or "") for key, id, source, title, url, *_ in row["documents"]}


def weighed_patterns(database: Database, edition: Edition) -> list[WeighedPattern]:
    (row,) = database.read("read/export_patterns", name=edition.relation)
    return [WeighedPattern(*values) for values in row["patterns"]]


def some_statements(database: Database, edition: Edition, tuple_ids: Iterable[str], most: int) -> list[Stated]:
    return [
        Stated(id, Hit(document, position, lot), x, y)
        for ids in batches(tuple_ids, weight=lambda id: 4)
        for row in database.read("read/export_statements", ids=ids, serial=edition.serial, most=most)
        for id, document, position, lot, x, y in row["statements"]
    ]
