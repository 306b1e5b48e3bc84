"""Notices and progress on standard error."""

from __future__ import annotations

import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from prdual.model.progress import Progress

if TYPE_CHECKING:
    import rich.progress

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_REFRESHES_PER_SECOND = 4


def printable(text: str) -> str:
    """Spells out the characters that a terminal would obey, but for newlines and tabs."""
    return _CONTROLS.sub(lambda control: ascii(control.group())[1:-1], text)


def notice(message: str) -> None:
    """Prints plain text. While bars are shown, Rich stands in for standard error and keeps the text above them."""
    sys.stderr.write(printable(message) + "\n")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class TerminalProgress(Progress):
    """Shows a bar with the time left for each running step. Where standard error is no terminal, only notices."""

    def __init__(self) -> None:
        self._bars: rich.progress.Progress | None = None
        self._lock = threading.Lock()

    def notice(self, message: str) -> None:
        notice(message)

    @contextmanager
    def step(self, title: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
        if not sys.stderr.isatty():
            yield lambda amount: None
            return
        with self._lock:
            bars = self._bars = self._bars or _start_bars()
            task = bars.add_task(printable(title), total=total)
        try:
            yield lambda amount: bars.advance(task, amount)
        finally:
            with self._lock:
                bars.remove_task(task)
                if not bars.tasks:
                    bars.stop()
                    self._bars = None


def _start_bars() -> rich.progress.Progress:
    from rich import progress
    from rich.console import Console

    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False),
        refresh_per_second=_REFRESHES_PER_SECOND,
        redirect_stdout=False,
        transient=True,
    )
    bars.start()
    return bars
