"""Writes, retires and deletes documents. The caller holds the writers' lock."""

import secrets
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from prdual.model.entries import Entry, Listing, Record, Split
from prdual.store.background import Background
from prdual.store.database import Database, Transaction
from prdual.store.keys import batches
from prdual.store.lucene import ingest_mark
from prdual.store.retries import retried
from prdual.store.schema import read_store, update_store

TRANSACTION_SENTENCES = 10_000
"""More sentences in a transaction commit less often, and take more of the server's heap."""
WRITES_AT_ONCE = 2
"""A transaction keeps one of the server's cores busy. One Python process prepares text for about two."""
NAME_LENGTH = 80


def latest_serial(database: Database) -> int:
    """The serial of the last ingest or removal that changed something."""
    return read_store(database).serial


def origins(database: Database) -> tuple[set[str], set[str]]:
    """The files, and the sources, of all stored documents."""
    (row,) = database.read("ingest/origins")
    return set(row["files"]), set(row["sources"])


def find_documents(
    database: Database, *, ids: Collection[str] = (), files: Collection[str] = (), sources: Collection[str] = ()
) -> Iterator[Listing]:
    rows = database.stream("ingest/find_documents", ids=list(ids), files=list(files), sources=list(sources))
    return (Listing(**row) for row in rows)


def files_holding(database: Database, keys: Sequence[str]) -> set[str]:
    return set(database.read("ingest/files_holding", keys=keys)[0]["files"])


def first_seen_in(database: Database, identities: Sequence[str], serial: int) -> list[str]:
    """Those whose text came with that ingest."""
    found = (database.read("ingest/first_seen", identities=some, serial=serial)[0] for some in batches(identities))
    return [identity for row in found for identity in row["identities"]]


def records(database: Database, identities: Sequence[str]) -> list[Record]:
    return [Record(**row) for row in database.read("ingest/records", identities=identities)]


def find_withdrawn(database: Database, ids_by_url: dict[str, str], source: str | None) -> set[str]:
    """The identities of the records with these addresses and ids, in one source or in all."""
    return {row["identity"] for row in database.stream("ingest/find_withdrawn", ids=ids_by_url, source=source)}


def count_retired(database: Database, before: int) -> int:
    """How many of the texts that were there before this serial are retired."""
    return int(database.read("ingest/count_retired", serial=before)[0]["retired"])


def delete_retired(database: Database) -> None:
    steps = ("ingest/delete_retired_sentences", "ingest/delete_retired_documents")
    while sum(database.write(step, batch=TRANSACTION_SENTENCES)[0]["deleted"] for step in steps):
        pass


