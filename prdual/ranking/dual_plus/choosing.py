"""Chooses the tuples and patterns that are worth storing. All of them would take minutes to write."""

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.model.arrays import Array
from prdual.model.graph import DraftPattern
from prdual.patterns.keys import name_of, view_of
from prdual.ranking.dual_plus.drafting import rows_of, tuple_weights
from prdual.ranking.dual_plus.estimate import Estimate, against_seeds, approved_codes, weighted
from prdual.ranking.dual_plus.weights import defaults

LEAST_STORED, STORED_PER_LIKELY, MANY_STORED = 4_500, 3, 18_000
"""Tuples stored: this many at least, and so many for each likely one. Past `MANY_STORED`, little more than those
that are likely by some margin. More reach further down the ranking, and cost writing."""
NEAR_SEEDS = 2.0
"""Likely tuples within these log odds of the weaker seeds are stored however many they are: ten seeds may be lucky."""
WEIGHED_PER_STORED = 1.6
"""How many more tuples than are stored have their names weighed by the encoder first."""
UNSTORED_WEIGHT = 0.4
"""What the encoder typically leaves of the type weight of a tuple that it has not seen."""
LEAST_BELIEF, LEAST_PRECISION = 1.2, 0.08
"""What a pattern that matches no seed needs to be stored: summed and mean belief in its tuples."""
SEEDED_CONTEXTS, LEARNED_CONTEXTS, SPARE_CONTEXTS = 5, 2, 6_000
"""Contexts stored for each tuple, of patterns that match a seed and of others. Each costs writing and ranking."""
LEAST_VOUCHED = 0.005
"""Patterns that weigh less match so many tuples that they are most of the contexts, and tell nothing."""
FEW_TUPLES = 1_000
"""In a graph this small, a pattern that recurs with one tuple alone is kept too, for documents still to come."""
WELL_COVERED = 8
"""Patterns that a likely tuple gets even past those limits, lest one common wording take all the contexts."""
LIKELY = 0.3
NO_LIMIT = -1e9


def stored_count(odds: Array, seeds: Array) -> int:
    bar = float(np.quantile(odds[seeds], 0.2))
    likely, sure, near = (int((odds > least).sum()) for least in (0, max(bar, 1), max(bar - NEAR_SEEDS, 1)))
    usual = max(LEAST_STORED, min(STORED_PER_LIKELY * likely, MANY_STORED))
    return int(max(usual, min(1.5 * sure, 1.1 * sure + 15_000), near))


def worth_storing(
    plan: Plan, candidates: Candidates, guess: Estimate, state: dict[str, Any]
) -> tuple[Array, dict[str, Array], float]:
    """The tuples, their weights, and the strength of the weakest."""
    size = stored_count(guess.odds, guess.seeds)
    order = np.argsort(-guess.odds, kind="stable")[: int(WEIGHED_PER_STORED * size)]
    required = np.union1d(guess.seeds, guess.rejected)
    weighed = np.union1d(order, required)
    weights = tuple_weights(plan, candidates, weighed, guess.seeds, state)
    unguessed = {name: weights[name] for name in ("listed", "name_fit")[: 1 + any(state["names"])]}
    odds = guess.odds[weighed] + weighted(unguessed, defaults(state["subject"], candidates.symmetric))
    kept = np.isin(weighed, required)
    kept[np.argsort(-odds.round(6), kind="stable")[:size]] = True
    least = float(guess.odds[order[size]]) if len(order) > size else NO_LIMIT
    return weighed[kept], {name: column[kept] for name, column in weights.items()}, least


def extraction_patterns(
    plan: Plan, candidates: Candidates, guess: Estimate, tuples: Array
) -> tuple[list[DraftPattern], csr_matrix]:
    """Those that match a seed or several likely tuples, and which statements they match."""
    belief = guess.belief
    codes = np.union1d(candidates.codes(np.intersect1d(tuples, np.flatnonzero(belief > LIKELY))), guess.codes)
    by_statement, by_tuple = candidates.matrices(codes)
    believed, sizes = by_tuple.T @ belief, by_tuple.getnnz(axis=0)
    likely = (believed >= LEAST_BELIEF) & (believed >= LEAST_PRECISION * (by_tuple.T @ np.maximum(guess.types, belief)))
    vouched = np.zeros(len(codes))
    vouched[np.searchsorted(codes, guess.codes)] = guess.vouched
    recurring = np.bincount(by_statement.indices, minlength=len(codes)) > 1 if len(tuples) < FEW_TUPLES else sizes > 1
    contexts = by_tuple[tuples].getnnz(axis=0) * recurring
    seeded = _best(vouched * (vouched > LEAST_VOUCHED), contexts, SEEDED_CONTEXTS * len(tuples) + SPARE_CONTEXTS)
    seeded = _covering(by_tuple[tuples], belief[tuples] > LIKELY, vouched * recurring, seeded)
    learned = _best(
        likely * ~seeded * believed / (sizes + 10), contexts, LEARNED_CONTEXTS * len(tuples) + SPARE_CONTEXTS
    )
    kept = seeded | learned | (np.isin(codes, approved_codes(plan)) & (sizes > 0))
    unstored = np.full(len(candidates), UNSTORED_WEIGHT)
    unstored[tuples] = 0
    subjects = candidates.sides[guess.state["subject"]]
    columns = {
        "beyond": by_tuple.T @ (unstored * guess.types),
        "against_beyond": by_tuple.T @ (unstored * against_seeds(subjects, guess.seeds, guess.types)),
        "estimate": vouched,
    }
    keys, weights = (
        candidates.reading.matches.keys(codes[kept]),
        rows_of({name: c[kept] for name, c in columns.items()}),
    )
    patterns = [
        DraftPattern(
            key, name_of(key, plan.relation.slots), "extraction", "hint" if key in plan.hints else view_of(key), numbers
        )
        for key, numbers in zip(keys, weights, strict=True)
    ]
    return patterns, by_statement[:, kept]


def _best(worth: Array, contexts: Array, most: float) -> Array:
    """Marks the worthiest patterns, until they have this many contexts."""
    order = np.argsort(-worth.round(6), kind="stable")
    chosen = np.zeros(len(worth), dtype=bool)
    chosen[order[np.cumsum(contexts[order]) <= most]] = True
    return chosen & (worth > 0) & (contexts > 0)


def _covering(matches: csr_matrix, likely: Array, vouched: Array, chosen: Array) -> Array:
    """Adds to the chosen patterns, best first, those whose tuples are mostly likely and short of patterns."""
    chosen, covered, columns = chosen.copy(), matches @ chosen.astype(float), matches.tocsc()
    left = np.flatnonzero(~chosen & (vouched > 0) & (2 * (matches.T @ likely.astype(float)) > matches.getnnz(axis=0)))
    for pattern in left[np.argsort(-vouched[left].round(6), kind="stable")].tolist():
        tuples = columns.indices[columns.indptr[pattern] : columns.indptr[pattern + 1]]
        if (likely[tuples] & (covered[tuples] < WELL_COVERED)).mean() > 0.5:
            chosen[pattern] = True
            covered[tuples] += 1
    return chosen
