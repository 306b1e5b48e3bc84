"""Keeps parses and vectors on disk under a hash of their text. Deleting the file changes no result."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from hashlib import blake2b
from itertools import islice
from pathlib import Path

from prdual.errors import PrdualError

_KEYS_PER_QUERY = 500
_WAIT_SECONDS = 120


def cached(file: Path | None, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]) -> list[bytes]:
    """What `compute` gives for each text, computing only what the file lacks. Workers share the file."""
    if file is None or not texts:
        return compute(list(texts))
    keys = [blake2b(text.encode(), digest_size=16).digest() for text in texts]
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(file, timeout=_WAIT_SECONDS)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)")
            store.execute("PRAGMA synchronous = OFF")
            known: dict[bytes, bytes] = {}
            rest = iter(keys)
            while some := list(islice(rest, _KEYS_PER_QUERY)):
                known.update(store.execute(f"SELECT * FROM entries WHERE key IN ({','.join('?' * len(some))})", some))
            if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
                fresh = dict(zip(missing, compute(list(missing.values())), strict=True))
                with store:
                    store.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?)", fresh.items())
                known |= fresh
    except sqlite3.Error as error:
        raise PrdualError(
            f"The cache {file} cannot be used: {error}. Free some disk space or delete it, and run the command again."
        ) from error
    return [known[key] for key in keys]
