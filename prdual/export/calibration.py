"""Fits an exported relation's weights so that it scores the workspace's own sentences as `learn` did."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from prdual.export.file import Score, Sign
from prdual.export.scoring import SIGNS, Tally, patterns_of, weights_of
from prdual.model.arrays import Array
from prdual.model.relations import Pair
from prdual.ranking.dual_plus.fitting import logistic

USUAL: Mapping[Sign, float] = {
    **{"evidence": 1.2, "approved": 2.5, "precision": 0.3, "support": -0.3, "labels": 0.6, "phrases": 0.3},
    **{"listed": 1.5, "nearness": 0.4, "main": 0.4, "plain": 1.0, "reverse": 1.0, "x_share": 0.25},
}
"""Where the weights start, and stay if the workspace has no tuple that says otherwise."""
START = Score(bias=-1.0, weights=dict(USUAL))
STIFFNESS = 1.0
"""How firmly the weights keep to the usual. More guards small graphs against chance, and fits large ones worse."""
JUDGED_WEIGHT = 0.2
"""What a seed or verdict counts against a scored tuple. Its score was set rather than earned."""
LEAK = 3.0
"""Added to a pattern's tuples, so that one with few is not taken to be precise."""
LEAST_FACTS, MOST_SHIFT = 10, 1.5
ROUNDS = 12


class Target(NamedTuple):
    score: float
    judged: bool = False


def calibrated(tally: Tally, targets: Mapping[Pair, Target], seen: Sequence[float]) -> Score:
    """`seen` is how many tuples each pattern's precision rests on."""
    pairs = sorted(tally.tuples)
    fitted = np.array([pair in targets for pair in pairs], dtype=bool)
    if not fitted.any():
        return START
    scores, judged = np.array([targets.get(pair, Target(0.0)) for pair in pairs], dtype=float).T
    own = np.array([_held_out(tally, pair, score, seen) for pair, score in zip(pairs, scores, strict=True)], float)
    counts, score = fitted * np.where(judged, JUDGED_WEIGHT, 1.0), START
    for _ in range(3):
        score = _fit(tally.with_rivals(pairs, own, score), scores, counts)
    odds = tally.with_rivals(pairs, own, score) @ weights_of(score) + score.bias
    earned = fitted & (judged == 0)
    return Score(bias=round(score.bias + _shift(odds[earned], scores[earned]), 4), weights=score.weights)


def _held_out(tally: Tally, pair: Pair, score: float, seen: Sequence[float]) -> list[float]:
    """A pair in new text has had no say in its patterns' precisions, so neither has this one."""
    patterns = tally.relation.patterns
    precisions = {
        at: max(patterns[at].precision * (seen[at] + LEAK) - score, 0.0) / (seen[at] + LEAK - 1)
        for at in patterns_of(tally.tuples[pair])
    }
    return tally.own_signs(pair, precisions)


def _fit(signs: Array, scores: Array, counts: Array) -> Score:
    """Logistic regression on the scores as soft labels, by Newton's method in bounded steps."""
    rows = np.column_stack([signs, np.ones(len(signs))])
    usual = np.append(weights_of(START), START.bias)
    stiffness = np.append(np.full(len(SIGNS), STIFFNESS), 0.02)
    weights = usual.copy()
    for _ in range(ROUNDS):
        chances = logistic(rows @ weights)
        slope = rows.T @ (counts * (scores - chances)) - stiffness * (weights - usual)
        step = np.linalg.solve((rows.T * counts * chances * (1 - chances)) @ rows + np.diag(stiffness), slope)
        weights += step / max(1.0, np.abs(step).max())
    *others, bias = weights.round(4).tolist()
    return Score(bias=bias, weights=dict(zip(SIGNS, others, strict=True)))


def _shift(odds: Array, scores: Array) -> float:
    """Fewer signs pull scores towards the middle. This has as many tuples pass one half as did in `learn`."""
    facts = int((scores >= 0.5).sum())
    if not LEAST_FACTS <= facts < len(odds):
        return 0.0
    return float(np.clip(-np.sort(odds)[::-1][facts - 1 : facts + 1].mean(), -MOST_SHIFT, MOST_SHIFT))
