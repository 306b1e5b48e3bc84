"""Features that compare a statement's soft label with those of the other statements in its sentence."""

from collections.abc import Sequence

import numpy as np

from prdual.model.arrays import Array
from prdual.scoring.function import logistic

MEANINGS = {
    "link_rivals": "a likelier reading of the same two places: the other direction, or a longer or shorter span",
    "worse_mention_rivals": "a likelier partner for one of its names in the same sentence",
    "better_mention_rivals": "a likelier partner for each of its names in the same sentence",
    "sentence_rivals": "a likelier pair in the same sentence",
}
TOPIC_YIELDS = 4.0
"""The log odds that a topic loses to a name in the sentence that surely fills its slot."""


def with_topics_yielding(topic: Array, sentence: Array, ends: Sequence[Array], odds: Array) -> Array:
    """A topic stands in for a name that the sentence lacks, so "Corvane's chief, Lindgren" is not the topic's chief."""
    named, rival = topic == 0, np.full(len(odds), -np.inf)
    for own in ends:
        mention = np.unique((sentence.astype(np.int64) << 32) + own, return_inverse=True)[1]
        best = np.full(len(odds), -np.inf)
        np.maximum.at(best, mention[named], odds[named])
        rival = np.maximum(rival, best[mention])
    return np.where(named, odds, odds - TOPIC_YIELDS * logistic(rival) ** 2).round(5)


def neighbour_features(link: Array, sentence: Array, ends: Sequence[Array], odds: Array) -> dict[str, Array]:
    """`ends` has, for each slot, where each statement's name ends."""
    mentions = [_lead((sentence.astype(np.int64) << 32) + own, odds) for own in ends]
    return {
        "link_rivals": _lead(link, odds),
        "worse_mention_rivals": np.minimum(*mentions),
        "better_mention_rivals": np.maximum(*mentions),
        "sentence_rivals": _lead(sentence, odds),
    }


def _lead(groups: Array, odds: Array) -> Array:
    """How far each is ahead of the best other one in its group, or behind it."""
    order = np.lexsort((-odds, groups))
    opens = np.r_[True, np.diff(groups[order]) != 0]
    first = np.maximum.accumulate(np.where(opens, np.arange(len(order)), 0))
    following = np.where(np.r_[~opens[1:], False], np.roll(odds[order], -1), -np.inf)
    leads = np.empty(len(order))
    leads[order] = odds[order] - np.where(opens, following, odds[order][first])
    return np.clip(leads, -4, 2)
