"""What every verb of a workspace stands on: its folder, its database, its workers and the writers' lock."""

from __future__ import annotations

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from prdual.api.remote import remote_connection
from prdual.errors import EmptyWorkspaceError, UsageError
from prdual.model.progress import Progress
from prdual.server import ManagedServer
from prdual.server.health import has_panicked
from prdual.settings import DEFAULT_WORKSPACE
from prdual.store import schema
from prdual.store.database import Database
from prdual.store.failures import DisconnectedError, HaltedError, UnavailableError
from prdual.store.labels import settle_labels
from prdual.store.lock import writers_lock

if TYPE_CHECKING:
    from prdual.workers import Workers


class Base(ABC):
    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        uri: str | None = None,
        user: str | None = None,
        password: str | None = None,
        database: str | None = None,
        ray: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Starts and creates nothing yet.

        `path` defaults to `PRDUAL_WORKSPACE` and then `.prdual`. `uri`, `user`, `password` and `database` default to
        the `NEO4J_*` variables; with no URI, prdual runs its own server. `ray` is the address of a Ray cluster.
        """
        self.path = Path(path or os.environ.get("PRDUAL_WORKSPACE") or DEFAULT_WORKSPACE).expanduser().resolve()
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"The workspace {self.path} is a file. Name a folder, which need not exist yet.")
        self.cache = self.path / "cache"
        self.progress = progress or Progress()
        self.remote = remote_connection(uri, user, password, database)
        self.server = ManagedServer(self.path, self.progress)
        self._ray = ray
        self._database: Database | None = None
        self._checked = False
        self._writer: int | None = None
        self._opening = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Workspace({self._place!r})"

    def close(self) -> None:
        """Ends the workers and the connection. The managed server stays up for the next command."""
        with ExitStack() as closing:
            closing.callback(self.disconnect)
            if workers := vars(self).pop("workers", None):
                workers.close()

    def disconnect(self) -> None:
        """Drops the connection. The next verb makes a new one."""
        if self._database:
            self._database.close()
        self._database, self._checked = None, False
        self.server.release()

    @property
    def exists(self) -> bool:
        """Whether there is a database to ask. Starts and creates nothing."""
        return self.remote is not None or self.server.home.has_data

    @cached_property
    def workers(self) -> Workers:
        from prdual.workers import Workers

        return Workers(self._ray)

    @property
    def database(self) -> Database:
        """The database, with its schema checked. Raises `EmptyWorkspaceError` rather than create one."""
        return self._open(create=False)

    @contextmanager
    def writing(self, *, create: bool = False, finish: bool = True) -> Iterator[None]:
        """Holds the writers' lock. First it finishes an ingest or removal that was killed, unless told not to."""
        if self._writer == threading.get_ident():
            yield
            return
        with self._naming_a_full_disk(), writers_lock(self._open(create=create), self.progress):
            self._writer = threading.get_ident()
            try:
                settle_labels(self.database, self.progress)
                if finish:
                    self._finish_interrupted()
                yield
            finally:
                self._writer = None

    @contextmanager
    def _naming_a_full_disk(self) -> Iterator[None]:
        """The watchdog may kill a server whose write failed before the server has said why."""
        try:
            yield
        except DisconnectedError as error:
            if self.remote or isinstance(error, HaltedError) or not has_panicked(self.server.home):
                raise
            raise HaltedError(
                f"Neo4j could not write to the disk of {self.path}, which may be full. Free some space. "
                "Nothing that was finished is lost: run the command again."
            ) from error

    @abstractmethod
    def _finish_interrupted(self) -> None:
        """Completes what a killed ingest or removal left undone."""

    @property
    def _place(self) -> str:
        return self.remote.address if self.remote else str(self.path)

    def _open(self, *, create: bool) -> Database:
        """Threads take turns, or a reader would find the schema half made and wait for a whole ingest to migrate it."""
        with self._opening:
            return self._open_alone(create)

    def _open_alone(self, create: bool) -> Database:
        # A writer must not reconnect: its lock went with the connection.
        if self._database and self._database.broken and self._writer is None:
            self.disconnect()
        if not self._checked:
            version = self._schema_version() if create or self.exists else 0
            if not version and not create:
                raise EmptyWorkspaceError(
                    f"There are no documents in {self._place}. Add some with `prdual ingest PATH`, "
                    "or name another workspace with --workspace."
                )
            if version < schema.VERSION:
                schema.prepare(self._connect(), self.progress)
            self._checked = True
        return self._connect()

    def _schema_version(self) -> int:
        try:
            return schema.schema_version(self._connect())
        except UnavailableError:
            if self.remote:
                raise
        self.progress.notice("Neo4j runs, but its database does not. Restarting it.")
        self.disconnect()
        self.server.stop()
        return schema.schema_version(self._connect())

    def _connect(self) -> Database:
        if self._database is None:
            if self.remote:
                named = f', database "{self.remote.database}"' if self.remote.database else ""
                self.progress.notice(f"Using the Neo4j server at {self.remote.address}{named}.")
            self._database = Database(self.remote) if self.remote else Database(self.server.start(), self.server.kill)
        return self._database
