"""Term vectors for the text left of, between and right of a pair, and their clusters."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_matrix, vstack

from prdual.model.arrays import Array
from prdual.patterns.keys import pattern_of
from prdual.patterns.sentence import Link
from prdual.ranking.snowball import settings

STATEMENTS_AT_ONCE = 20_000
SHOWN_WEIGHT, SHOWN_TERMS = 0.25, 5
"""Which terms of a side the pattern's name shows."""


def terms(link: Link) -> Iterator[str]:
    """A view in which each term is a pattern: its place among the two slots says which side it is on.

    Terms carry the order of the slots as all patterns do, so pairs that stand the other way round are never similar.
    """
    before = link.before[-settings.WINDOW :] if link.in_sentence else ["<topic>"]
    yield from (f"{word} #1 #2" for word in before or ["<start>"])
    yield from (f"#1 {word} #2" for word in link.between or ["<nothing>"])
    yield from (f"#1 #2 {word}" for word in link.after[: settings.WINDOW] or ["<end>"])


def sides_of(keys: Sequence[str]) -> Array:
    return np.array([0 if key[0] != "#" else 2 if key[3] == "#" else 1 for key in keys], dtype=np.int64)


def unit(vectors: csr_matrix, sides: Array) -> csr_matrix:
    """Scales each side of each line, so that the product of two lines is the weighted sum of three cosines."""
    side = sides[vectors.indices]
    part = 3 * np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr)) + side
    lengths = np.bincount(part, vectors.data**2)
    data = vectors.data * np.sqrt(np.array(settings.SIDES)[side] / lengths[part])
    return csr_matrix((data, vectors.indices, vectors.indptr), shape=vectors.shape)


def centroids(vectors: csr_matrix, sides: Array) -> csr_matrix:
    """Single-pass clustering: each vector joins the cluster that it is most similar to on average, or starts one."""
    similar = (vectors @ vectors.T).toarray()
    clusters = np.zeros(len(similar), dtype=np.int64)
    for at in range(1, len(similar)):
        means = (np.bincount(clusters[:at], similar[at, :at]) / np.bincount(clusters[:at])).round(6)
        clusters[at] = means.argmax() if means.max() >= settings.SAME_CLUSTER else len(means)
    members = csr_matrix((np.ones(len(clusters)), (clusters, np.arange(len(clusters)))))
    return unit(members @ vectors, sides)


def similarities(vectors: csr_matrix, patterns: csr_matrix) -> csr_matrix:
    """Each statement's similarity to the few patterns that it matches best."""
    parts = [csr_matrix((0, patterns.shape[0]))]
    for start in range(0, vectors.shape[0], STATEMENTS_AT_ONCE):
        similar = vectors[start : start + STATEMENTS_AT_ONCE] @ patterns.T
        similar.data = np.where(similar.data.round(4) >= settings.MATCH, similar.data.round(4), 0)
        similar.eliminate_zeros()
        similar.sort_indices()
        lines = np.repeat(np.arange(similar.shape[0]), np.diff(similar.indptr))
        order = np.lexsort((-similar.data, lines))
        similar.data[order[np.arange(len(order)) - similar.indptr[lines] >= settings.PATTERNS_PER_STATEMENT]] = 0
        similar.eliminate_zeros()
        parts.append(similar)
    return csr_matrix(vstack(parts))


def described(centroid: dict[str, float]) -> str:
    """A pattern's key, from its heaviest terms: `{,} #x {capital of is} #y {.}`."""
    heaviest = sorted(centroid, key=lambda key: (-centroid[key], key))
    shown: list[list[str]] = [[], [], []]
    for key, side in zip(heaviest, sides_of(heaviest).tolist(), strict=True):
        if centroid[key] ** 2 >= SHOWN_WEIGHT**2 * settings.SIDES[side] or not shown[side]:
            shown[side].append(key.split()[side])
    left, middle, right = ("{" + " ".join(words[:SHOWN_TERMS]) + "}" for words in shown)
    first, second = ("#y", "#x") if pattern_of(heaviest[0])[1] else ("#x", "#y")
    return f"{left} {first} {middle} {second} {right}"
