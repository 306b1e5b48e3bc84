"""Reads what a span model's logits say about a stretch of its passage."""

from typing import NamedTuple

import numpy as np

from prdual.model.arrays import Array
from prdual.reader.base import WORD

Span = tuple[int, int]
LONGEST_ANSWER = 30
"""In words and signs."""
_TINY = 1e-12


class Support(NamedTuple):
    """For one stretch of the passage. All are logarithms."""

    exact: float
    """The chance that the answer is just this stretch."""
    overlap: float
    """The odds that the answer overlaps it, against another answer and none."""
    best: float
    """The chance that the answer overlaps it, if there is one."""


class SpanAnswer:
    def __init__(self, passage: str, logits: Array) -> None:
        self.passage = passage
        words = list(WORD.finditer(passage))
        self._ends = np.array([word.end() for word in words])
        self._starts = self._ends - [len(word[0].lstrip()) for word in words]
        scores = np.exp(np.clip(logits, -30, 30))
        both = np.triu(np.outer(scores[1:, 0], scores[1:, 1]))
        both -= np.triu(both, LONGEST_ANSWER)
        total = both.sum() + scores[0].prod()
        self._chances, self._none = both / total, float(scores[0].prod() / total)

    def support(self, span: Span) -> Support:
        first = min(int(np.searchsorted(self._ends, span[0], side="right")), len(self._ends) - 1)
        last = max(int(np.searchsorted(self._starts, span[1])) - 1, first)
        overlap, exact = float(self._chances[: last + 1, first:].sum()) + _TINY, self._chances[first, last] + _TINY
        odds = overlap / (max(1 - overlap, 0) + 1e-5)
        return Support(*np.log([exact, odds, overlap / (self._chances.sum() + _TINY)]).tolist())

    @property
    def best(self) -> Span:
        first, last = np.unravel_index(self._chances.argmax(), self._chances.shape)
        return int(self._starts[first]), int(self._ends[last])

    @property
    def answered(self) -> float:
        """The chance that the passage answers the question."""
        return 1 - self._none

    @property
    def text(self) -> str:
        return self.passage[slice(*self.best)] if self.answered >= 0.5 else "no answer"
