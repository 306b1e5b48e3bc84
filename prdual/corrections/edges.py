"""Writes a relation's facts as plain edges, as they are listed. It needs the writers' lock."""

from functools import partial

from prdual.corrections.listing import corrected_apart
from prdual.store import publishing, results
from prdual.store.corrections import is_published, load_corrections
from prdual.store.database import Database
from prdual.store.editions import current_edition, new_edition


def publish_edges(database: Database, name: str) -> int:
    """Gives their number."""
    edition = current_edition(database, name)
    tuples = results.read_tuples(database, edition, all=True) if load_corrections(database, name) else []
    untouched, corrected = corrected_apart(database, edition, tuples)
    withheld = sorted({row.key for row in tuples} - {row.key for row in untouched})
    kinds = results.read_slots(database, edition).kinds
    write = partial(publishing.publish_edges, name=name, withheld=withheld, corrected=corrected, kinds=kinds)
    return new_edition(database, name, write)


def follow_ranking(database: Database, name: str) -> None:
    """The edges of a relation with corrections come from its listing, and so only after the ranking is in force."""
    if load_corrections(database, name) and is_published(database, name):
        publish_edges(database, name)
