"""The verbs for the managed server and for Neo4j Browser."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from prdual.api.base import Base
from prdual.errors import UsageError
from prdual.model.connection import Connection
from prdual.server import ManagedServer, ServerStatus
from prdual.store.database import statement

if TYPE_CHECKING:
    from prdual.server.browser import BrowserPage


class ServerVerbs(Base):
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
        """Writes the whole database to one file."""
        server = self._managed("dump")
        self.disconnect()
        server.dump(Path(path))

    def db_load(self, path: str | os.PathLike[str]) -> Path | None:
        """Replaces the database with a dump. The old one, if any, becomes a workspace whose folder is returned."""
        server = self._managed("load")
        self.disconnect()
        return server.load(Path(path))

    def browse(self, name: str | None = None) -> BrowserPage:
        """Serves Neo4j Browser with a query on the relation, or on the first one. Open the page's `url`."""
        from prdual.server.browser import BrowserPage, literal
        from prdual.store.relations import relation_names, unknown_relation

        names = relation_names(self.database)
        if name is not None and name not in names:
            raise unknown_relation(self.database, name)
        if names:
            query = statement("read/browse_relation").replace("$name", literal(name or names[0]))
        else:
            query = statement("read/browse_documents")
        return BrowserPage(self.database.connection, query.strip(), self.progress)

    def _managed(self, verb: str) -> ManagedServer:
        if self.remote:
            raise UsageError(
                f"`db {verb}` is for the server that prdual manages, but --uri or NEO4J_URI names your own at "
                f"{self.remote.address}. Use Neo4j's tools on that one, or leave the URI out."
            )
        return self.server
