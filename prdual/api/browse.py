"""The verb that serves Neo4j Browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from prdual.api.explain import ExplainVerb
from prdual.errors import PrdualError, UsageError
from prdual.store.database import statement
from prdual.store.relations import relation_names, unknown_relation

if TYPE_CHECKING:
    from prdual.server.browser import BrowserPage


class BrowseVerb(ExplainVerb):
    def browse(self, name: str | None = None, x: str | None = None, y: str | None = None) -> BrowserPage:
        """Serves Neo4j Browser with a query on one row, on a relation, or on the first one. Open the page's `url`."""
        from prdual.server.browser import BrowserPage, filled

        if (x, y) != (None, None) and None in (name, x, y):
            raise UsageError("To open one row, give the relation and both names, as in `browse capitals France Paris`.")
        names = relation_names(self.database)
        if name is not None and name not in names:
            raise unknown_relation(self.database, name)
        if name and x is not None and y is not None:
            found = self.explain(name, x, y)
            if found.score is None:
                raise PrdualError(f'The graph of "{name}" has no row "{x}, {y}". {found.reason} {found.remedy}'.strip())
            query = filled(statement("read/browse_fact"), name=name, x=found.x, y=found.y)
        elif names:
            query = filled(statement("read/browse_relation"), name=name or names[0])
        else:
            query = filled(statement("read/browse_documents"))
        return BrowserPage(self.database.connection, query, self.progress)
