"""Reads what a user asks about the workspace as a whole."""

from collections.abc import Sequence
from importlib.resources import files

from prdual.errors import PrdualError
from prdual.model.overview import Match, RelationStatus, Status
from prdual.store.corpus import StoredCorpus
from prdual.store.database import Database, Row, statement
from prdual.store.failures import StatementError
from prdual.store.schema import Store, read_store

_NO_LIMIT = 2**31 - 1


def matches(database: Database, queries: Sequence[str], limit: int | None) -> list[Match]:
    """What each query finds, in turn, until there is enough."""
    found: list[Match] = []
    try:
        for query in queries:
            if room := min(_NO_LIMIT if limit is None else limit, _NO_LIMIT) - len(found):
                found += [Match(**row) for row in database.stream("read/corpus_matches", query=query, limit=room)]
    except StatementError as error:
        if read_store(database).settled:
            raise
        raise PrdualError("The first ingest has not finished. Wait for it, or run it again.") from error
    return found


def read_status(database: Database) -> Status:
    store = read_store(database)
    (row,) = database.read("read/corpus_status")
    relations = tuple(_relation(relation, store) for relation in row["relations"])
    return Status(row["documents"], StoredCorpus(database).size(), relations, store.serial > store.settled)


def _relation(row: Row, store: Store) -> RelationStatus:
    learned, slots = row.pop("learned"), tuple(row.pop("slots"))
    return RelationStatus(**row, slots=slots, removed=0 if learned is None else store.removed_since(learned))


def described(folder: str) -> dict[str, str]:
    """The statements in a folder of `cypher/`, each with the first line of its comment."""
    names = sorted(file.name.removesuffix(".cypher") for file in files("prdual.cypher").joinpath(folder).iterdir())
    return {name: statement(f"{folder}/{name}").partition("\n")[0].removeprefix("// ") for name in names}


def problems(database: Database) -> tuple[str, ...]:
    """Runs every statement in `cypher/check/`. Each counts the nodes that break the rule on its first line."""
    results = ((rule, database.read(f"check/{name}")[0]) for name, rule in described("check").items())
    return tuple(
        f'{rule} {row["broken"]:,} do not, such as "{row["example"]}".' for rule, row in results if row["broken"]
    )
