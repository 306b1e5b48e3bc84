"""Writes a relation's facts as plain edges, as they are listed. It needs the writers' lock."""

from dataclasses import replace
from functools import partial

from prdual.corrections.listing import corrected_apart
from prdual.store import publishing, results
from prdual.store.corrections import is_published, load_corrections
from prdual.store.database import Database
from prdual.store.editions import current_edition, new_edition


def publish_edges(database: Database, name: str) -> int:
    """Gives their number."""
    edition = current_edition(database, name)
    corrected, further = bool(load_corrections(database, name)), edition.slots[2:]
    tuples = results.read_tuples(database, edition, all=corrected) if corrected or further else []
    untouched, facts = corrected_apart(database, edition, tuples)
    withheld = sorted({row.key for row in tuples} - {row.key for row in untouched})
    # A fact that kept its names keeps its tuple's entities.
    pairs = {(row.key, row.x, row.y) for row in tuples}
    facts = [fact if (fact.key, fact.x, fact.y) in pairs else replace(fact, key="") for fact in facts]
    kinds = results.read_slots(database, edition).kinds
    write = partial(
        publishing.publish_edges, name=name, withheld=withheld, corrected=facts, kinds=kinds, further=further
    )
    return new_edition(database, name, write)


def follow_ranking(database: Database, name: str) -> None:
    """Edges with corrections or further cells come from the listing, and so only after the ranking is in force."""
    if is_published(database, name) and (load_corrections(database, name) or current_edition(database, name).slots[2:]):
        publish_edges(database, name)
