"""Reads a ranking's facts with the corrections laid over them. Call these through `read_steadily`."""

from collections.abc import Collection, Sequence
from itertools import filterfalse

from prdual.columns.stored import rows_of
from prdual.corrections.applying import Corrector
from prdual.model.relations import Relation
from prdual.model.results import Fact
from prdual.nlp.folding import name_key
from prdual.store import graphs, relations, results
from prdual.store.corrections import load_corrections
from prdual.store.database import Database
from prdual.store.editions import Edition
from prdual.store.results import TupleRow


def read_facts(
    database: Database, edition: Edition, all: bool, limit: int | None = None, origins: Collection[str] = ()
) -> list[Fact]:
    """Best first."""
    return with_evidence(database, edition, read_rows(database, edition, all, limit, origins))


def read_rows(
    database: Database, edition: Edition, all: bool, limit: int | None = None, origins: Collection[str] = ()
) -> list[TupleRow | Fact]:
    """The same, with evidence only for the rows that have further cells or that a correction touches."""
    corrected = bool(load_corrections(database, edition.relation))
    reshaped = corrected or len(edition.slots) > 2
    tuples = results.read_tuples(database, edition, all or corrected, None if reshaped or origins else limit)
    untouched, changed = corrected_apart(database, edition, tuples) if reshaped else (tuples, [])
    rows: list[TupleRow | Fact] = [*untouched, *changed]
    rows = [row for row in rows if (all or row.accepted) and (not origins or row.origin in origins)]
    if changed:
        rows.sort(key=lambda row: (-row.score, not row.accepted, name_key(row.x), name_key(row.y)))
    return rows[:limit]


def with_evidence(database: Database, edition: Edition, rows: Sequence[TupleRow | Fact]) -> list[Fact]:
    fetched = iter(results.with_evidence(database, edition, [row for row in rows if isinstance(row, TupleRow)]))
    return [next(fetched) if isinstance(row, TupleRow) else row for row in rows]


def corrected_apart(
    database: Database, edition: Edition, tuples: Sequence[TupleRow]
) -> tuple[list[TupleRow], list[Fact]]:
    """The tuples that are listed as they are, and the facts that the others become."""
    relation = relations.load_relation(database, edition.relation)
    if not relation.corrections and not relation.further_slots:
        return list(tuples), []
    graph = graphs.load_graphs(database, edition.relation)[edition.method]
    corrector = Corrector(relation, graph, results.read_slots(database, edition))
    if relation.further_slots:
        rows = rows_of(results.with_evidence(database, edition, tuples), relation, graph, edition.cut)
        return [], [*filterfalse(corrector.touches, rows), *corrector(filter(corrector.touches, rows))]
    parts: tuple[list[TupleRow], list[TupleRow]] = [], []
    for row in tuples:
        parts[corrector.touches(row)].append(row)
    return parts[0], corrector(results.with_evidence(database, edition, parts[1]))


class NamedRows:
    """Finds the rows with some names, under corrections that are not saved yet. It needs the writers' lock."""

    def __init__(self, database: Database, edition: Edition) -> None:
        self._database, self._edition = database, edition
        self._graph = graphs.load_graphs(database, edition.relation)[edition.method]
        self.slots = results.read_slots(database, edition)
        self._tuples = [
            (row, {name_key(row.x), name_key(row.y)}) for row in results.read_tuples(database, edition, True)
        ]
        self._facts: dict[str, Fact] = {}

    def __call__(self, relation: Relation, names: Collection[str]) -> list[Fact]:
        corrector, keys = Corrector(relation, self._graph, self.slots), set(map(name_key, names))
        keys |= corrector.names
        # A further cell is known only from the evidence.
        wide = bool(relation.further_slots)
        rows = [row for row, own in self._tuples if wide or own & keys or row.key in corrector.keys]
        new = [row for row in rows if row.id not in self._facts]
        facts = results.with_evidence(self._database, self._edition, new)
        self._facts.update(zip((row.id for row in new), facts, strict=True))
        return corrector(rows_of([self._facts[row.id] for row in rows], relation, self._graph, self._edition.cut))
