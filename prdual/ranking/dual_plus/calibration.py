"""Puts a relation's log odds on the scale that all relations share, from where its held-out seeds rank.

The constants were fitted over many relations, so that a score means about the same in each.
"""

import numpy as np

from prdual.model.arrays import Array

TOP = 20
TOP_ODDS, PER_LOG_RANK, PER_GAP, WIDEST_GAP = 0.95, 0.45, 0.2, 6.0
"""The log odds that the best tuples, up to `TOP` of them, are true. They rise with the log rank of the held-out seeds,
which tells how large the relation is, and fall as the seeds trail the best tuples."""
PER_DENSITY = 2.0
"""Added where the tuples that score like seeds are mostly seeds, as in a few clean documents: the rest are true too."""
BIAS_SPREAD = 1.0
"""How far, in log odds, that guess is typically off, and so how far verdicts can easily move it."""
DENSE = (0.05, 0.2)
SEED_MARGIN, LEAST_SPREAD = 3.5, 0.9
"""Between these densities of seeds, a tuple begins to be refused when it lies this many of their spreads below them."""
AGREEMENT = (-1.5, 0.5)
"""Between these, doubt falls from 1 to 0. Unrelated pairs as seeds agree at about -1, and sound seeds at 1 to 8."""
ECHO, ECHOED_ODDS = (0.7, 0.85), 2.0
"""Between these shares of patterns that a seed has in common with its nearest, the text counts as formulaic. Then what
is worded like the seeds is true, and gets these log odds, though the seeds cannot stand out among so many facts."""
LONE_DOUBT = 0.9
"""The doubt in a single seed, which nothing can check."""
DOUBT = 3.5
"""The log odds that every tuple loses under full doubt."""
CUT, LOWEST_CUT, LEAST_PRECISION = 0.5, 0.25, 0.6
ENOUGH_VERDICTS = 30
"""With so many, the scores are trusted to tell where F1 is best. With fewer, the cut moves only part of the way."""


def _ranks(odds: Array, held_out: Array) -> Array:
    return len(odds) - np.searchsorted(np.sort(odds), held_out - 1e-6)


def _density(ranks: Array) -> float:
    """The share of seeds among the tuples that score as well as most seeds do."""
    return min(0.8 * len(ranks) / float(np.quantile(ranks, 0.8)), 1.0)


def doubt_of(odds: Array, evidence: Array, believed: Array, candidates: int) -> float:
    """From 0 to 1, how little the seeds predict each other: by their rank, and by the log evidence that they share."""
    if len(believed) < 2:
        return LONE_DOUBT
    lift = np.log(candidates / _ranks(odds, odds[believed])).mean()
    return float(np.interp(lift + 2 * evidence[believed].mean(), AGREEMENT, (1, 0)))


def formulaic(echo: float) -> float:
    return float(np.interp(echo, ECHO, (0, 1)))


def bias_of(odds: Array, seeds: Array, asked: Array, answers: Array, doubt: float, echo: float) -> float:
    """A guess from the seeds, corrected by the answers about the tuples that were asked."""
    ordered = np.sort(odds)
    held_out = odds[seeds] if len(seeds) else ordered[-3 * TOP :]
    ranks = _ranks(odds, held_out)
    top = ordered[-int(np.clip(np.median(ranks), 1, TOP)) :].mean()
    trust = PER_LOG_RANK * np.log(ranks).mean() + PER_DENSITY * _density(ranks) * bool(len(seeds))
    guess = TOP_ODDS + trust - PER_GAP * min(top - held_out.mean(), WIDEST_GAP) - DOUBT * doubt - top
    guess += formulaic(echo) * max(ECHOED_ODDS - np.quantile(held_out, 0.2) - guess, 0)
    shifts = np.linspace(-8, 8, 65)
    signed = (odds[asked] + guess + shifts[:, None]) * np.where(answers, 1, -1)
    likelihood = -(shifts**2) / (2 * (BIAS_SPREAD + doubt) ** 2) - np.logaddexp(0, -signed).sum(axis=1)
    posterior = np.exp(likelihood - likelihood.max())
    return float(guess + posterior @ shifts / posterior.sum())


def sharpening(odds: Array, seeds: Array) -> tuple[float, float]:
    """A factor on the log odds, and the point that it leaves in place. Seeds that all score alike set a narrow bar."""
    if len(seeds) < 2:
        return 1.0, 0.0
    centre = float(np.median(odds[seeds]))
    spread = np.hypot(1.5 * np.median(np.abs(odds[seeds] - centre)), LEAST_SPREAD / np.sqrt(len(seeds)))
    factor = max(centre / (SEED_MARGIN * spread), 1.0)
    return float(np.interp(_density(_ranks(odds, odds[seeds])), DENSE, (1.0, factor))), centre


def cut_of(scores: Array, verdicts: int) -> float:
    """Verdicts lower the cut towards the best expected F1 of the unjudged tuples, while most of those stay true."""
    if not len(scores):
        return CUT
    ordered = np.sort(scores)[::-1].round(6)
    true, accepted = np.cumsum(ordered), np.arange(1, len(ordered) + 1)
    best = np.argmax(true / (accepted + true[-1]) * (true >= LEAST_PRECISION * accepted))
    lowest = np.clip(ordered[best], LOWEST_CUT, CUT) if ordered[0] >= LEAST_PRECISION else CUT
    return float(np.floor(100 * np.interp(verdicts, (0, ENOUGH_VERDICTS), (CUT, lowest)) + 1e-6) / 100)
