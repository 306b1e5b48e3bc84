"""Scores a ranking against a task's true pairs. A repeat of a fact counts neither way."""

import numpy as np

from training.tasks import FALSE


def measures(scores: np.ndarray, truths: np.ndarray, findable: int, cut: float) -> dict[str, float]:
    order = np.argsort(-scores, kind="stable")
    scores, truths = scores[order], truths[order]
    first = np.zeros(len(truths), dtype=bool)
    first[np.unique(truths, return_index=True)[1]] = True
    counted = (truths == FALSE) | (first & (truths >= 0))
    scores, right = scores[counted], np.r_[0, np.cumsum(truths[counted] >= 0)]
    f1, accepted = 2 * right / (np.arange(len(right)) + findable), int((scores >= cut).sum())
    return {
        "best_f1": f1.max(),
        "accepted_f1": f1[accepted],
        "precision": right[accepted] / max(accepted, 1),
        "reach": right[-1] / findable,
    }
