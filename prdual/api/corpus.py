"""The verbs that change the documents."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from prdual.api.relations import RelationVerbs
from prdual.errors import ModelError, UsageError
from prdual.ingest.entries import storable
from prdual.ingest.removal import named_documents
from prdual.ingest.sources import FileNames
from prdual.model.changes import Ingested
from prdual.model.documents import Document
from prdual.model.results import Ranking
from prdual.store import documents as stored
from prdual.store.schema import build_search_indexes, read_store, update_store

if TYPE_CHECKING:
    from prdual.ingest.batches import Batches

PathLike = str | os.PathLike[str]


class CorpusVerbs(RelationVerbs):
    def ingest(
        self,
        documents: PathLike | Document | Iterable[PathLike] | Iterable[Document],
        *,
        source: str | None = None,
        text_fields: Sequence[str] = (),
        id_field: str | None = None,
        sync: bool = False,
    ) -> Ingested:
        """Adds new documents, replaces changed ones, skips the rest, and brings every relation up to date.

        Takes files and folders, or `Document`s. `source` makes them all one source. `sync` also removes the documents
        that these paths no longer hold; without paths, those that `source` no longer holds.
        """
        from prdual.ingest.inputs import Input
        from prdual.ingest.leftovers import Leftovers
        from prdual.ingest.loading import open_loader

        source = storable(source) if source else None
        given = Input.of(documents, text_fields, id_field, self.progress)
        if sync and not given.paths and not source:
            raise UsageError("--sync needs files or folders to compare with, or else a --source.")
        with ExitStack() as held:
            # A workspace may lie inside a folder of documents, and its own files are none.
            with given.read(skipping=(self.server.home.path, self.cache)) as batches:
                self._prepare_while_starting(batches)
                held.enter_context(self.writing(create=True, finish=False))
                earlier, writer, names = self._finish(only_sealed=True), self._document_writer(), self._file_names()
                names.remember()
                first = not stored.latest_serial(self.database)
                loader = held.enter_context(open_loader(writer, names, source))
                loader.load(batches)
            loader.replace_changed(self.progress)
            succeeded: set[str] = set()
            gone: set[str] = set()
            if given.paths and not first:
                leftovers = Leftovers(self.database, names, loader.ledger, given, writer.serial)
                succeeded, gone = leftovers.to_retire(sync=sync)
            if sync:
                absent = loader.ledger.not_met(given.covered(self.database, names, source))
                gone |= {listing.identity for listing in absent} - succeeded
            if given.withdrawn:
                gone |= stored.find_withdrawn(self.database, given.withdrawn, source) - succeeded
            writer.retire(sorted(succeeded | gone))
            counts, rankings = loader.ledger.outcomes(), (*earlier, *self._finish())
        return Ingested(**counts, removed=len(gone), unreadable=tuple(given.unreadable), rankings=rankings)

    def remove(self, documents: PathLike | Iterable[PathLike], *, source: str | None = None) -> Ingested:
        """Takes documents out, with all that rested on them alone.

        Each is named by its id, by its file or a folder above it, or by its source. `source` narrows the search.
        """
        given = [documents] if isinstance(documents, str | os.PathLike | int) else documents
        words = [str(word) for word in given]
        if not all(words):
            raise UsageError("An empty name is no document. Give an id or a path.")
        source = storable(source) if source else None
        request = json.dumps([source, *words])
        with self.writing(finish=False):
            resumed = read_store(self.database).removing == request
            identities = named_documents(self.database, self._file_names(), words, source, missing_ok=resumed)
            earlier = self._finish(only_sealed=True)
            if identities:
                update_store(self.database, removing=request)
            self._document_writer().retire(identities)
            return Ingested(removed=len(identities), rankings=(*earlier, *self._finish()))

    def _prepare_while_starting(self, batches: Batches) -> None:
        if not self.remote:
            fresh = not self.server.home.has_database
            self.server.begin()
            batches.prepare_while(lambda: fresh and not self.server.status().running)

    def _file_names(self) -> FileNames:
        return FileNames(self.database, self.path.parent, remote=self.remote is not None)

    def _document_writer(self) -> stored.DocumentWriter:
        """It carries on under a killed command's serial, so that the two together do what one clean run does."""
        return stored.DocumentWriter(self.database, read_store(self.database).settled + 1)

    def _finish_interrupted(self) -> None:
        store = read_store(self.database)
        if store.serial > store.settled:
            self.progress.notice("An ingest or removal was interrupted. Bringing the workspace up to date first.")
            try:
                self._finish()
            except ModelError as error:
                # The command at hand may be the `learn --model` that mends this.
                self.progress.notice(f"That has to wait. {error}")

    def _finish(self, *, only_sealed: bool = False) -> list[Ranking]:
        """Indexes the changed documents, updates the relations, and only then deletes the retired ones."""
        database = self.database
        store = read_store(database)
        if (store.sealed if only_sealed else store.serial) == store.settled:
            return []
        if store.sealed < store.serial:
            removals = [*store.removals, stored.count_retired(database, before=store.serial)]
            update_store(database, sealed=store.serial, removals=removals)
        with self.progress.step("Indexing"):
            build_search_indexes(database)
        rankings = self._update_relations(relearn=store.removing is not None)
        with self.progress.step("Deleting old documents"):
            stored.delete_retired(database)
        update_store(database, settled=store.serial, removing=None)
        return rankings
