"""Lets the server write while the caller prepares what comes next."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self


class Background:
    """Runs so many writes at once. None outlives the block, so none outlives the writers' lock."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._threads = ThreadPoolExecutor(at_once, thread_name_prefix="prdual-write")
        self._running: deque[Future[object]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._threads:
            if not failure:
                self.wait()

    def start(self, write: Callable[[], object]) -> None:
        """First waits for room, and raises what an earlier write raised."""
        self.wait(self._at_once - 1)
        self._running.append(self._threads.submit(write))

    def wait(self, but: int = 0) -> None:
        """Waits for all writes but the latest so many."""
        while len(self._running) > but:
            self._running.popleft().result()
