"""Runs the long verbs one after another in the background, and tells how far they are."""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from prdual.errors import PrdualError
from prdual.model.progress import Progress

MOST_NOTICES = 200
"""For each job. A folder of images gives one for every file."""
JOBS_REMEMBERED = 30

_numbers = itertools.count(1)


class _Stop(BaseException):
    """Ends a job as Ctrl-C ends a command, which leaves the last finished ranking in force."""


@dataclass(slots=True, eq=False)
class _Step:
    title: str
    total: float | None
    done: float = 0


@dataclass(slots=True, eq=False)
class Job:
    kind: str
    title: str
    work: Callable[[], Mapping[str, Any] | None]
    relation: str | None = None
    automatic: bool = False
    """Nobody asked for it, so it gives way to a job that the user waits for, and runs again afterwards."""
    due: float = 0
    id: int = field(default_factory=lambda: next(_numbers))
    state: Literal["waiting", "running", "done", "failed", "stopped"] = "waiting"
    result: Mapping[str, Any] | None = None
    error: str = ""
    notices: list[str] = field(default_factory=list)
    steps: list[_Step] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)

    def described(self) -> dict[str, Any]:
        plain = ("id", "kind", "title", "relation", "automatic", "state", "result", "error")
        lists = {"notices": list(self.notices), "steps": [asdict(step) for step in list(self.steps)]}
        return {name: getattr(self, name) for name in plain} | lists


class Jobs(Progress):
    """As the workspace's `progress`, it files each step and notice under the running job."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: list[Job] = []
        self._running: Job | None = None
        self._finished: deque[Job] = deque(maxlen=JOBS_REMEMBERED)
        self._ending: Literal["stopped", "waiting"] | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="prdual-jobs", daemon=True)
        self._thread.start()

    def submit(self, job: Job, delay: float = 0, *, postpone: bool = False) -> Job:
        """An automatic job that is already waiting stands for this one. `postpone` starts its delay again."""
        with self._changed:
            job.due = time.monotonic() + delay
            if job.automatic and (same := self._find(job.kind, job.relation)):
                same.due = job.due if postpone else same.due
                return same
            self._waiting.append(job)
            if not job.automatic and self._running and self._running.automatic:
                self._ending = self._ending or "waiting"
            self._changed.notify()
            return job

    def withdraw(self, kind: str, relation: str) -> None:
        """Drops a waiting automatic job whose work another is about to do."""
        with self._changed:
            if job := self._find(kind, relation):
                self._waiting.remove(job)

    def stop(self, id: int) -> None:
        """The running job ends at its next step."""
        with self._changed:
            if self._running and self._running.id == id:
                self._ending = "stopped"

    def described(self) -> list[dict[str, Any]]:
        with self._changed:
            return [job.described() for job in (*self._finished, self._running, *self._waiting) if job]

    def close(self) -> None:
        """Stops the running job and waits for it."""
        with self._changed:
            self._closed, self._ending = True, "stopped"
            self._changed.notify()
        self._thread.join()
        for job in self._waiting:
            job.state = "stopped"
            job.ended.set()

    def notice(self, message: str) -> None:
        if (job := self._running) and len(job.notices) < MOST_NOTICES:
            job.notices.append(message)

    @contextmanager
    def step(self, title: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
        step, steps = _Step(title, total), job.steps if (job := self._running) else []

        def advance(amount: float) -> None:
            step.done += amount
            if self._ending and threading.current_thread() is self._thread:
                raise _Stop

        advance(0)
        steps.append(step)
        try:
            yield advance
        finally:
            steps.remove(step)

    def _find(self, kind: str, relation: str | None) -> Job | None:
        return next(
            (job for job in self._waiting if job.automatic and (job.kind, job.relation) == (kind, relation)), None
        )

    def _next(self) -> Job | None:
        with self._changed:
            while not self._closed:
                job = min(self._waiting, key=lambda job: (job.automatic, job.due), default=None)
                if job and job.due <= time.monotonic():
                    self._waiting.remove(job)
                    self._running, self._ending, job.state = job, None, "running"
                    return job
                self._changed.wait(job.due - time.monotonic() if job else None)
            return None

    def _work(self) -> None:
        while job := self._next():
            self._run(job)
            with self._changed:
                self._running = None
                if job.state == "waiting":
                    job.notices.clear()
                    self._waiting.append(job)
                    continue
                # Rankings come by the dozen, and would push out what the user still wants to read.
                self._finished = deque((old for old in self._finished if not _replaces(job, old)), JOBS_REMEMBERED)
                self._finished.append(job)
            job.ended.set()

    def _run(self, job: Job) -> None:
        try:
            job.result = job.work()
            job.state = "done"
        except _Stop:
            job.state = self._ending or "stopped"
        except Exception as error:
            job.error, job.state = describe(error), "failed"


def _replaces(job: Job, old: Job) -> bool:
    return (job.kind, job.relation) == (old.kind, old.relation)


def describe(error: Exception) -> str:
    """An error as the page shows it. One that prdual did not foresee is also logged in full."""
    if isinstance(error, PrdualError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename or 'A file could not be used'}: {error.strerror or error}."
    logging.getLogger(__name__).error("The page met a fault.", exc_info=error)
    return f"prdual met a fault ({type(error).__name__}). Your answers are kept. The terminal has the details."
