"""From statements to tuples: soft labels, evidence and contexts. The loop and the trainer's replay both use it."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from prdual.features.graph import NO_LABEL
from prdual.features.neighbours import with_topics_yielding
from prdual.model.arrays import Array
from prdual.scoring.function import Features, Weights, log_odds

WEAK_EVIDENCE = 2.0
"""A sentence is no evidence if its log odds trail those of its tuple's best by this much, and are below 0."""


def soft_labels(weights: Weights, features: Features, sentence: Array, ends: Sequence[Array]) -> Array:
    return with_topics_yielding(features["topic"], sentence, ends, log_odds(weights, features))


def kept_evidence(owner: Array, labels: Array) -> Array:
    best = np.maximum.reduceat(labels, np.flatnonzero(np.r_[True, np.diff(owner) != 0]))
    kept: Array = labels >= np.minimum(best[owner] - WEAK_EVIDENCE, 0)
    return kept


def best_statements(owner: Array, labels: Array, sentence: Array) -> tuple[Array, Array]:
    """Each tuple's best statement, and its best label in any other sentence."""
    order = np.lexsort((-labels, owner))
    best = order[np.r_[True, np.diff(owner[order]) != 0]]
    second = np.full(len(best), NO_LABEL)
    np.maximum.at(second, owner, np.where(sentence == sentence[best][owner], NO_LABEL, labels))
    return best, second


def tuple_features(features: Features, owner: Array, kept: Array, sentence: Array) -> dict[str, Array]:
    """Those of each tuple's best statement among the `kept`."""
    best, second = best_statements(owner, np.where(kept, features["label"], -np.inf), sentence)
    return {name: column[best] for name, column in features.items()} | {"second_label": second}


def tuple_contexts(by_statement: csr_matrix, owner: Array, kept: Array) -> csr_matrix:
    """Ones where a pattern matches any of a tuple's `kept` statements."""
    own = np.flatnonzero(kept)
    owners = csr_matrix((np.ones(len(own)), (owner[own], own)), shape=(owner.max() + 1, len(owner)))
    return ((owners @ by_statement) > 0).astype(float)
