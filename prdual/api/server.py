"""The verbs for the managed server."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from prdual.api.relations import RelationVerbs
from prdual.errors import EmptyWorkspaceError, PrdualError, UsageError
from prdual.model.connection import Connection
from prdual.server import ManagedServer, ServerStatus
from prdual.store import graphs
from prdual.store.copying import copy_database
from prdual.store.database import Database
from prdual.store.relations import relation_names
from prdual.store.schema import read_store, update_store


class ServerVerbs(RelationVerbs):
    def fetch(self, models: Iterable[str] = ()) -> Path:
        """Downloads all that prdual needs, with these further spaCy pipelines. Gives the one folder that holds it."""
        from prdual.downloads import fetch_all

        return fetch_all([models] if isinstance(models, str) else models, self.progress)

    def db_start(self) -> Connection:
        """Starts the managed server if it is down, and says how to reach it."""
        return self._managed("start").start()

    def db_stop(self) -> bool:
        """Stops the managed server, and says whether it was running. The next verb starts it again."""
        self.disconnect()
        return self.server.stop()

    def db_status(self) -> ServerStatus:
        """The state of the managed server. Starts nothing."""
        return self.server.status()

    def db_dump(self, path: str | os.PathLike[str]) -> None:
        """Writes the whole database to one file, which holds nothing that was removed."""
        server = self._managed("dump")
        target = server.check_dump(Path(path))
        was_running = server.status().pid is not None
        with server.alone():
            if self._holds_remnants():
                with self._clean_copy() as copy:
                    copy.stop()
                    copy.dump(target)
            else:
                self.disconnect()
                if not was_running:
                    server.stop()
                server.dump(target)
            if not was_running:
                self.db_stop()

    def db_erase(self) -> None:
        """Erases what was removed from the workspace's own files: the database, its logs and the cache."""
        if self.remote:
            with self.writing():
                self._shed_all_removed_text()
            self.progress.notice("The files and backups of your own server may still hold removed text.")
        else:
            _ = self.database
            with self._clean_copy() as copy:
                self.server.take_data(copy)
        with suppress(FileNotFoundError):
            shutil.rmtree(self.cache)
        if (kept := self.path / "replaced").is_dir():
            self.progress.notice(f"{kept} still has the databases that `db load` set aside. Delete it to erase them.")

    def db_load(self, path: str | os.PathLike[str]) -> Path | None:
        """Replaces the database with a dump. The old one, if any, becomes a workspace whose folder is returned."""
        from prdual.reader.address import forget_choices

        server = self._managed("load")
        forget_choices(self.cache)
        self.disconnect()
        return server.load(Path(path))

    def _holds_remnants(self) -> bool:
        try:
            return read_store(self.database).remnants
        except EmptyWorkspaceError:
            return False

    def _shed_all_removed_text(self) -> None:
        for name in relation_names(self.database):
            self._learner().shed_removed_text(name, all_methods=True)
        graphs.sweep(self.database)

    @contextmanager
    def _clean_copy(self) -> Iterator[ManagedServer]:
        """A second server with all that the database holds now, and no trace of what it held before."""
        with self.server.staging() as copy:
            with self.writing():
                if (store := read_store(self.database)).serial > store.settled:
                    raise PrdualError(
                        "An ingest or removal is unfinished, so its old text is still here. Run it again."
                    )
                self._shed_all_removed_text()
                with closing(Database(copy.start())) as target:
                    copy_database(self.database, target, self.progress)
                    update_store(target, remnants=None)
            self.disconnect()
            yield copy

    def _managed(self, verb: str) -> ManagedServer:
        if self.remote:
            raise UsageError(
                f"`db {verb}` is for the server that prdual manages, but --uri or NEO4J_URI names your own at "
                f"{self.remote.address}. Use Neo4j's tools on that one, or leave the URI out."
            )
        return self.server
