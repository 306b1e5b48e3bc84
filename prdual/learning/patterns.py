"""Chooses the extraction patterns of a graph, and sums up the candidates that they match outside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.batch import key_codes
from prdual.features.graph import Patterns
from prdual.learning.shortlist import Shortlist
from prdual.model.arrays import Array
from prdual.model.relations import Relation
from prdual.patterns.hints import all_pattern_verdicts

CONTEXTS_PER_TUPLE, SPARE_CONTEXTS = 7, 12_000
"""Each context costs writing and ranking. More carry the labels a little better."""
WELL_COVERED = 6
"""Patterns that a likely tuple gets even past that limit, lest one common wording take all the contexts."""
LIKELY = 0.15


@dataclass(frozen=True)
class PatternSet:
    codes: Array
    by_statement: csr_matrix
    """For the shortlist's statements."""
    patterns: Patterns

    @property
    def excluded(self) -> Array:
        """Marks the statements that match a banned hint, which is what `--not` gives."""
        return np.asarray(self.by_statement @ (self.patterns.hint & (self.patterns.verdict < 0)).astype(float) > 0)

    def only(self, kept: Array, beyond: Array) -> "PatternSet":
        own = Patterns(beyond[kept], self.patterns.verdict[kept], self.patterns.hint[kept])
        return PatternSet(self.codes[kept], self.by_statement[:, kept], own)


def told_patterns(relation: Relation) -> dict[str, bool]:
    """The extraction patterns that the user approved or banned."""
    return {key: verdict for key, verdict in all_pattern_verdicts(relation).items() if "#x" in key}


def recurring_patterns(
    shortlist: Shortlist, relation: Relation, hints: Sequence[str], by_candidate: Array
) -> PatternSet:
    """Those that match several links. `by_candidate` has the type weight and the label of every candidate tuple."""
    candidates, own = shortlist.candidates, shortlist.statements[np.unique(shortlist.link, return_index=True)[1]]
    told = told_patterns(relation)
    codes, counts = candidates.reading.matches.counts(candidates.links[own], candidates.backwards[own])
    codes = codes[(counts > 1) | np.isin(codes, key_codes([*told, *hints]))]
    by_statement, by_tuple = candidates.matrices(codes)
    outside = by_candidate.copy()
    outside[shortlist.tuples] = 0
    approved, banned = (np.isin(codes, key_codes([key for key in told if told[key] == yes])) for yes in (True, False))
    patterns = Patterns(by_tuple.T @ outside, approved.astype(int) - banned, np.isin(codes, key_codes(list(hints))))
    found = PatternSet(codes, by_statement[shortlist.statements], patterns)
    shortlist.excluded = found.excluded
    return found


def worth_storing(by_tuple: csr_matrix, totals: Array, patterns: Patterns, scores: Array) -> Array:
    """Marks the patterns that tell most, for the tuples in `by_tuple` with these scores."""
    size, labels = totals[:, 0], totals[:, 1]
    contexts = by_tuple.getnnz(axis=0)
    best = by_tuple.multiply(scores[:, None]).max(axis=0).toarray()[0]
    worth = (np.maximum(labels - 0.7 * best, 0) / (size + 2)).round(6) * (contexts > 0)
    order = np.argsort(-worth, kind="stable")
    chosen = np.zeros(len(worth), dtype=bool)
    chosen[order[np.cumsum(contexts[order]) <= CONTEXTS_PER_TUPLE * len(scores) + SPARE_CONTEXTS]] = True
    chosen = chosen & (worth > 0) | (contexts > 0) & (patterns.hint | (patterns.verdict != 0))
    covered, columns, likely = by_tuple @ chosen.astype(float), by_tuple.tocsc(), scores > LIKELY
    for pattern in order[(~chosen & (2 * (by_tuple.T @ likely.astype(float)) > contexts))[order]].tolist():
        tuples = columns.indices[columns.indptr[pattern] : columns.indptr[pattern + 1]]
        if (likely[tuples] & (covered[tuples] < WELL_COVERED)).mean() > 0.5:
            chosen[pattern] = True
            covered[tuples] += 1
    return np.asarray(chosen)
