"""Builds Snowball's graph: clusters as patterns, and each statement's similarity to those that it matches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.matches import columns_of
from prdual.candidates.plan import Plan
from prdual.model.arrays import Array
from prdual.model.graph import Draft, DraftPattern, Weights
from prdual.patterns.keys import name_of
from prdual.ranking.classic.pool import Pool
from prdual.ranking.classic.retrieval import background, reading_state, search_matches, search_patterns
from prdual.ranking.method import Job
from prdual.ranking.snowball.qxtract import QXTRACT, reading_budget
from prdual.ranking.snowball.rounds import Grown, grow, term_vectors
from prdual.ranking.snowball.vectors import described, similarities, terms

VIEWS = (terms,)
MOST_TUPLES = 12_000
"""The most confident are stored, with all that count for or against a pattern. More cost writing and ranking."""

Centroids = Mapping[str, Mapping[str, float]]
"""Each pattern's weight for each of its terms."""


def build(job: Job, qxtract: bool) -> Draft:
    context = job.context()
    plan = Plan.of(context, job.relation)
    # A hint gives seeds, but is no term.
    reading = replace(plan, extractor=plan.extractor.model_copy(update={"hints": []})).reading(context, VIEWS)
    # Snowball has no search of its own, so only a budget makes it borrow QXtract's.
    budget = job.relation.budget or (reading_budget(context, plan) if qxtract else job.corpus.size())
    queries = QXTRACT.read(plan, reading, budget)
    with job.progress.step("Finding patterns"):
        pool = Pool.final(plan, reading)
        queries = queries or (QXTRACT.queries(pool, background(job.corpus)) if qxtract else {})
        grown = grow(pool)
        centroids, stored = _centroids(grown), _worth_storing(pool, grown)
        beyond = (pool.by_tuple(grown.similar).sign().T @ ~stored).tolist()
        patterns = [
            DraftPattern(key, name_of(key, job.relation.slots), "extraction", "terms", {"beyond": unstored})
            for key, unstored in zip(centroids, beyond, strict=True)
        ]
        draft, statements = _draft(pool, grown.similar, stored, list(centroids), list(queries))
    state = pool.state(statements) | reading_state(reading, queries) | {"centroids": list(centroids.items())}
    return replace(draft, patterns=patterns + search_patterns(queries), state=state)


def extend(job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
    pool, centroids = QXTRACT.read_new(job, {**state, "hints": []}, VIEWS), dict(state["centroids"])
    keys, vectors = term_vectors(pool)
    similar = similarities(vectors, _matrix(centroids, keys))
    return _draft(pool, similar, np.ones(len(pool), dtype=bool), list(centroids), list(state["queries"]))[0]


def _centroids(grown: Grown) -> Centroids:
    centroids, seen = {}, Counter[str]()
    for line in grown.patterns:
        weights = {grown.terms[term]: weight for term, weight in zip(line.indices, line.data.tolist(), strict=True)}
        seen[key := described(weights)] += 1
        centroids[key if seen[key] == 1 else f"{key} ({seen[key]})"] = weights
    return centroids


def _matrix(centroids: Centroids, keys: list[str]) -> csr_matrix:
    numbers = {key: number for number, key in enumerate(keys)}
    cells = [
        (weight, line, numbers[term])
        for line, centroid in enumerate(centroids.values())
        for term, weight in centroid.items()
        if term in numbers
    ]
    weights, *places = np.array(cells).reshape(-1, 3).T
    return csr_matrix((weights, tuple(np.array(places, dtype=np.int64))), shape=(len(centroids), len(keys)))


def _worth_storing(pool: Pool, grown: Grown) -> Array:
    stored = grown.contested.copy()
    stored[np.argsort(-grown.confidence, kind="stable")[:MOST_TUPLES]] = True
    return stored


def _draft(pool: Pool, similar: csr_matrix, stored: Array, keys: list[str], queries: list[str]) -> tuple[Draft, Array]:
    judged = (pool.seeds | pool.rejected)[pool.tuple]
    statements = np.flatnonzero(stored[pool.tuple] & (similar.getnnz(axis=1) > 0) | judged)
    similar = similar[statements]
    retrieved = columns_of(search_matches(pool, statements, queries), queries)
    matched = [own + found for own, found in zip(columns_of(similar, keys), retrieved, strict=True)]
    values, bounds = similar.data.tolist(), similar.indptr.tolist()
    weights: list[Weights] = [
        {f"match_{n}": value for n, value in enumerate(values[start:end])}
        for start, end in zip(bounds, bounds[1:], strict=False)
    ]
    return pool.draft(statements, matched, weights=weights), statements
