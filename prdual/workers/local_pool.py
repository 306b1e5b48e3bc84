"""Worker processes on this machine.

`multiprocessing` would run the user's script again in each worker, and its workers share one pipe, which hangs if one
of them is killed while writing. loky's workers outlive a parent that is killed, and when one of them dies, all the
others are ended too and must load their models again. So each worker here is a subprocess with pipes of its own.
"""

import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from prdual.settings import collect_garbage_seldom
from prdual.workers.pool import ATTEMPTS, ONE_THREAD, Pool, perform, workers_died

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from prdual.workers.local_pool import serve; serve()"
# Each pipeful waits its turn for the parent's interpreter lock, so larger pipes leave workers idle less.
PIPE_BYTES = 1 << 18


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=PIPE_BYTES,
            env={**os.environ, **ONE_THREAD},
            # Ctrl-C goes to the parent alone, which ends the workers quietly.
            start_new_session=True,
        )

    def perform(self, call: bytes) -> bytes | None:
        """None if the worker died."""
        assert self._process.stdin and self._process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            pickle.dump(call, self._process.stdin)
            self._process.stdin.flush()
            return bytes(pickle.load(self._process.stdout))
        return None

    def kill(self) -> None:
        self._process.kill()

    def discard(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


class LocalPool(Pool):
    def __init__(self, size: int) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="prdual-worker")
        self._own = threading.local()
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def _send(self, call: bytes) -> Future[bytes]:
        return self._threads.submit(self._perform, call)

    def _perform(self, call: bytes) -> bytes:
        """Each thread has one worker, so a small job starts only as many as it needs."""
        for _ in range(ATTEMPTS):
            with self._lock:
                if self._closed:
                    break
                if getattr(self._own, "worker", None) is None:
                    self._own.worker = _Worker()
                    self._workers.append(self._own.worker)
            worker: _Worker = self._own.worker
            if (outcome := worker.perform(call)) is not None:
                return outcome
            worker.discard()
            self._own.worker = None
        raise workers_died()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.discard()


def serve() -> None:
    """A worker's main function."""
    collect_garbage_seldom()
    with suppress(BrokenPipeError), os.fdopen(os.dup(1), "wb") as results:
        # What a library prints must not get among the results.
        os.dup2(2 if sys.stderr else os.open(os.devnull, os.O_WRONLY), 1)
        calls: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_receive, args=(calls,), daemon=True).start()
        while True:
            pickle.dump(perform(calls.get()), results)
            results.flush()
    os._exit(0)


def _receive(calls: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and then the worker ends too, even in the middle of a task."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
