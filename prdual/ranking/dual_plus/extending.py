"""Applies a relation's stored patterns to new documents. It learns nothing, so it costs what the new text costs."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.candidates.judged import Judged
from prdual.candidates.plan import Plan
from prdual.candidates.presumed import hint_sentences
from prdual.candidates.tuples import Candidates
from prdual.model.corpus import Hit
from prdual.model.graph import Draft, DraftPattern
from prdual.patterns.keys import name_of
from prdual.ranking.dual_plus.drafting import draft_tuples, tuple_weights, with_search_patterns
from prdual.ranking.dual_plus.estimate import cheap_signs, columns_of, guess_odds, key_codes
from prdual.ranking.dual_plus.likeness import meaning_fit
from prdual.ranking.dual_plus.search import retrieve
from prdual.ranking.dual_plus.weights import unmatched_hint_weight
from prdual.ranking.method import Job

LEAST_COVERAGE = 0.9
"""Search patterns that retrieved less of the likely sentences at `learn` are not trusted to choose the new ones."""


def extend(job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
    context, plan = job.context(), Plan.restored(job.relation, state)
    reading = plan.reading(context, state=state)
    reading.add(_worth_reading(context, plan, state), "Reading the new text")
    candidates = Candidates(reading, state["renames"], job.relation.symmetric)
    if not len(candidates):
        return Draft((), read=len(reading.read))
    hinted = _unmatched_hints(plan, patterns, state)
    stored = [pattern for pattern in patterns if pattern.kind == "extraction"] + hinted
    codes = key_codes([pattern.key for pattern in stored])
    stored = [stored[at] for at in np.argsort(codes).tolist()]
    by_statement, by_tuple = candidates.matrices(np.sort(codes))
    evidence = by_tuple @ np.array([pattern.weights["estimate"] for pattern in stored])
    odds = guess_odds(cheap_signs(candidates, evidence, state), state)
    judged = Judged(candidates, job.relation.judgments)
    tuples = np.union1d(np.flatnonzero((odds > state["least"]) & (by_tuple.getnnz(axis=1) > 0)), judged.believed)
    if not len(tuples):
        return Draft((), read=len(reading.read))
    statements, nothing = candidates.statements(tuples), tuples[:0]
    matched = columns_of(by_statement[statements], [pattern.key for pattern in stored])
    matched = with_search_patterns(candidates, statements, matched, odds > 0, state["shown"])
    weights = tuple_weights(plan, candidates, tuples, nothing, state)
    meanings = meaning_fit(candidates, statements, state["meaning"])
    drafted = draft_tuples(candidates, tuples, weights, statements, matched, meanings, nothing, state["present"])
    return Draft(drafted, hinted, resolved=judged.resolved(), read=len(reading.read))


def _unmatched_hints(plan: Plan, patterns: Sequence[DraftPattern], state: Mapping[str, Any]) -> list[DraftPattern]:
    """A hint that has matched nothing so far is in no graph, and may yet match the new text."""
    numbers = {"beyond": 0.0, "against_beyond": 0.0, "estimate": unmatched_hint_weight(state["candidates"])}
    keys = sorted(set(plan.hints).difference(pattern.key for pattern in patterns))
    return [DraftPattern(key, name_of(key, plan.relation.slots), "extraction", "hint", numbers) for key in keys]


def _worth_reading(context: ParseContext, plan: Plan, state: Mapping[str, Any]) -> list[Hit]:
    """All the new sentences while the corpus is small, and after that what the search patterns and hints retrieve."""
    unsearchable = state["coverage"] < LEAST_COVERAGE and plan.relation.budget is None
    if plan.relation.exhaustive or unsearchable or plan.reads_all(state["sentences"] + context.corpus.size()):
        return context.corpus.sample(1.0)
    found = retrieve(context.corpus, state["search"], context.corpus.size() + 1)
    retrieved = [item.hit for item in found if item.weight >= state["threshold"]]
    return retrieved + [hit for hits in hint_sentences(context, plan.hints) for hit in hits]
