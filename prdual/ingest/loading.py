"""Compares incoming documents with the stored ones, and writes the difference."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

from prdual.errors import PrdualError
from prdual.ingest.batches import Batch, grouped, weight
from prdual.ingest.entries import entry, split
from prdual.ingest.ledger import Ledger
from prdual.ingest.sources import FileNames
from prdual.model.entries import Entry
from prdual.model.progress import Progress
from prdual.store.documents import DocumentWriter

REPEATS_NAMED = 5


class Loader:
    """Of several records with one identity the last counts.

    So new documents are written as they come, but replacements wait for the end of the input: a later record may
    turn out to be what is stored already, and then nothing must be written.
    """

    def __init__(self, writer: DocumentWriter, names: FileNames, source: str | None, ledger: Ledger) -> None:
        self._writer = writer
        self._names = names
        self._source = source
        self.ledger = ledger
        self._repeats = 0
        self._named_repeats: list[str] = []

    def load(self, batches: Iterable[Batch]) -> None:
        with self._writer.overlapping():
            for batch in batches:
                self._take(batch)

    def replace_changed(self, progress: Progress) -> None:
        if self._repeats:
            progress.notice(
                f"The same id came with different content {self._repeats:,} time{'s' * (self._repeats > 1)}, and the "
                f"last record was kept: {', '.join(self._named_repeats)}{', …' * (self._repeats > REPEATS_NAMED)}. "
                "If they are different documents, name a field that is unique with --id-field."
            )
        if total := self.ledger.held_count():
            with progress.step("Replacing documents", total) as advance:
                for entries in grouped(self.ledger.held(), lambda held: weight(held.document)):
                    self._writer.write(entries, lambda held: split(held.document), replace=True)
                    advance(len(entries))

    def _take(self, batch: Batch) -> None:
        entries = [entry(document, key, self._source, self._names.name) for key, document in batch.documents]
        latest = {entry.identity: entry for entry in entries}
        met, stored = self.ledger.met(list(latest)), self._writer.stamps(list(latest))
        self._note_repeats(entries, {identity: stamp for identity, (stamp, _) in met.items()})
        self.ledger.note(
            (entry, _outcome(entry, stored.get(identity), met.get(identity))) for identity, entry in latest.items()
        )
        self.ledger.drop(met)
        self.ledger.hold(latest[identity] for identity, stamp in stored.items() if stamp != latest[identity].stamp)
        new = [entry for identity, entry in latest.items() if identity not in stored]
        self._writer.write(new, batch.split)

    def _note_repeats(self, entries: Sequence[Entry], stamps: dict[str, str]) -> None:
        for repeat in entries:
            if not stamps.get(repeat.identity, repeat.key).startswith(repeat.key):
                self._repeats += 1
                if self._repeats <= REPEATS_NAMED:
                    self._named_repeats.append(f'"{repeat.id}" in {repeat.file or repeat.source}')
            stamps[repeat.identity] = repeat.stamp


def _outcome(entry: Entry, stored: str | None, earlier: tuple[str, str] | None) -> str:
    """One of the counts of `Ingested`."""
    if stored is None or (earlier and earlier[1] == "added"):
        return "added"
    if stored == entry.stamp:
        return "unchanged"
    return "revised" if stored.startswith(entry.key) else "replaced"


@contextmanager
def open_loader(writer: DocumentWriter, names: FileNames, source: str | None) -> Iterator[Loader]:
    try:
        with closing(Ledger()) as ledger:
            yield Loader(writer, names, source, ledger)
    except sqlite3.OperationalError as error:
        raise PrdualError(f"Could not write a temporary file: {error}. Free some space, or set TMPDIR.") from error
