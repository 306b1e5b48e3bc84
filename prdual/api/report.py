"""The verb that writes a relation's report."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from prdual.api.relations import RelationVerbs
from prdual.corrections.listing import read_rows, with_evidence
from prdual.errors import UsageError
from prdual.outputs import destination, replacing
from prdual.store import overview, results, summaries
from prdual.store.editions import Edition, read_steadily

if TYPE_CHECKING:
    from prdual.report import Contents


class ReportVerb(RelationVerbs):
    def report(self, name: str, out: str | os.PathLike[str]) -> Path:
        """Writes one HTML file that works offline: a summary, the facts with their evidence, and the patterns."""
        from prdual.report import render

        path = _destination(out)
        self._shed_removed_text(name)
        with self.progress.step("Writing the report"), replacing(path) as draft:
            draft.write_text(render(self.report_contents(name)), encoding="utf-8", errors="replace", newline="\n")
        return path

    def report_contents(self, name: str) -> Contents:
        """What the report and the page show of one ranking."""
        from prdual.report.contents import MOST_REJECTED, Contents

        def read(edition: Edition) -> Contents:
            rows = read_rows(self.database, edition, all=True)
            rejected = [row for row in rows if not row.accepted]
            shown = [row for row in rows if row.accepted] + rejected[:MOST_REJECTED]
            listed = self._facts(edition, with_evidence(self.database, edition, shown))
            patterns = results.read_patterns(self.database, edition, search=False)
            status = overview.read_status(self.database)
            unlisted = [row.score for row in rejected[MOST_REJECTED:]]
            latest = summaries.latest_facts(self.database, edition)
            return Contents(name, listed, patterns, status.documents, status.sentences, unlisted, latest)

        return read_steadily(self.database, name, read)


def _destination(out: str | os.PathLike[str]) -> Path:
    path = destination(out)
    if path.suffix.lower() not in (".html", ".htm", ""):
        raise UsageError(f"A report is a web page, so {path.name} would not open. End the name in .html.")
    return path
