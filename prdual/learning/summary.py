"""Says how far a ranking can be trusted, and which seeds deserve a second look."""

import numpy as np

from prdual.features.graph import Tuples
from prdual.learning.model import RelationModel
from prdual.model.arrays import Array
from prdual.model.relations import Pair
from prdual.scoring.defaults import defaults

FOUND_AGAIN = 0.2
"""The score at which a seed counts as found again, without its own vote for its patterns."""
FEWEST_SEEDS, LEAST_FOUND = 3, 0.4
"""With fewer seeds, or a smaller share of them found again, nothing shows that the scores mean what they should."""
CLEARLY = 2.0
"""In log odds."""
MOST_NAMED = 5


def summary(
    model: RelationModel, tuples: Tuples, names: list[Pair], scores: Array, cut: float
) -> tuple[tuple[str, ...], dict[str, float]]:
    """The notices and the figures."""
    seeds, open_ = np.flatnonzero((tuples.belief > 0) & ~tuples.judged), tuples.belief == 0
    accepted, found = scores[open_ & (scores >= cut)], int((scores[seeds] >= FOUND_AGAIN).sum())
    unread = scores[open_ & (scores < cut) & (np.nan_to_num(tuples.features["read"]) == 0)].sum()
    figures = {"seeds": len(seeds), "recovered": found, "unread": round(float(unread), 1)}
    notices = _doubtful_seeds(tuples, names, scores, seeds)
    hinted = bool({*model.extractor.hints} - {own.pattern for own in model.patterns if own.verdict is False})
    if len(seeds) < FEWEST_SEEDS and not hinted and not tuples.judged.any():
        notices.append(
            f"The documents state only {len(seeds)} of the seeds, so there is no telling how right the facts are. "
            "Give about ten, or a --hint."
        )
    elif len(seeds) >= FEWEST_SEEDS and found < LEAST_FOUND * len(seeds):
        notices.append(
            f"Only {found} of the {len(seeds)} seeds would have been found from the others, so there is no telling how "
            "right the facts are. Check that the seeds are of one relation, or say it in a --hint."
        )
    elif len(accepted):
        figures["precision"] = round(float(accepted.mean()), 3)
        low, high = (min(max(5 * round(20 * (accepted.mean() + sign * defaults().margin)), 0), 100) for sign in (-1, 1))
        more = (
            f" Perhaps {unread:,.0f} more are among the pairs that the reader did not see."
            if model.questions and unread >= 1
            else ""
        )
        notices.append(
            f"Probably {low} to {high}% of the {len(accepted):,} facts that you have not judged are right; "
            f"`prdual review` checks that.{more}"
        )
    return tuple(notices), figures


def _doubtful_seeds(tuples: Tuples, names: list[Pair], scores: Array, seeds: Array) -> list[str]:
    if not len(seeds):
        return []
    labels = tuples.features["label"]
    places = {pair: at for at, pair in enumerate(zip(tuples.x, tuples.y, strict=True))}
    typical, mostly_found = np.median(labels[seeds]), np.mean(scores[seeds] >= 2 * FOUND_AGAIN) >= 0.7
    notices = []
    for seed in seeds[np.argsort(scores[seeds], kind="stable")].tolist():
        reverse, (x, y) = places.get((tuples.y[seed], tuples.x[seed])), names[seed]
        unlike = scores[seed] < FOUND_AGAIN / 2 or labels[seed] < min(typical - CLEARLY, 0)
        if reverse is not None and labels[reverse] > max(labels[seed] + CLEARLY, typical - CLEARLY):
            notices.append(f'The seed "{x}", "{y}" seems to be the wrong way round. Check the order of its columns.')
        elif unlike and mostly_found:
            notices.append(f'The seed "{x}", "{y}" is not stated like the others. Check that it is right.')
    return notices[:MOST_NAMED]
