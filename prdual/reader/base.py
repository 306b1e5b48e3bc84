"""What every kind of reader can be asked."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from prdual.model.arrays import Array

WORD = re.compile(r"\s*(?:['’]s\b|\w+|\S)")
"""Cuts a passage into the words that an answer is made of, each with the space before it."""

Advance = Callable[[float], None]
"""Is told of each further number of answers."""


def unseen(amount: float) -> None:
    """An `Advance` that shows nothing."""


def cache_text(asked: tuple[str, str]) -> str:
    """A passage and its question as one text, which `split("\\0")` takes apart."""
    return "\0".join(part.replace("\0", " ") for part in asked)


class Reader(Protocol):
    """Answers many questions at once. Each is a passage with a hypothesis or a question."""

    @property
    def finds_spans(self) -> bool: ...

    @property
    def budget(self) -> int:
        """How many questions `learn` asks unless it is told otherwise."""

    @property
    def metered(self) -> bool:
        """Whether a question may cost money, so that the budget must not grow with the text."""

    def entailments(self, asked: Sequence[tuple[str, str]], advance: Advance = unseen) -> list[float]: ...

    def spans(self, asked: Sequence[tuple[str, str]], advance: Advance = unseen) -> list[Array]: ...
