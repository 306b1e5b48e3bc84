"""Moves the cut once verdicts have checked the scores."""

import numpy as np

from prdual.model.arrays import Array

ENOUGH_VERDICTS = 30
"""With so many, the scores are trusted to tell where F1 is best. With fewer, the cut moves only part of the way."""
LOWEST_CUT, LEAST_PRECISION = 0.2, 0.4


def cut_after_verdicts(default: float, unjudged: Array, verdicts: int) -> float:
    """It falls towards the best expected F1 of the unjudged tuples, and never rises: noes have lowered their scores."""
    if not len(unjudged) or not verdicts:
        return default
    ordered = np.sort(unjudged)[::-1].round(6)
    true, accepted = np.cumsum(ordered), np.arange(1, len(ordered) + 1)
    best = ordered[np.argmax(true / (accepted + true[-1]) * (true >= LEAST_PRECISION * accepted))]
    lowest = min(max(best, LOWEST_CUT), default) if ordered[0] >= LEAST_PRECISION else default
    return float(np.floor(100 * np.interp(verdicts, (0, ENOUGH_VERDICTS), (default, lowest)) + 1e-6) / 100)
