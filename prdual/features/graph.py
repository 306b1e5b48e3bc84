"""Features from the graph: QuestP carries the soft labels to the patterns, and on to the other tuples that they match.

A tuple's own label is taken out of its patterns' totals first, so that nothing vouches for itself.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from prdual.model.arrays import Array
from prdual.scoring.function import logistic, logit

MEANINGS = {
    "label": "what its best sentence says by itself",
    "second_label": "what its second best sentence says",
    "precision": "the precision of its best patterns, by QuestP",
    "mean_precision": "the mean precision of its patterns, by QuestP",
    "read_precision": "what the reader said of other tuples with its patterns",
    "read_surprise": "whether the reader liked other tuples with its patterns more than expected",
    "patterns_read": "how much the reader has seen of its patterns",
    "patterns": "the number of its patterns",
    "rivals": "likelier facts with one of its names",
    "subject_rivals": "likelier facts with its subject, where subjects have one object each",
    "reverse": "the same pair the other way round",
    "worse_shared_name": "other likely facts with its names: the less common one",
    "better_shared_name": "other likely facts with its names: the commoner one",
    "shared_object": "other likely facts with its object, where objects are shared",
    "relation_size": "how many likely facts the relation has",
    "approved": "a pattern that you approved",
    "hinted": "a hint that matches it",
    "hinted_unread": "your hint's own words, where the reader has not checked them",
    "banned": "a pattern that you banned",
}
NO_LABEL = -8.0
"""The second best label of a tuple with one sentence."""
TOTALS = ("tuples", "labels", "read", "read_labels", "surprise")
"""What P1 sums over a pattern's tuples."""
LEAK = 2.0
"""Added to a pattern's tuples, so that one with few is not taken to be precise."""


class Contexts(Protocol):
    """The sums of rules P1 and P2, which count each context once. Each takes and gives a row for each node."""

    def to_patterns(self, by_tuple: Array) -> Array: ...

    def to_tuples(self, by_pattern: Array) -> Array: ...


@dataclass(frozen=True)
class Tuples:
    """Columns, with a row for each tuple. A symmetric relation numbers the names of both slots together."""

    x: Array
    y: Array
    symmetric: bool
    features: Mapping[str, Array]
    """Those of its best statement, with `label`, `second_label`, `unread_label` and `weight`."""
    belief: Array
    """1 for a seed or a yes, -1 for a no, and otherwise 0."""
    judged: Array
    """Whether that is a verdict."""


@dataclass(frozen=True)
class Patterns:
    beyond: Array
    """The `tuples` and `labels` of the candidates that match and are not in the graph."""
    verdict: Array
    hint: Array


def votes(tuples: Tuples, odds: Array) -> Array:
    """What each tuple adds to its patterns' `TOTALS`. The user's word counts as a sure answer of the reader."""
    labels = believed(tuples, logistic(odds))
    read = np.maximum(np.nan_to_num(tuples.features["read"]), tuples.belief != 0)
    surprise = np.where(tuples.belief != 0, 0, labels - logistic(tuples.features["unread_label"]))
    return np.column_stack(
        [np.maximum(tuples.features["weight"], labels), labels, read, read * labels, read * surprise]
    )


def believed(tuples: Tuples, chances: Array) -> Array:
    return np.where(tuples.belief == 0, chances, tuples.belief > 0)


def pattern_totals(contexts: Contexts, patterns: Patterns, own: Array) -> Array:
    totals = contexts.to_patterns(own)
    totals[:, :2] += patterns.beyond
    return totals.round(4)


