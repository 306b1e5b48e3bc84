"""Features that compare a statement's soft label with those of the other statements in its sentence."""

from collections.abc import Sequence

import numpy as np

from prdual.model.arrays import Array

MEANINGS = {
    "link_rivals": "a likelier reading of the same two places: the other direction, or a longer or shorter span",
    "worse_mention_rivals": "a likelier partner for one of its names in the same sentence",
    "better_mention_rivals": "a likelier partner for each of its names in the same sentence",
    "sentence_rivals": "a likelier pair in the same sentence",
}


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
