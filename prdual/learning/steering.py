"""Chooses what the reader reads next: by QuestP what is in doubt, and by QuestR what stands for much that is unread."""

import numpy as np

from prdual.features.graph import Contexts
from prdual.learning.inference import Scores
from prdual.learning.shortlist import Shortlist
from prdual.model.arrays import Array
from prdual.scoring.function import logistic

LEAST_WORTH = 0.004
"""Links that are worth less are not read, however large the budget."""
FURTHER = 0.3
"""What a tuple's further sentence is worth, against the one before."""


def next_links(shortlist: Shortlist, contexts: Contexts, scores: Scores, unread: Array) -> Array:
    """The links of these statements that are worth reading, best first. Those of seeds come first."""
    owner, labels = shortlist.owner, shortlist.features["label"]
    chances = logistic(scores.odds)
    doubt = chances * (1 - chances) * (scores.features["read"] == 0)
    counts = np.maximum(np.expm1(scores.features["patterns"]), 1)
    size, _, read, _, _ = scores.learned.totals.T
    # R1 shares each unread tuple's doubt among its patterns, and R2 hands back what the reader has not seen of them.
    recall = contexts.to_patterns((doubt / counts)[:, None])[:, 0]
    standing_for = contexts.to_tuples((recall / (size + 1) / (read + 1))[:, None])[:, 0]
    own = logistic(scores.odds[owner] + labels - scores.features["label"][owner])
    worth = own * (1.2 - own) + standing_for[owner] * np.sqrt(own) + (shortlist.belief[owner] > 0) * own
    order = np.lexsort((-labels, unread, owner))
    place = np.arange(len(order)) - np.searchsorted(owner[order], owner[order])
    worth[order] *= FURTHER**place
    by_link = np.zeros(shortlist.link.max() + 1)
    np.maximum.at(by_link, shortlist.link[unread], worth[unread])
    ranked = np.argsort(-by_link.round(6), kind="stable")
    return ranked[by_link[ranked] >= LEAST_WORTH]
