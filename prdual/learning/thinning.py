"""Drops the weakest candidates of a long reading, so that memory goes with the facts rather than with the text."""

import numpy as np

from prdual.candidates.pairs import MentionPairs
from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.learning.screening import Screened

KEPT_ROWS = 100_000
"""Pairs of mentions that always stay. Patterns seem a little more precise without the others, which they also match."""
KEPT_PER_LIKELY = 3


class Thinner:
    def __init__(self, plan: Plan, reading: MentionPairs) -> None:
        self._plan, self._reading, self._kept = plan, reading, KEPT_ROWS

    def guess(self) -> tuple[Candidates, Screened | None]:
        relation = self._plan.relation
        candidates = Candidates(self._reading, self._plan.renames(), relation.symmetric, merge=False)
        return candidates, Screened.learned(self._plan, candidates)

    @property
    def due(self) -> bool:
        """Waiting for as many rows again keeps the cost of all the guesses in proportion to the reading."""
        return len(self._reading.rows) > 2 * self._kept

    def pause(self) -> None:
        if self.due:
            self.thin(*self.guess())

    def thin(self, candidates: Candidates, guess: Screened | None) -> None:
        """The candidates are of no use afterwards."""
        if guess is None or not self.due:
            return
        odds = guess.odds.copy()
        odds[guess.seeds] = odds[guess.judged.rejected] = np.inf
        order = np.argsort(-odds, kind="stable")
        fitting = np.searchsorted(np.cumsum(np.diff(candidates.bounds)[order]), KEPT_ROWS)
        tuples = order[: max(int(fitting), KEPT_PER_LIKELY * int((odds > 0).sum()))]
        self._reading.keep(np.unique(candidates.rows[candidates.statements(tuples)]))
        self._kept = max(len(self._reading.rows), KEPT_ROWS)
