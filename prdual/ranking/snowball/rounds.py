"""Grows Snowball's patterns in rounds of promotion. These confidences only choose; scores come from Cypher."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from prdual.model.arrays import Array
from prdual.ranking.classic.pool import Pool
from prdual.ranking.snowball import settings
from prdual.ranking.snowball.vectors import centroids, sides_of, similarities, unit

MOST_CLUSTERED, CLUSTERED_PER_TUPLE = 2_000, 30
"""The statements that are clustered. The work grows with the square of their number."""


@dataclass(frozen=True, slots=True)
class Grown:
    terms: list[str]
    patterns: csr_matrix
    """Each pattern's weight for each term."""
    similar: csr_matrix
    """Each statement's similarity to the patterns that match it."""
    confidence: Array
    """Each tuple's."""
    contested: Array
    """True for the tuples that count for or against a pattern."""


def term_vectors(pool: Pool) -> tuple[list[str], csr_matrix]:
    codes = pool.codes()
    terms = pool.candidates.reading.matches.keys(codes)
    return terms, unit(pool.matches(codes), sides_of(terms))


def grow(pool: Pool, rounds: int = settings.ROUNDS) -> Grown:
    terms, vectors = term_vectors(pool)
    sides, known = sides_of(terms), pool.seeds.copy()
    for _ in range(rounds):
        patterns = centroids(vectors[_clustered(pool, known)], sides)
        similar = similarities(vectors, patterns)
        negative = _negative(pool, known)
        confidence = _confidence(pool, similar, known, negative)
        best = np.argsort(-confidence * ~(known | pool.rejected), kind="stable")[: settings.PROMOTED_PER_ROUND]
        promoted = best[(confidence[best] >= settings.PROMOTION) & ~(known | pool.rejected)[best]]
        if not len(promoted):
            break
        known[promoted] = True
    return Grown(terms, patterns, similar, confidence, known | negative)


def _clustered(pool: Pool, known: Array) -> Array:
    """Some statements of each known tuple, the seeds' first."""
    place = np.arange(len(pool.tuple)) - np.searchsorted(pool.tuple, pool.tuple)
    statements = np.flatnonzero(known[pool.tuple] & (place < CLUSTERED_PER_TUPLE))
    chosen: Array = statements[np.lexsort((place[statements], ~pool.seeds[pool.tuple[statements]]))[:MOST_CLUSTERED]]
    return chosen


def _negative(pool: Pool, known: Array) -> Array:
    """True for the tuples that were rejected, or that give a known tuple's subject another object."""
    x, y = pool.candidates.x[pool.members], pool.candidates.y[pool.members]
    subjects = np.r_[x[known], y[known]] if pool.candidates.symmetric else x[known]
    negative: Array = (np.isin(x, subjects) | np.isin(y, subjects) & pool.candidates.symmetric | pool.rejected) & ~known
    return negative


def _confidence(pool: Pool, similar: csr_matrix, known: Array, negative: Array) -> Array:
    matched = pool.by_tuple(similar).sign().T
    costs = np.where(known, 1, np.where(negative, settings.NEGATIVE, settings.UNKNOWN))
    of_patterns = matched @ known / (matched @ costs + settings.LEAK)
    of_patterns *= np.log2(1 + matched @ known)
    of_patterns *= settings.BEST / max(of_patterns.max(initial=0), 1e-9)
    of_statements = csr_matrix(similar.multiply(of_patterns)).max(axis=1).toarray().ravel()
    confidence: Array = -np.expm1(np.bincount(pool.tuple, np.log1p(-of_statements), len(pool))).round(9)
    return confidence
