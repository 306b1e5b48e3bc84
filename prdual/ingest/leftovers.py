"""Decides about the stored documents that are no longer where they came from.

One that has moved or was edited makes way for its new self. Any other stays until the user removes it, since its file
may only be on a disk that is not mounted, or may have been deleted on purpose once it was read.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from prdual.ingest.edits import MOST_COMPARISONS, pair_edits
from prdual.ingest.inputs import Input
from prdual.ingest.ledger import Ledger
from prdual.ingest.moves import find_moves
from prdual.ingest.sources import FileNames
from prdual.model.entries import Listing
from prdual.store import documents as stored
from prdual.store.database import Database
from prdual.store.keys import batches

FILES_NAMED = 3


@dataclass(frozen=True, slots=True)
class Leftovers:
    database: Database
    names: FileNames
    ledger: Ledger
    given: Input
    serial: int
    """Of this ingest."""

    def to_retire(self, *, sync: bool) -> tuple[set[str], set[str]]:
        """The identities that others have taken the place of, and with `sync` those that a moved file has lost."""
        read = self.ledger.files()
        gone = self.names.gone_files(read)
        moves = self._moves(gone, read)
        doubtful = {self.names.name(problem.file) for problem in self.given.unreadable if problem.file}
        absent = defaultdict(list)
        for listing in self.ledger.not_met(stored.find_documents(self.database, files=read | moves.keys())):
            absent[listing.file or ""].append(listing)
        succeeded: set[str] = set()
        dropped: set[str] = set()
        stale = gone - moves.keys()
        for file, listings in absent.items():
            target = moves.get(file, file)
            successors = self._successors(file, target, listings, whole=target not in doubtful)
            succeeded.update(successors)
            for old in listings:
                if old.identity in successors:
                    self.ledger.relabel(successors[old.identity], old.key)
            left = [old for old in listings if old.identity not in successors and not self.ledger.find(target, old.key)]
            if left and target not in doubtful:
                if sync and (target in read or self._has_left_the_input(target)):
                    dropped.update(old.identity for old in left)
                else:
                    stale.add(file)
        if sync:
            stale -= {file for path in self.given.paths for file in self.names.files_under(path)}
        self._report(stale - read, "gone", "`prdual remove PATH`")
        self._report(stale & read, "without some earlier records", "--sync")
        return succeeded, dropped

    def _moves(self, gone: set[str], read: set[str]) -> dict[str, str]:
        # Where files are deleted once read, this spares every ingest a list of all their documents.
        if not gone or all(
            gone.isdisjoint(stored.files_holding(self.database, keys)) for keys in batches(self.ledger.keys())
        ):
            return {}
        lost = stored.find_documents(self.database, files=gone)
        return find_moves(lost, self.ledger.files_with, read, (self.names.files - gone) | read)

    def _successors(self, file: str, target: str, absent: Sequence[Listing], *, whole: bool) -> dict[str, str]:
        """For documents of `file`, the identities of their new selves in `target`, which may be the same file."""
        found = {}
        if file != target:
            only = self.ledger.only_document(target) if len(absent) == 1 and whole else None
            for old in absent:
                if successor := self.ledger.find(target, old.key, old.id) or only:
                    found[old.identity] = successor
        unnamed = [old for old in absent if old.id == old.key and not self.ledger.find(target, old.key)]
        unnamed = [old for old in unnamed if old.identity not in found]
        return found | self._edits(unnamed, target) if unnamed and whole else found

    def _edits(self, unnamed: Sequence[Listing], target: str) -> dict[str, str]:
        """A file that keeps under half of its records is taken for a new batch under an old name, and no edit."""
        present = self.ledger.unnamed(target)
        new = stored.first_seen_in(self.database, present, self.serial)
        if len(present) - len(new) < len(unnamed) - 1 or len(new) * len(unnamed) > MOST_COMPARISONS:
            return {}
        old = stored.records(self.database, [listing.identity for listing in unnamed])
        return pair_edits(old, stored.records(self.database, new))

    def _has_left_the_input(self, file: str) -> bool:
        return self.names.is_gone(file) and any(self.names.is_under(file, path) for path in self.given.paths)

    def _report(self, files: Collection[str], state: str, remedy: str) -> None:
        if files:
            named = ", ".join(sorted(files, key=PurePosixPath)[:FILES_NAMED]) + ", …" * (len(files) > FILES_NAMED)
            count = "1 file that was ingested is" if len(files) == 1 else f"{len(files):,} files that were ingested are"
            self.given.progress.notice(
                f"{count} now {state}: {named}. The old documents and their facts stay; {remedy} takes them out."
            )
