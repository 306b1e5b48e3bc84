"""The verb that writes a relation's report."""

import os
from pathlib import Path

from prdual.api.relations import RelationVerbs
from prdual.errors import UsageError
from prdual.store import overview, results
from prdual.store.editions import Edition, read_steadily


class ReportVerb(RelationVerbs):
    def report(self, name: str, out: str | os.PathLike[str]) -> Path:
        """Writes one HTML file that works offline: a summary, the facts with their evidence, and the patterns."""
        from prdual.report import Contents, render

        path = _destination(out)

        def read(edition: Edition) -> Contents:
            tuples = self._facts(edition, results.read_tuples(self.database, edition, all=True))
            patterns = results.read_patterns(self.database, edition, search=False)
            status = overview.read_status(self.database)
            return Contents(name, tuples, patterns, status.documents, status.sentences)

        with self.progress.step("Writing the report"):
            page = render(read_steadily(self.database, name, read))
            path.write_text(page, encoding="utf-8", errors="replace", newline="\n")
        return path


def _destination(out: str | os.PathLike[str]) -> Path:
    path = Path(out).expanduser()
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file, such as report.html.")
    if not path.parent.is_dir():
        raise UsageError(f"{path}: there is no folder {path.parent}.")
    if path.suffix.lower() not in (".html", ".htm", ""):
        raise UsageError(f"A report is a web page, so {path.name} would not open. End the name in .html.")
    return path
