"""Fits the score's weights and bias to one relation, from its held-out seeds and the user's verdicts."""

from dataclasses import dataclass

import numpy as np

from prdual.model.arrays import Array
from prdual.ranking.dual_plus.calibration import bias_of, doubt_of, formulaic, sharpening

STIFFNESS = 45.0
"""How firmly the weights keep to their defaults: about as firmly as this many seeds would move them."""
STRAY = 0.1
"""The share of seeds that are expected to be wrong, or stated in a way of their own."""

SEED, YES, NO = 1, 2, -2


def logistic(odds: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(odds / 2)
    return chances


@dataclass(frozen=True, slots=True)
class Fit:
    weights: Array
    bias: float
    scores: Array
    """Each tuple's, as if the user had said nothing of it."""
    doubt: float
    """From 0 to 1, how little the seeds predict each other."""


def fit(signs: Array, beliefs: Array, defaults: Array, candidates: int, echo: float = 0.0) -> Fit:
    """`beliefs` is `SEED`, `YES`, `NO` or 0 for each row of signs, of which the first is the evidence.
    `candidates` counts unstored tuples too, and `echo` is how alike the seeds are worded.

    Seeds are taken for a random draw from the true tuples. Verdicts were asked for by score, so they are plain labels.
    """
    centre, scale = signs.mean(axis=0), signs.std(axis=0) + 0.1
    standard, usual = (signs - centre) / scale, defaults * scale
    seeds, asked = np.flatnonzero(beliefs == SEED), np.flatnonzero(np.abs(beliefs) == YES)
    answers = beliefs[asked] == YES
    doubt = (1 - formulaic(echo)) * doubt_of(standard @ usual, signs[:, 0], np.flatnonzero(beliefs > 0), candidates)
    weights = usual.copy()
    for _ in range(4):
        odds = standard @ weights
        chances = logistic(odds + bias_of(odds, seeds, asked, answers, 0.0, echo))
        slope, curvature = _seed_terms(standard, chances, seeds)
        if len(asked):
            rows = standard[asked] - standard[asked].mean(axis=0)
            slope += rows.T @ (answers - chances[asked])
            curvature += (rows.T * (chances[asked] * (1 - chances[asked]))) @ rows
        weights += np.linalg.solve(curvature + STIFFNESS * np.eye(len(usual)), slope - STIFFNESS * (weights - usual))
    odds = standard @ weights
    bias = bias_of(odds, seeds, asked, answers, doubt, echo)
    factor, fixed = sharpening(odds + bias, seeds)
    weights, bias = (factor * weights / scale).round(6), factor * (bias - fixed) + fixed
    bias = round(float(bias - centre @ weights), 6)
    return Fit(weights, bias, logistic(signs @ weights + bias), doubt)


def _seed_terms(signs: Array, chances: Array, seeds: Array) -> tuple[Array, Array]:
    """The slope and curvature of the log likelihood that just these tuples were drawn as seeds."""
    share = chances / max(chances.sum(), 1e-300)
    drawn = (1 - STRAY) * share[seeds]
    sound = drawn / (drawn + STRAY / len(chances))
    slopes = (1 - chances)[:, None] * signs
    slopes -= share @ slopes
    return sound @ slopes[seeds], sound.sum() * (slopes.T * share) @ slopes