def pattern_features(
    contexts: Contexts, patterns: Patterns, totals: Array, own: Array, leak: float
) -> dict[str, Array]:
    size, labels, read, read_labels, surprise = totals.T
    allowed = patterns.verdict >= 0
    inverse, narrow = allowed / (size + leak + 1e-6), allowed / np.log(size + 3)
    # A cube leans to the precise patterns. Expanded, it is a sum from which the tuple's own label can be taken.
    columns = [inverse**3 * labels**power for power in (3, 2, 1, 0)] + [inverse * labels, inverse, narrow, allowed]
    for others in (np.maximum(read, 0), np.maximum(read - 1, 0)):
        columns += [narrow / (others + LEAK) * values for values in (read_labels, surprise, 1, others)]
    precise = (labels + 0.01) / (size + LEAK)
    columns += [patterns.verdict > 0, patterns.hint & allowed, ~allowed * precise**3, precise**3]
    sums = contexts.to_tuples(np.column_stack(columns).astype(float)).T
    _, label, is_read, read_label, own_surprise = own.T
    cubes = sums[0] - 3 * sums[1] * label + 3 * sums[2] * label**2 - sums[3] * label**3
    by_reader = np.where(is_read > 0, sums[12:16], sums[8:12])
    spread = sums[6] + 0.5
    return {
        "precision": np.log(np.maximum(cubes, 0) + 1e-4),
        "mean_precision": np.log(np.maximum(sums[4] - sums[5] * label, 0) / (sums[7] + 1) + 0.003),
        "read_precision": np.log(
            (np.maximum(by_reader[0] - by_reader[2] * read_label, 0) + 0.05) / (by_reader[3] + 0.5)
        ),
        "read_surprise": 10 * (by_reader[1] - by_reader[2] * own_surprise) / spread,
        "patterns_read": by_reader[3] / spread,
        "patterns": np.log1p(sums[7]),
        "approved": np.minimum(sums[16], 1),
        "hinted": np.minimum(sums[17], 1),
        "hinted_unread": np.minimum(sums[17], 1) * (is_read == 0),
        "banned": np.sqrt(sums[18] / (sums[19] + 1e-12)),
    }


def relation_figures(tuples: Tuples, labels: Array) -> dict[str, float]:
    """These need the whole corpus, so an exported relation keeps them.

    A slot's `single` is near 1 where each of its names has one likely partner, as a person has one birthplace.
    """
    figures = {"size": float(np.log1p((labels**2).sum()))}
    for slot, (best, total) in zip("xy", _by_name(tuples, labels**2), strict=True):
        figures[f"single_{slot}"] = float((labels**2 * best / (total + 1e-9)).sum() / ((labels**2).sum() + 1e-9))
    return {name: round(value, 4) for name, value in figures.items()}


def rival_features(tuples: Tuples, labels: Array, own_odds: Array, figures: Mapping[str, float]) -> dict[str, Array]:
    single, odds = (figures["single_x"], figures["single_y"]), np.clip(own_odds, -7, 4)
    by_name = _by_name(tuples, labels)
    beaten = [np.sqrt(np.maximum(np.minimum(logit(best), 4) - odds, 0) * best * (best > labels)) for best, _ in by_name]
    shared = [np.log1p(np.maximum(total - labels, 0)) for _, total in by_name]
    width = int(max(tuples.x.max(), tuples.y.max())) + 1
    by_pair = dict(zip((tuples.x * width + tuples.y).tolist(), labels.tolist(), strict=True))
    reverse = np.array([by_pair.get(code, 0.0) for code in (tuples.y * width + tuples.x).tolist()])
    return {
        "rivals": -beaten[0] - beaten[1],
        "subject_rivals": -sum(own * share**3 for own, share in zip(beaten, single, strict=True)),
        "reverse": -np.clip(logit(reverse) - odds + 1, 0, 4) * (not tuples.symmetric),
        "worse_shared_name": np.minimum(*shared),
        "better_shared_name": np.maximum(*shared),
        "shared_object": sum(own * (0.7 - share) for own, share in zip(shared, single, strict=True)),
        "relation_size": np.full(len(labels), figures["size"]),
    }


def _by_name(tuples: Tuples, values: Array) -> list[tuple[Array, Array]]:
    """For each slot, the highest value and the sum among the tuples with the same name."""
    found, size = [], int(max(tuples.x.max(), tuples.y.max())) + 1
    for names in (tuples.x, tuples.y):
        among, own = (np.r_[tuples.x, tuples.y], np.r_[values, values]) if tuples.symmetric else (names, values)
        best = np.zeros(size)
        np.maximum.at(best, among, own)
        found.append((best[names], np.bincount(among, own, size)[names]))
    return found
