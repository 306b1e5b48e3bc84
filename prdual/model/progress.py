"""How long jobs tell their caller what they are doing. Only the command line prints."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Reports nothing. Subclass it to show progress."""

    def notice(self, message: str) -> None:
        """Something that the user should know, as plain text."""

    @contextmanager
    def step(self, title: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
        """A stretch of work. Call what it yields with each further amount done."""
        yield lambda amount: None
