"""Remembers on disk what one ingest has met, so that its memory does not grow with the input."""

import json
import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from prdual.model.entries import Entry, Listing
from prdual.store.keys import batches

MOST_FILES = 20
"""A text that is in more files than this says little about where one of them has moved."""


class Ledger:
    def __init__(self) -> None:
        # The empty name gives a private file that goes when the process does, however that ends.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript(
            """
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -20000;
            CREATE TABLE met (identity TEXT PRIMARY KEY, stamp TEXT, outcome TEXT, file TEXT, id TEXT, key TEXT)
                WITHOUT ROWID;
            CREATE TABLE held (identity TEXT PRIMARY KEY, entry BLOB);
            """
        )

    def close(self) -> None:
        self._db.close()

    def met(self, identities: Sequence[str]) -> dict[str, tuple[str, str]]:
        """The last stamp and the outcome of those that have come before."""
        query = "SELECT identity, stamp, outcome FROM met WHERE identity IN (SELECT value FROM json_each(?))"
        return {row[0]: row[1:] for row in self._db.execute(query, [json.dumps(identities)])}

    def not_met(self, stored: Iterable[Listing]) -> Iterator[Listing]:
        for listings in batches(stored):
            met = self.met([listing.identity for listing in listings])
            yield from (listing for listing in listings if listing.identity not in met)

    def note(self, outcomes: Iterable[tuple[Entry, str]]) -> None:
        rows = ((e.identity, e.stamp, outcome, e.file, e.id, e.key) for e, outcome in outcomes)
        self._db.executemany("INSERT OR REPLACE INTO met VALUES (?, ?, ?, ?, ?, ?)", rows)

    def relabel(self, identity: str, former_key: str) -> None:
        """Counts a document as the new self of one that had this text."""
        query = "UPDATE met SET outcome = CASE key WHEN ? THEN 'moved' ELSE 'replaced' END WHERE identity = ?"
        self._db.execute(query, (former_key, identity))

    def files(self) -> set[str]:
        return set(self._column("SELECT DISTINCT file FROM met WHERE file IS NOT NULL"))

    def keys(self) -> Iterator[str]:
        return self._column("SELECT key FROM met WHERE file IS NOT NULL")

    def files_with(self, key: str) -> Iterator[str]:
        query = "SELECT DISTINCT file FROM met WHERE key = ? AND file IS NOT NULL ORDER BY file LIMIT ?"
        return self._look_up(query, key, MOST_FILES)

    def find(self, file: str, key: str, id: str | None = None) -> str | None:
        """The identity of the file's document with this id, or else with this text."""
        by_id = self._look_up("SELECT identity FROM met WHERE file = ? AND id = ?", file, id)
        by_text = self._look_up("SELECT identity FROM met WHERE key = ? AND file = ?", key, file)
        return next(by_id, None) or next(by_text, None)

    def only_document(self, file: str) -> str | None:
        found = list(self._look_up("SELECT identity FROM met WHERE file = ? LIMIT 2", file))
        return found[0] if len(found) == 1 else None

    def unnamed(self, file: str) -> list[str]:
        """The identities of the file's records that have no id."""
        return list(self._look_up("SELECT identity FROM met WHERE file = ? AND id = key", file))

    def _look_up(self, query: str, *values: object) -> Iterator[str]:
        """Most ingests look nothing up, and so never pay for these indexes."""
        self._db.execute("CREATE INDEX IF NOT EXISTS by_text ON met (key, file)")
        self._db.execute("CREATE INDEX IF NOT EXISTS by_id ON met (file, id)")
        return self._column(query, *values)

    def _column(self, query: str, *values: object) -> Iterator[str]:
        return (value for (value,) in self._db.execute(query, values))

    def outcomes(self) -> dict[str, int]:
        return dict(self._db.execute("SELECT outcome, count(*) FROM met GROUP BY outcome"))

    def hold(self, entries: Iterable[Entry]) -> None:
        rows = ((entry.identity, pickle.dumps(entry)) for entry in entries)
        self._db.executemany("INSERT OR REPLACE INTO held VALUES (?, ?)", rows)

    def drop(self, identities: Iterable[str]) -> None:
        self._db.executemany("DELETE FROM held WHERE identity = ?", ((identity,) for identity in identities))

    def held_count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM held").fetchone()[0])

    def held(self) -> Iterator[Entry]:
        return (pickle.loads(blob) for (blob,) in self._db.execute("SELECT entry FROM held ORDER BY rowid"))
