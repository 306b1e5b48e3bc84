"""The verb that writes a relation's report."""

import os
from pathlib import Path

from prdual.api.relations import RelationVerbs
from prdual.corrections.listing import read_facts
from prdual.errors import UsageError
from prdual.outputs import destination, replacing
from prdual.store import overview, results
from prdual.store.editions import Edition, read_steadily


class ReportVerb(RelationVerbs):
    def report(self, name: str, out: str | os.PathLike[str]) -> Path:
        """Writes one HTML file that works offline: a summary, the facts with their evidence, and the patterns."""
        from prdual.report import Contents, render

        path = _destination(out)

        def read(edition: Edition) -> Contents:
            tuples = self._facts(edition, read_facts(self.database, edition, all=True))
            patterns = results.read_patterns(self.database, edition, search=False)
            status = overview.read_status(self.database)
            return Contents(name, tuples, patterns, status.documents, status.sentences)

        with self.progress.step("Writing the report"), replacing(path) as draft:
            page = render(read_steadily(self.database, name, read))
            draft.write_text(page, encoding="utf-8", errors="replace", newline="\n")
        return path


def _destination(out: str | os.PathLike[str]) -> Path:
    path = destination(out)
    if path.suffix.lower() not in (".html", ".htm", ""):
        raise UsageError(f"A report is a web page, so {path.name} would not open. End the name in .html.")
    return path
