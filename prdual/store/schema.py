"""The schema's version, and the migrations that lead to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from importlib.resources import files

from prdual.errors import ServerError
from prdual.model.progress import Progress
from prdual.store.database import Database
from prdual.store.failures import SUPPORTED, StatementError
from prdual.store.lock import writers_lock
from prdual.store.retries import retried

MIGRATIONS = {
    1: "documents, sentences and the graphs of relations",
    2: "published edges stay current, and methods keep a new state",
}
"""Migration N runs the files `cypher/schema/vN_*.cypher` in one transaction."""

VERSION = max(MIGRATIONS)
OLDEST_SERVER = (5, 26)
INDEX_SECONDS = 7 * 24 * 3600
"""Neo4j wants a limit on the wait for an index; this one is never meant to be reached."""


@dataclass(frozen=True, slots=True)
class Store:
    """What the database records about itself. Each ingest or removal has a serial, and passes three marks."""

    version: int = 0
    serial: int = 0
    """The last one that changed documents."""
    sealed: int = 0
    """The last one that relations may have seen, so that nothing more can join it."""
    settled: int = 0
    """The last one that was finished."""
    roots: Sequence[str] = ()
    """Where the project folder has been, the latest last."""
    removals: Sequence[int] = ()
    """How many texts each sealed one took out."""
    removing: str | None = None
    """What an unfinished removal was asked for. Asked again, it does not mind the documents that are already gone."""
    withheld: Sequence[str] = ()
    """The public labels that prdual's nodes go without."""
    remnants: bool = False
    """Whether the server's files may still hold text that was deleted."""

    def removed_since(self, serial: int) -> int:
        """How many texts were removed or replaced after that ingest."""
        return sum(self.removals[serial:])


def read_store(database: Database) -> Store:
    rows = database.read("schema/store")
    stored = rows[0]["store"] if rows else {}
    return Store(**{field.name: stored[field.name] for field in fields(Store) if field.name in stored})


def update_store(database: Database, **properties: object) -> None:
    database.write("schema/update_store", properties=properties)


def schema_version(database: Database) -> int:
    """0 for a database that prdual has never written to. A version that is too new is an error."""
    version = read_store(database).version
    if version > VERSION:
        raise ServerError(
            f"The database was written by a newer prdual: its schema has version {version}, "
            f"and this release knows up to {VERSION}. Upgrade prdual."
        )
    return version


def prepare(database: Database, progress: Progress | None = None) -> None:
    """Brings the schema up to date. When it already is, this costs one query."""
    if schema_version(database) == VERSION:
        return
    check_server(database.read("schema/server_version")[0]["version"], database.connection.address)
    with writers_lock(database, progress or Progress()):
        for version in range(schema_version(database) + 1, VERSION + 1):
            _migrate(database, version)


def check_server(release: str, address: str) -> None:
    if tuple(map(int, re.findall(r"\d+", release)[:2])) < OLDEST_SERVER:
        raise ServerError(f"The server at {address} is Neo4j {release}, and {SUPPORTED}.")


@retried
def _migrate(database: Database, version: int) -> None:
    names = sorted(file.name for file in files("prdual.cypher").joinpath("schema").iterdir())
    with database.transaction() as transaction:
        for name in names:
            if name.startswith(f"v{version}_"):
                transaction.run(f"schema/{name.removesuffix('.cypher')}")
    for index in database.read("schema/own_indexes"):
        database.read("schema/await_index", name=index["name"], seconds=INDEX_SECONDS)
    database.write("schema/record_migration", version=version, title=MIGRATIONS[version])


def build_search_indexes(database: Database) -> None:
    """Building these after the first load takes far less time than keeping them current during it."""
    try:
        _build_search_indexes(database)
    except StatementError:
        database.write("schema/drop_sentence_index")
        database.write("schema/drop_title_index")
        _build_search_indexes(database)


@retried
def _build_search_indexes(database: Database) -> None:
    with database.transaction() as transaction:
        transaction.run("schema/index_sentences")
        transaction.run("schema/index_titles")
    for name in ("prdual_titles", "prdual_sentences"):
        database.read("schema/await_index", name=name, seconds=INDEX_SECONDS)
