"""Makes writers take turns.

The lock is a write lock on one node, held by an open transaction. So it works on any server, and the server frees it
when its holder's connection drops. The holder's other connections may outlive that one, so every write checks before
it commits that the lock is still held, and a new holder waits for the writes that are already open.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from secrets import token_hex

from prdual.errors import PrdualError, ServerError
from prdual.model.progress import Progress
from prdual.store.database import Database, Transaction
from prdual.store.failures import TransientError
from prdual.store.retries import retried

PATIENCE_SECONDS = 1.0
"""How long a writer waits in silence. Shorter tells the user sooner, but asks a merely slow server more often."""
POLL_SECONDS = 0.05


@contextmanager
def writers_lock(database: Database, progress: Progress) -> Iterator[None]:
    lock = _Lock(database, progress)
    try:
        lock.take()
        database.guard = lock
        yield
    finally:
        if database.guard is lock:
            database.guard = None
        lock.release()


class _Lock:
    """A writer signs the store before its first write. If it loses the lock, it can tell if another has written."""

    def __init__(self, database: Database, progress: Progress) -> None:
        self._database, self._progress = database, progress
        self._role = f"lock {token_hex(8)}"
        self._held = ExitStack()
        self._mutex = threading.Lock()
        self._lost = self._signed = False
        self._last_writer: str | None = None

    def take(self) -> None:
        self._last_writer = self._hold()

    def release(self) -> None:
        # A lock whose connection is gone needs no release.
        with suppress(ServerError):
            self._held.close()

    def before_write(self) -> None:
        with self._mutex:
            if self._lost:
                if self._hold() not in (self._last_writer, self._role):
                    raise ServerError(
                        "This command lost the writers' lock with its connection, and another has written since. "
                        "Nothing that was finished is lost: run the command again."
                    )
                self._lost = False
            if not self._signed:
                with self._database.transaction("write signature") as transaction:
                    transaction.run("schema/update_store", properties={"writer": self._role})
                    self.before_commit(transaction)
                self._signed = True

    def before_commit(self, transaction: Transaction) -> None:
        rows = transaction.run("schema/writers", role=self._role, database=self._database.connection.database)
        if not any(row["alive"] for row in rows):
            self._lost = True
            raise TransientError("The connection that held the writers' lock was lost. Run the command again.")

    @retried
    def _hold(self) -> str | None:
        """Waits for the lock, and gives the signature of the last writer."""
        database = self._database
        while True:
            self.release()
            holder = self._held.enter_context(database.transaction(self._role))
            with _explaining_the_wait(database, self._progress):
                if holder.run("schema/take_lock")[0]["locks"]:
                    break
            self.release()
            for name in ("schema/lock_constraint", "schema/create_lock"):
                with database.transaction("lock") as transaction:
                    transaction.run(name)
        _outwait_last_commit(database)
        return next((row["store"].get("writer") for row in database.read("schema/store")), None)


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
