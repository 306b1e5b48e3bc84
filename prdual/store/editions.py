"""Keeps readers from seeing half a ranking.

Neo4j gives readers no snapshot, and applies a commit bit by bit under their eyes. So a relation's edition turns odd
before its ranking changes and even afterwards, and a reader starts again if it moved. A reader who finds it odd
takes the relation's lock: that waits for a publisher at work, and not for one that was killed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from prdual.errors import PrdualError
from prdual.store.database import Database, Transaction
from prdual.store.relations import unknown_relation
from prdual.store.retries import retried

T = TypeVar("T")

FREE_TRIES = 2
"""How often a reader starts again before it takes the lock, which makes the writer wait in its turn."""


@dataclass(frozen=True, slots=True)
class Edition:
    """The ranking in force."""

    relation: str
    number: int
    slots: tuple[str, ...]
    symmetric: bool
    graph: str
    method: str
    serial: int
    cut: float


@retried
def new_edition(database: Database, name: str, change: Callable[[Transaction], T]) -> T:
    """Runs the one transaction that changes what readers see of a relation."""
    database.write("learn/turn_edition", name=name, parity=1)
    with database.transaction() as transaction:
        transaction.run("learn/hold_relation", name=name)
        result = change(transaction)
    database.write("learn/turn_edition", name=name, parity=0)
    return result


def current_edition(database: Database, name: str) -> Edition:
    for row in database.read("read/edition", name=name):
        row["slots"] = tuple(row["slots"] or ())
        return Edition(relation=name, **row)
    raise unknown_relation(database, name)


@retried
def read_steadily(database: Database, name: str, read: Callable[[Edition], T]) -> T:
    """What `read` gives while one ranking is in force."""
    for _ in range(FREE_TRIES):
        edition = current_edition(database, name)
        if edition.number % 2:
            break
        try:
            result = read(edition)
        except (PrdualError, KeyError, TypeError):
            # Nodes that are deleted under a reader come back as errors or with parts missing.
            if current_edition(database, name) == edition:
                raise
        else:
            if current_edition(database, name) == edition:
                return result
    with database.transaction("read") as transaction:
        transaction.run("learn/hold_relation", name=name)
        return read(current_edition(database, name))
