"""Scores the tuples of a graph, whether it is in Neo4j or in memory."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from prdual.features import graph, verdicts
from prdual.features.graph import Contexts, Patterns, Tuples
from prdual.model.arrays import Array
from prdual.model.relations import RankOptions
from prdual.scoring.function import Weights, log_odds, logistic

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix


class MatrixContexts:
    """The passes `p1_sums` and `p2_sums`, for a graph that is not in Neo4j: while it is learned, and in `apply`."""

    def __init__(self, matrix: "csr_matrix") -> None:
        self.matrix = matrix

    def to_patterns(self, by_tuple: Array) -> Array:
        return np.asarray(self.matrix.T @ by_tuple, dtype=float)

    def to_tuples(self, by_pattern: Array) -> Array:
        return np.asarray(self.matrix @ by_pattern, dtype=float)


@dataclass(frozen=True)
class Learned:
    """What a whole graph teaches, and all that it takes to score further tuples."""

    totals: Array
    figures: Mapping[str, float]
    weights: Weights
    leak: float
    by_pattern: Array
    by_name: Array
    """The verdicts' residuals."""


@dataclass(frozen=True)
class Scores:
    odds: Array
    """Each tuple's, as if the user had said nothing of it."""
    features: dict[str, Array]
    learned: Learned


def infer(contexts: Contexts, tuples: Tuples, patterns: Patterns, weights: Weights, options: RankOptions) -> Scores:
    """Each round runs QuestP from the last one's scores. The first starts from the soft labels."""
    odds, leak = tuples.features["label"], graph.LEAK if options.leak is None else options.leak
    unjudged = np.zeros(len(patterns.hint)), np.zeros((2, int(max(tuples.x.max(), tuples.y.max())) + 1))
    for _ in range(options.rounds or 1):
        own = graph.votes(tuples, odds)
        totals, figures = graph.pattern_totals(contexts, patterns, own), graph.relation_figures(tuples, own[:, 1])
        scores = score(contexts, tuples, patterns, Learned(totals, figures, weights, leak, *unjudged), own)
        odds = scores.odds
    if not tuples.judged.any():
        return scores
    weights = verdicts.refitted(weights, scores.features, tuples)
    residuals = verdicts.residuals(contexts, tuples, log_odds(weights, scores.features), totals[:, 0])
    features = scores.features | verdicts.verdict_features(contexts, tuples, *residuals)
    return Scores(log_odds(weights, features), features, Learned(totals, figures, weights, leak, *residuals))


def score(contexts: Contexts, tuples: Tuples, patterns: Patterns, learned: Learned, own: Array) -> Scores:
    """`own` is what each tuple has added to the totals."""
    odds = tuples.features["label"]
    labels = np.where(own[:, 0] > 0, own[:, 1], graph.believed(tuples, logistic(odds)))
    features = {
        **tuples.features,
        **graph.pattern_features(contexts, patterns, learned.totals, own, learned.leak),
        **graph.rival_features(tuples, labels, odds, learned.figures),
        **verdicts.verdict_features(contexts, tuples, learned.by_pattern, learned.by_name),
    }
    return Scores(log_odds(learned.weights, features), features, learned)
