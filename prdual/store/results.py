"""Reads a published ranking: facts with their evidence, and patterns. Call these through `read_steadily`."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from prdual.model.results import Evidence, Fact, Origin, Pattern
from prdual.nlp.values import with_values
from prdual.store.cells import stored_cells
from prdual.store.database import Database
from prdual.store.editions import Edition
from prdual.store.keys import batches, bin_key

NO_LIMIT = 2**31 - 1
# Patterns compared for each row of a folded listing. More cost time; too few, and all are read after all.
FOLD_WINDOW = 20


class TupleRow(NamedTuple):
    """A published tuple, before its evidence is fetched."""

    x: str
    y: str
    score: float
    accepted: bool
    precision: float
    recall: float
    origin: Origin
    key: str
    x_aliases: list[str]
    y_aliases: list[str]
    id: str


class SlotKinds(NamedTuple):
    kinds: tuple[str, ...]
    """Empty if the method does not tell."""
    language: str


class _Match(NamedTuple):
    """A pattern, in fields that sort the best first."""

    is_search: bool
    cost: float
    name: str


class _Source(NamedTuple):
    id: str
    source: str
    title: str
    url: str
    pages: list[int]
    metadata: dict[str, Any]


def _rows(limit: int | None) -> int:
    return NO_LIMIT if limit is None else min(limit, NO_LIMIT)


def read_tuples(database: Database, edition: Edition, all: bool, limit: int | None = None) -> list[TupleRow]:
    (row,) = database.read("read/tuples", name=edition.relation, all=all, limit=_rows(limit))
    return [TupleRow(*values) for values in row["tuples"]]


def with_evidence(database: Database, edition: Edition, tuples: Sequence[TupleRow]) -> list[Fact]:
    statements = [
        statement
        for ids in batches((item.id for item in tuples), weight=lambda id: 4)
        for statement in database.read("read/statements", ids=ids, serial=edition.serial)[0]["statements"]
    ]
    describe = _describer(database, edition, statements)
    found: dict[str, list[tuple[Any, Evidence]]] = defaultdict(list)
    for statement in statements:
        order, evidence = describe(statement[:9])
        further = stored_cells(statement[9:], len(edition.slots))
        found[statement[0]] += [(order, own) for own in evidence.for_each_row(further)]
    kinds, language = read_slots(database, edition)
    return [with_values(_fact(item, found[item.id]), kinds[:2], language) for item in tuples]


def read_slots(database: Database, edition: Edition) -> SlotKinds:
    (row,) = database.read("read/slot_kinds", name=edition.relation, graph=edition.graph)
    kinds = json.loads(row["state"]).get("kinds", ()) if row["state"] else row["kinds"]
    return SlotKinds(tuple(kinds), row["language"])


def _fact(item: TupleRow, evidence: list[tuple[Any, Evidence]]) -> Fact:
    evidence.sort(key=lambda entry: entry[0])
    return Fact(*item[:8], tuple(item.x_aliases), tuple(item.y_aliases), tuple(entry[1] for entry in evidence))


def _describer(
    database: Database, edition: Edition, statements: list[list[Any]]
) -> Callable[[list[Any]], tuple[Any, Evidence]]:
    """Gives a statement's evidence and its place in the order: by best pattern, by all patterns, then by content."""
    patterns = _matches(database, edition, {key for statement in statements for key in statement[7]})
    sources = _sources(database, {statement[8] for statement in statements})

    def describe(statement: list[Any]) -> tuple[Any, Evidence]:
        _, text, start, x_start, x_end, y_start, y_end, keys, document = statement
        matches = sorted([patterns[key] for key in keys if key in patterns])
        best = matches[0] if matches else _Match(True, 1.0, "")
        matches = [match for match in matches if match.is_search == best.is_search]
        order = best[:2], sum([match.cost for match in matches]), len(text), text, document, start, x_start, y_start
        id, source, title, url, pages, metadata = sources[document]
        names = tuple([match.name for match in matches])
        page = bisect_right(pages, start) or None
        x, y = (x_start, x_end), (y_start, y_end)
        return order, Evidence(text, start, x, y, names, id, source, title, url, page, metadata)

    return describe


def _matches(database: Database, edition: Edition, keys: set[str]) -> dict[str, _Match]:
    where = {"graph": edition.graph, "bin": bin_key(edition.graph)}
    return {
        key: _Match(kind == "search", -score, name)
        for batch in batches(keys)
        for key, name, kind, score in database.read("read/evidence_patterns", keys=batch, **where)[0]["patterns"]
    }


def _sources(database: Database, keys: set[str]) -> dict[str, _Source]:
    return {
        key: _Source(id, source or "", title or "", url or "", pages or [], json.loads(metadata) if metadata else {})
        for batch in batches(keys)
        for row in database.read("read/evidence_documents", keys=batch)
        for key, id, source, title, url, pages, metadata in row["documents"]
    }


def document_ids(database: Database, keys: Sequence[str]) -> list[str]:
    sources = _sources(database, set(keys))
    return [sources[key].id for key in keys]


def read_patterns(
    database: Database, edition: Edition, search: bool, limit: int | None = None, fold: bool = False
) -> list[Pattern]:
    """With `fold`, the best of the patterns that match the same tuples stands for them all."""
    rows = _rows(limit)
    asked = {"name": edition.relation, "kind": "search" if search else "extraction", "fold": fold, "limit": rows}

    def read(window: int) -> list[Pattern]:
        return [Pattern(*values) for values in database.read("read/patterns", window=window, **asked)[0]["patterns"]]

    window = _rows(rows * FOLD_WINDOW) if fold else rows
    found = read(window)
    return read(NO_LIMIT) if fold and len(found) < rows and window < NO_LIMIT else found


def pattern_names(database: Database, edition: Edition) -> dict[str, str]:
    """The name of each published pattern, by key."""
    return dict(database.read("read/pattern_names", name=edition.relation)[0]["patterns"])
