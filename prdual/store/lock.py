"""Makes writers take turns.

The lock is a write lock on one node, held by an open transaction. So it works on any server, and the server frees it
when its holder's connection drops.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from prdual.errors import PrdualError
from prdual.model.progress import Progress
from prdual.store.database import Database

PATIENCE_SECONDS = 1.0
"""How long a writer waits in silence. Shorter tells the user sooner, but asks a merely slow server more often."""
POLL_SECONDS = 0.05


@contextmanager
def writers_lock(database: Database, progress: Progress) -> Iterator[None]:
    while True:
        with database.transaction("lock") as holder:
            with _explaining_the_wait(database, progress):
                exists = holder.run("schema/take_lock")[0]["locks"]
            if exists:
                _outwait_last_commit(database)
                yield
                return
        for name in ("schema/lock_constraint", "schema/create_lock"):
            with database.transaction("lock") as transaction:
                transaction.run(name)


def _open_transactions(database: Database, role: str) -> set[str]:
    return {row["id"] for row in database.read("schema/writers", role=role, database=database.connection.database)}


def _outwait_last_commit(database: Database) -> None:
    """A killed writer loses the lock at once, while the server may still be applying its last commit."""
    left = _open_transactions(database, "write")
    while left:
        time.sleep(POLL_SECONDS)
        left &= _open_transactions(database, "write")


@contextmanager
def _explaining_the_wait(database: Database, progress: Progress) -> Iterator[None]:
    taken = threading.Event()

    def watch() -> None:
        # If the server fails, the waiting thread hears of it too.
        with suppress(PrdualError):
            while not taken.wait(PATIENCE_SECONDS):
                if len(_open_transactions(database, "lock")) > 1 and not taken.is_set():
                    progress.notice("Another prdual command is writing to this workspace. Waiting for it to finish.")
                    return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        taken.set()
        watcher.join()
