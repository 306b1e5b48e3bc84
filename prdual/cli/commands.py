"""Gathers the commands. Importing a module registers its own."""

import prdual.cli.browse
import prdual.cli.corpus
import prdual.cli.db
import prdual.cli.evaluate
import prdual.cli.explain
import prdual.cli.export
import prdual.cli.overview
import prdual.cli.page
import prdual.cli.relations
import prdual.cli.report
import prdual.cli.review  # noqa: F401
from prdual.cli.frame import app

_FIRST = (
    "open",
    "extract",
    "ingest",
    "remove",
    "search",
    "learn",
    "rank",
    "facts",
    "patterns",
    "explain",
    "review",
    "judge",
)


def _place(name: str | None) -> int:
    return _FIRST.index(name) if name in _FIRST else len(_FIRST)


# The help lists commands in the order in which a user meets them.
app.registered_commands.sort(key=lambda info: _place(info.name or getattr(info.callback, "__name__", None)))

__all__ = ["app"]
