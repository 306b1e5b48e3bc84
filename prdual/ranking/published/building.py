"""Builds the graph of a published scheme: every context, in a sample of the text, of each tuple that it reaches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack

from prdual.candidates.batch import key_codes
from prdual.candidates.matches import columns_of
from prdual.candidates.plan import SMALL_CORPUS, Plan
from prdual.model.arrays import Array
from prdual.model.graph import Draft, DraftPattern
from prdual.patterns.keys import name_of
from prdual.ranking.classic.pool import Pool
from prdual.ranking.classic.queries import LONGEST_PHRASE
from prdual.ranking.classic.retrieval import (
    Retrieval,
    background,
    by_weight,
    reading_state,
    search_matches,
    search_patterns,
)
from prdual.ranking.method import Job
from prdual.ranking.published.view import surface

VIEWS = (surface,)
SAMPLED_SHARE = 0.1
"""How much of a large corpus is read."""
MOST_CONTEXTS = 180_000
"""Of each kind. Every pass visits them all, so past this the sentences least like the seeds' are left out whole."""
SEARCH_PATTERNS = 30
LEAK = 10
"""Keeps rare patterns from steering the choice of text. The ranking has no leak."""
USEFUL_SHARE = 0.25
"""Statements that are this like the seeds', next to a typical one of the seeds' own, propose search patterns too."""
LOTS = 9_973
"""A lot's remainder by this prime does not favour the random sample, whose lots are the lowest."""


def build(job: Job, kinds: tuple[str, ...]) -> Draft:
    context = job.context()
    plan, size = Plan.of(context, job.relation), job.corpus.size()
    reading = plan.reading(context, VIEWS)
    budget = size if job.relation.exhaustive else max(SMALL_CORPUS, int(SAMPLED_SHARE * size))
    asked = RETRIEVAL.read(plan, reading, min(budget, job.relation.budget or size))
    with job.progress.step("Finding patterns"):
        pool = Pool.final(plan, reading)
        codes = pool.codes()
        matches = pool.matches(codes)
        likeness = _likeness(pool, matches)
        queries = RETRIEVAL.queries(pool, background(job.corpus)) if "search" in kinds else {}
        finding = (matches.T @ pool.seeds[pool.tuple] > 0) & bool(queries)
        by_kind = {"extraction": matches, "search": _retrieved(pool, matches[:, finding], list(queries))}
        extraction, search = (_graph(pool, by_kind[kind] * (kind in kinds), likeness) for kind in by_kind)
        used = extraction.getnnz(axis=0) > 0
        patterns = [_pattern(plan, key) for key in reading.matches.keys(codes[used])] + search_patterns(queries)
        draft, statements = _draft(pool, hstack([extraction[:, used], search], format="csr"), patterns)
    state = pool.state(statements) | reading_state(reading, asked) | {"finding": reading.matches.keys(codes[finding])}
    return replace(draft, state=state)


def extend(job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
    pool = RETRIEVAL.read_new(job, state, VIEWS)
    extraction, search = ([p for p in patterns if p.kind == kind] for kind in ("extraction", "search"))
    codes = key_codes([pattern.key for pattern in extraction])
    retrieved = _retrieved(pool, pool.matches(np.sort(key_codes(state["finding"]))), [p.key for p in search])
    matches = hstack([pool.matches(np.sort(codes)), retrieved], format="csr")
    return _draft(pool, matches, [*(extraction[at] for at in np.argsort(codes)), *search])[0]


def _retrieved(pool: Pool, finding: csr_matrix, queries: list[str]) -> csr_matrix:
    """A query only retrieves text. The tuples in that text are those that the seeds' extraction patterns find there."""
    found = np.flatnonzero((finding.getnnz(axis=1) > 0) | pool.seeds[pool.tuple])
    cells = search_matches(pool, found, queries).tocoo()
    return csr_matrix((cells.data, (found[cells.row], cells.col)), shape=(len(pool.tuple), len(queries)))


def _pattern(plan: Plan, key: str) -> DraftPattern:
    view = "hint" if key in plan.hints else "wording"
    return DraftPattern(key, name_of(key, plan.relation.slots), "extraction", view)


def _draft(pool: Pool, matches: csr_matrix, patterns: list[DraftPattern]) -> tuple[Draft, Array]:
    statements = np.flatnonzero((matches.getnnz(axis=1) > 0) | (pool.seeds | pool.rejected)[pool.tuple])
    matched = columns_of(matches[statements], [pattern.key for pattern in patterns])
    return pool.draft(statements, matched, patterns), statements


def _likeness(pool: Pool, matches: csr_matrix) -> Array:
    """How like the seeds' each statement is worded. It only chooses text, and is never a score."""
    tuples = pool.by_tuple(matches).sign()
    precision = np.maximum(tuples.T @ pool.seeds - 0.5, 0) / (tuples.getnnz(axis=0) + LEAK)
    likeness: Array = (matches @ precision).round(9)
    return likeness


def _useful(pool: Pool) -> Array:
    likeness, seeded = _likeness(pool, pool.matches(pool.codes())), pool.seeds[pool.tuple]
    best = np.zeros(len(pool))
    np.maximum.at(best, pool.tuple, likeness)
    alike = (likeness > USEFUL_SHARE * np.quantile(best[pool.seeds], 0.75)) & ~seeded & ~pool.rejected[pool.tuple]
    # The very likeliest share one wording, so they are taken by lot.
    lots = pool.candidates.reading.read.lots[pool.sentence[alike]] % LOTS
    return np.concatenate([np.flatnonzero(seeded), np.flatnonzero(alike)[np.argsort(lots, kind="stable")]])


RETRIEVAL = Retrieval(_useful, by_weight, LONGEST_PHRASE, SEARCH_PATTERNS)


def _graph(pool: Pool, matches: csr_matrix, likeness: Array) -> csr_matrix:
    """Keeps the matches in the sampled sentences, of the tuples that are connected to a seed there."""
    matches.eliminate_zeros()
    matches = _only(matches, _sampled(pool, matches.getnnz(axis=1), likeness))
    contexts, reached = pool.by_tuple(matches), pool.seeds
    while (wider := reached | (contexts @ (contexts.T @ reached > 0) > 0)).sum() > reached.sum():
        reached = wider
    return _only(matches, reached[pool.tuple])


def _sampled(pool: Pool, sizes: Array, likeness: Array) -> Array:
    """True for the statements in the seeds' sentences, and in those most like them while there is room."""
    sentences = pool.candidates.reading.read
    best = np.zeros(len(sentences))
    np.maximum.at(best, pool.sentence, np.where(pool.seeds[pool.tuple], np.inf, likeness))
    order = np.lexsort(np.array([sentences.lots, -best]))
    fitting = order[np.cumsum(np.bincount(pool.sentence, sizes, len(sentences))[order]) <= MOST_CONTEXTS]
    sampled: Array = np.isin(pool.sentence, fitting) | np.isinf(best)[pool.sentence]
    return sampled


def _only(matches: csr_matrix, lines: Array) -> csr_matrix:
    kept = csr_matrix(matches.multiply(lines[:, None]))
    kept.eliminate_zeros()
    return kept
