"""The verbs that look at a workspace as a whole."""

import re
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from prdual.api.base import Base
from prdual.errors import EmptyWorkspaceError, PrdualError, UsageError
from prdual.model.overview import Match, Rows, Status
from prdual.nlp.folding import phrase, words
from prdual.store import overview
from prdual.store.database import statement
from prdual.store.failures import StatementError
from prdual.store.lucene import MOST_CLAUSES
from prdual.store.retries import retried


class OverviewVerbs(Base):
    def search(self, text: str, *, limit: int | None = None) -> list[Match]:
        """The sentences that hold all these words, whatever their case and accents. Double quotes mark a phrase.

        Those that hold the whole text as a phrase come first.
        """
        parts = [phrase(part) for part in re.findall(r'"[^"]*"|[^\s"]+', text) if words(part)]
        if not 0 < len(parts) <= MOST_CLAUSES:
            raise UsageError(f"Search for at least one word or number, and at most {MOST_CLAUSES}.")
        if limit is not None and limit < 0:
            raise UsageError("The limit cannot be negative.")
        scattered = [f"+{' +'.join(parts)} -{phrase(text)}"] if len(parts) > 1 else []
        return overview.matches(self.database, [phrase(text), *scattered], limit)

    def status(self, *, check: bool = False) -> Status:
        """What the workspace holds. `check` also verifies the graph's counts and links, once no writer is at work."""
        try:
            database = self.database
        except EmptyWorkspaceError as empty:
            self.progress.notice(str(empty))
            return Status()
        if not check:
            return overview.read_status(database)
        with self.writing(finish=False), self.progress.step("Checking"):
            return replace(overview.read_status(database), problems=overview.problems(database))

    def query(
        self, cypher: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False, limit: int | None = None
    ) -> Rows:
        """Runs Cypher, or one of `cookbook()` by name. Without `write`, the server refuses any change."""
        text = _cypher(cypher, parameters or {})
        try:
            with self.writing(finish=False) if write else nullcontext():
                # A query that writes may have committed in parts.
                run = self.database.query if write else retried(self.database.query)
                return Rows(*run(text, parameters, write=write, limit=limit))
        except StatementError as error:
            if error.code == "AccessMode":
                raise PrdualError("This query would change the database. Add --write to let it.") from error
            raise

    @staticmethod
    def cookbook() -> dict[str, str]:
        """The names that `query` knows, each with what it answers."""
        return overview.described("cookbook")


def _cypher(asked: str, parameters: Mapping[str, Any]) -> str:
    if not re.fullmatch(r"[\w-]*", asked.strip()):
        return asked
    name, known = asked.strip().replace("-", "_"), overview.described("cookbook")
    if name not in known:
        raise UsageError(f'"{asked}" is neither Cypher nor one of these queries: {", ".join(known)}.')
    text = statement(f"cookbook/{name}")
    if missing := [key for key in dict.fromkeys(re.findall(r"\$(\w+)", text)) if key not in parameters]:
        raise UsageError(f'The query "{name}" needs {" ".join(f"--param {key}=…" for key in missing)}')
    return text
