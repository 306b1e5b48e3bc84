"""Spreads reading over the machine's cores, or over a Ray cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from prdual import machine
from prdual.settings import positive_setting

if TYPE_CHECKING:
    from prdual.workers.pool import Pool

Task = TypeVar("Task")
Result = TypeVar("Result")

# More tasks in flight keep the workers busy while the caller writes or waits for a slow one, and hold more memory.
TASKS_PER_WORKER = 4
# With its models loaded. The server and the calling process need the rest of the memory.
MEGABYTES_PER_WORKER = 700
SHARE_OF_MEMORY = 0.5


class Workers:
    """Starts nothing until there is work. Functions, tasks and results travel by `pickle`."""

    def __init__(self, ray: str | None = None) -> None:
        self._ray = ray
        self._pool: Pool | None = None

    @property
    def remote(self) -> bool:
        """Whether tasks may run on other machines, which cannot see the workspace."""
        return bool(self._ray)

    @property
    def count(self) -> int:
        """How many tasks run at once."""
        if self._ray:
            return self._started().size
        fitting = int(machine.memory_megabytes() * SHARE_OF_MEMORY) // MEGABYTES_PER_WORKER
        return positive_setting("PRDUAL_WORKERS", max(min(machine.cores(), fitting), 1))

    def warm(self, function: Callable[..., object], *arguments: Any) -> None:
        """Starts the workers on the function, such as loading a model, without waiting. What it raises is dropped."""
        if self._ray or self.count > 1:
            for _ in range(self.count):
                self._started().submit(partial(_discarding, function, *arguments))

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """The function's results in the order of the tasks, of which only a few are held at a time.

        A task whose worker dies runs again, so it must be safe to repeat.
        """
        rest = iter(tasks)
        first = list(islice(rest, 2))
        # Workers that are up have their models loaded, so then even a single task is quicker there.
        if self._pool is None and not self._ray and (len(first) < 2 or self.count == 1):
            yield from map(function, chain(first, rest))
        elif first:
            yield from self._spread(function, chain(first, rest))

    def start(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Like `map`, but workers that are up get all the tasks now, and run them while the caller does other work."""
        if (pool := self._pool) is None:
            return self.map(function, list(tasks))
        return map(pool.result, [pool.submit(partial(function, task)) for task in tasks])

    def close(self) -> None:
        """Ends the workers. Further work starts new ones."""
        if self._pool is not None:
            self._pool.close()
            self._pool = None

    def _spread(self, function: Callable[[Task], Result], tasks: Iterator[Task]) -> Iterator[Result]:
        pool = self._started()
        most = pool.size * TASKS_PER_WORKER
        pending: deque[Future[Any]] = deque()
        try:
            for task in tasks:
                pending.append(pool.submit(partial(function, task)))
                if len(pending) >= most:
                    yield pool.result(pending.popleft())
            while pending:
                yield pool.result(pending.popleft())
        finally:
            for future in pending:
                future.cancel()

    def _started(self) -> "Pool":
        if self._pool is None:
            from prdual.workers.local_pool import LocalPool
            from prdual.workers.ray_pool import RayPool

            self._pool = RayPool(self._ray) if self._ray else LocalPool(self.count)
        return self._pool


def _discarding(function: Callable[..., object], *arguments: Any) -> None:
    function(*arguments)
