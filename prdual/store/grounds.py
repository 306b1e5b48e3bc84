"""Reads what a published ranking rests on, for `explain` and `export`. Call these through `read_steadily`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from prdual.model.relations import Pair
from prdual.store.database import Database, Row
from prdual.store.editions import Edition


class ContextRow(NamedTuple):
    """One pattern of a tuple."""

    id: str
    name: str
    kind: str
    times: int
    precision: float
    approved: bool
    banned: bool


def reading_passes(database: Database, edition: Edition) -> Callable[..., list[Row]]:
    """Runs those ranking passes that write nothing."""
    return lambda name, **parameters: database.read(f"rank/{name}", graph=edition.graph, **parameters)


def read_contexts(database: Database, tuple_id: str) -> list[ContextRow]:
    for row in database.read("read/explain_tuple", id=tuple_id):
        return [ContextRow(*values) for values in row["patterns"]]
    # A new ranking has deleted it, which makes `read_steadily` start again.
    raise KeyError(tuple_id)


def read_dialogue(database: Database, tuple_id: str) -> tuple[Pair, ...]:
    """Each question about the tuple's best statement, with the reader's answer."""
    rows = database.read("read/explain_dialogue", id=tuple_id)
    return tuple(pair for row in rows for pair in zip(row["questions"] or (), row["answers"] or (), strict=True))


def vouching_seeds(database: Database, tuple_id: str, pattern_ids: Sequence[str]) -> dict[str, tuple[Pair, ...]]:
    rows = database.read("read/explain_seeds", tuple=tuple_id, ids=list(pattern_ids))
    return {row["id"]: tuple((x, y) for x, y in row["seeds"]) for row in rows}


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
