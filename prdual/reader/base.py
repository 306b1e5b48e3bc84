"""What every kind of reader can be asked."""

import re
from collections.abc import Sequence
from typing import Protocol

from prdual.model.arrays import Array

WORD = re.compile(r"\s*(?:['’]s\b|\w+|\S)")
"""Cuts a passage into the words that an answer is made of, each with the space before it."""


class Judge(Protocol):
    def entailment(self, passage: str, hypothesis: str) -> float:
        """The log odds that the passage says what the hypothesis says."""


class SpanFinder(Protocol):
    def spans(self, passage: str, question: str) -> Array:
        """The logits that the answer starts and ends at each `WORD`, in two columns. Row 0 is for no answer."""


class Reader(Protocol):
    """Answers many questions at once. Each is a passage with a hypothesis or a question."""

    @property
    def finds_spans(self) -> bool: ...

    @property
    def budget(self) -> int:
        """How many questions `learn` asks unless it is told otherwise."""

    def entailments(self, asked: Sequence[tuple[str, str]]) -> list[float]: ...

    def spans(self, asked: Sequence[tuple[str, str]]) -> list[Array]: ...
