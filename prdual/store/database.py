"""Runs the shipped Cypher statements, and the user's own."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from importlib.resources import files
from itertools import chain, islice
from typing import Any, Protocol

from neo4j import READ_ACCESS, WRITE_ACCESS, GraphDatabase, Query, Session
from neo4j import Transaction as DriverTransaction

from prdual.errors import UsageError
from prdual.model.connection import Connection
from prdual.store.failures import DisconnectedError, HaltedError, check_address, explained
from prdual.store.retries import retried
from prdual.store.values import plain_value

Row = dict[str, Any]

CONNECT_SECONDS = 10
"""Longer suits a slow network; shorter names a wrong address sooner."""


@cache
def statement(name: str) -> str:
    """The text of `cypher/<name>.cypher`."""
    return files("prdual.cypher").joinpath(f"{name}.cypher").read_text(encoding="utf-8")


def _without(labels: frozenset[str], text: str) -> str:
    return re.sub(rf":({'|'.join(labels)})(?=:Prdual\1\b)", "", text) if labels else text


class Transaction:
    """Statements that take effect together or not at all."""

    def __init__(self, inner: DriverTransaction, withheld: frozenset[str]) -> None:
        self._inner = inner
        self._withheld = withheld

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return [dict(record) for record in self._inner.run(_without(self._withheld, statement(name)), parameters)]


class Guard(Protocol):
    """Either method raises to stop a write."""

    def before_write(self) -> None: ...

    def before_commit(self, transaction: Transaction) -> None: ...


class Database:
    """One Neo4j database. Whatever goes wrong in the driver comes out as a `PrdualError`."""

    def __init__(self, connection: Connection, on_halt: Callable[[], None] = lambda: None) -> None:
        check_address(connection)
        self.connection = connection
        self._on_halt = on_halt
        self.broken = False
        """Whether the server has failed since this was opened."""
        self.guard: Guard | None = None
        """The writers' lock, while it is held."""
        self.withheld: frozenset[str] = frozenset()
        """The public labels that writes leave out."""
        with explained(connection):
            self._driver = GraphDatabase.driver(
                connection.uri,
                auth=(connection.user, connection.password) if connection.password else None,
                connection_timeout=CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, mode: str) -> Iterator[Session]:
        # Bookmarks make a read on a cluster see what was just written.
        name, bookmarks = self.connection.database, self._driver.execute_query_bookmark_manager
        try:
            with (
                explained(self.connection),
                self._driver.session(database=name, default_access_mode=mode, bookmark_manager=bookmarks) as session,
            ):
                yield session
        except DisconnectedError as error:
            self.broken = True
            if isinstance(error, HaltedError):
                self._on_halt()
            raise

    def _rows(self, name: str, parameters: Row) -> Iterator[Row]:
        with self._session(READ_ACCESS) as session:
            yield from map(dict, session.run(statement(name), parameters))

    @retried
    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """The rows of a statement that only reads, as they arrive. It is retried only until the first has."""
        rows = self._rows(name, parameters)
        return chain(list(islice(rows, 1)), rows)

    @retried
    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self._rows(name, parameters))

    @retried
    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        with self.transaction() as transaction:
            return transaction.run(name, **parameters)

    def write_in_parts(self, name: str, /, **parameters: Any) -> list[Row]:
        """Runs a statement that may commit as it goes, on all cores. A fault can leave part of it done."""
        with self._as_writer(), self._session(WRITE_ACCESS) as session:
            return list(map(dict, session.run(Query(statement(name), {"prdual": "write"}, 0), parameters)))

    @contextmanager
    def transaction(self, role: str = "write") -> Iterator[Transaction]:
        """Commits at the end of the block. `SHOW TRANSACTIONS` lists it with `role`, and it has no time limit.

        A block cannot be run again from here, so put it in a function that is `retried`.
        """
        if guard := self.guard if role == "write" else None:
            guard.before_write()
        with self._session(WRITE_ACCESS) as session, session.begin_transaction({"prdual": role}, 0) as inner:
            transaction = Transaction(inner, self.withheld)
            yield transaction
            if guard:
                guard.before_commit(transaction)

    @contextmanager
    def _as_writer(self) -> Iterator[None]:
        """For work that commits by itself: checks the lock first, in a transaction that the next writer waits for."""
        if not (guard := self.guard):
            yield
            return
        guard.before_write()
        with self.transaction("write in parts") as marker:
            guard.before_commit(marker)
            yield

    def last_commit(self) -> object:
        """A value that changes with every commit, whoever made it."""
        with self._session(READ_ACCESS) as session:
            session.run("RETURN 1").consume()
            return session.last_bookmarks().raw_values

    def query(
        self, text: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False, limit: int | None = None
    ) -> tuple[list[str], list[list[Any]]]:
        """The columns and rows of any Cypher, as plain Python values. The server refuses writes unless `write`."""
        with (
            self._as_writer() if write else nullcontext(),
            self._session(WRITE_ACCESS if write else READ_ACCESS) as session,
        ):
            try:
                result = session.run(text, dict(parameters or {}))
            except (TypeError, ValueError, OverflowError) as error:
                raise UsageError(f"The query or one of its parameters cannot be sent to Neo4j: {error}") from error
            columns = list(result.keys())
            records = result if limit is None else result.fetch(limit)
            rows = [[plain_value(value) for value in record] for record in records]
            result.consume()
            return columns, rows
