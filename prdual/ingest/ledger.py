"""Remembers on disk what one ingest has met, so that its memory does not grow with the input."""

import json
import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from prdual.model.entries import Entry


class Ledger:
    def __init__(self) -> None:
        # The empty name gives a private file that goes when the process does, however that ends.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript(
            """
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -20000;
            CREATE TABLE met (identity TEXT PRIMARY KEY, stamp TEXT, outcome TEXT) WITHOUT ROWID;
            CREATE TABLE held (identity TEXT PRIMARY KEY, entry BLOB);
            """
        )

    def close(self) -> None:
        self._db.close()

    def met(self, identities: Sequence[str]) -> dict[str, tuple[str, str]]:
        """The last stamp and the outcome of those that have come before."""
        query = "SELECT * FROM met WHERE identity IN (SELECT value FROM json_each(?))"
        return {row[0]: row[1:] for row in self._db.execute(query, [json.dumps(identities)])}

    def note(self, outcomes: Iterable[tuple[str, str, str]]) -> None:
        """Takes an identity, a stamp and an outcome for each document."""
        self._db.executemany("INSERT OR REPLACE INTO met VALUES (?, ?, ?)", outcomes)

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