class DocumentWriter:
    """Makes the changes of one ingest or removal. Each call leaves every document whole."""

    def __init__(self, database: Database, serial: int) -> None:
        self._database = database
        self.serial = serial
        self._mark = f" {ingest_mark(serial)}" if serial > 1 else ""
        self._begun = False
        self._background: Background | None = None
        self._latest: deque[set[str]] = deque(maxlen=WRITES_AT_ONCE)
        """The identities and keys of the writes that may still be running."""

    @contextmanager
    def overlapping(self) -> Iterator[None]:
        """Within this block, `write` may return before new texts are stored. What depends on them waits."""
        try:
            with Background(WRITES_AT_ONCE) as self._background:
                yield
        finally:
            self._background = None

    def stamps(self, identities: Sequence[str]) -> dict[str, str]:
        """The stamps of those that are stored."""
        self._await(identities)
        (row,) = self._database.read("ingest/stamps", identities=identities)
        return dict(zip(row["identities"], row["stamps"], strict=True))

    def write(self, entries: Sequence[Entry], split: Callable[[Entry], Split], *, replace: bool = False) -> None:
        """Stores entries with distinct identities. Only a text that is new is `split`."""
        if not entries:
            return
        self._begin()
        names = {name for entry in entries for name in (entry.identity, entry.key)}
        self._await(names)
        (known,) = self._database.read("ingest/known_texts", keys=list({entry.key for entry in entries}))
        originals, copies = self._sort_out(entries, split, set(known["keys"]))
        store = partial(self._store, originals, copies, [entry.identity for entry in entries] if replace else [])
        if self._background:
            self._background.start(store)
            # A copy may swap identities with the document that shows its text.
            self._latest.append(names.union(known["identities"]))
        else:
            store()

    def _await(self, names: Collection[str]) -> None:
        if self._background and not all(latest.isdisjoint(names) for latest in self._latest):
            self._background.wait()

    @retried
    def _store(self, originals: Sequence[list[Any]], copies: Sequence[Entry], replaced: Sequence[str]) -> None:
        with self._database.transaction() as transaction:
            retired = _retire(transaction, replaced) if replaced else []
            if originals:
                transaction.run("ingest/create_documents", rows=originals, serial=self.serial, mark=self._mark)
            if copies:
                transaction.run("ingest/create_copies", rows=[_origin(entry) for entry in copies])
            _show_first_copies(transaction, {*retired, *(entry.key for entry in copies)})

    def retire(self, identities: Sequence[str]) -> None:
        for start in range(0, len(identities), TRANSACTION_SENTENCES):
            self._begin()
            self._store([], [], identities[start : start + TRANSACTION_SENTENCES])

    def _begin(self) -> None:
        """Tells later writers, before anything changes, that there is work to finish."""
        if not self._begun:
            update_store(self._database, serial=self.serial)
            self._begun = True

    def _sort_out(
        self, entries: Sequence[Entry], split: Callable[[Entry], Split], known: set[str]
    ) -> tuple[list[list[Any]], list[Entry]]:
        """Rows for the entries that bring a new text, and the entries whose text is or will be there."""
        originals, copies = [], []
        for entry in entries:
            if entry.key in known:
                copies.append(entry)
            elif len((cut := split(entry)).sentences) > TRANSACTION_SENTENCES:
                self._write_long_text(entry, cut)
                copies.append(entry)
            else:
                title, text = entry.document.title, entry.document.text
                originals.append([*_origin(entry), title, text, self._title_terms(cut), _spans(cut), cut.sentences])
            known.add(entry.key)
        return originals, copies

    def _write_long_text(self, entry: Entry, cut: Split) -> None:
        draft, document = f"draft {secrets.token_hex(8)}", entry.document
        whole = {"title": document.title, "text": document.text, "terms": self._title_terms(cut), "spans": _spans(cut)}
        self._database.write("ingest/begin_long_text", key=draft, serial=self.serial, **whole)
        for start in range(0, len(cut.sentences), TRANSACTION_SENTENCES):
            end = start + TRANSACTION_SENTENCES
            self._database.write(
                "ingest/extend_long_text",
                key=draft,
                next_key=draft if end < len(cut.sentences) else entry.key,
                sentences=cut.sentences[start:end],
                mark=self._mark,
            )

    def _title_terms(self, cut: Split) -> str | None:
        return cut.title_terms + self._mark if cut.title_terms else None


def _origin(entry: Entry) -> list[Any]:
    document = entry.document
    name = (document.title or (document.text if document.id is None else entry.id))[:NAME_LENGTH]
    identity = [entry.key, entry.identity, entry.stamp, entry.source, entry.id, entry.file]
    return [*identity, document.url, name, entry.metadata, list(document.pages) or None]


def _spans(cut: Split) -> list[int]:
    return [offset for sentence in cut.sentences for offset in sentence[2:4]]


def _retire(transaction: Transaction, identities: Sequence[str]) -> list[str]:
    transaction.run("schema/update_store", properties={"remnants": True})
    keys: list[str] = transaction.run("ingest/retire_documents", identities=identities)[0]["keys"]
    return keys


def _show_first_copies(transaction: Transaction, keys: Collection[str]) -> None:
    if keys:
        transaction.run("ingest/show_first_copy", keys=list(keys))
