"""Answers that wait for the writers' lock. Each holds keyword arguments of `judge`."""

import json
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from prdual.store.database import Database
from prdual.store.retries import retried


class Answer(NamedTuple):
    id: str
    relation: str
    changes: dict[str, Any]
    refusal: str | None
    """Why it could not be taken. None while it waits."""


def add_answer(database: Database, id: str, name: str, changes: Mapping[str, Any]) -> None:
    """Needs no lock. An answer that is sent twice under one id is stored once."""
    _write(database, "answers/add", id=id, name=name, given=time.time_ns(), changes=json.dumps(changes))


def stored_answers(database: Database) -> list[Answer]:
    rows = database.read("answers/waiting")
    return [Answer(row["id"], row["relation"], json.loads(row["changes"]), row["refusal"]) for row in rows]


def refuse_answer(database: Database, id: str, refusal: str) -> None:
    _write(database, "answers/refuse", id=id, refusal=refusal)


def delete_answer(database: Database, id: str) -> None:
    _write(database, "answers/delete", id=id)


@retried
def _write(database: Database, statement: str, /, **parameters: Any) -> None:
    """In a role of its own, since the writers' lock may be another thread's."""
    with database.transaction("answer") as transaction:
        transaction.run(statement, **parameters)
