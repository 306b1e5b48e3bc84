"""Learns a relation: reads, chooses the tuples and patterns that are worth storing, and weighs them."""

from collections import Counter
from typing import Any

import numpy as np

from prdual.candidates.judged import Judged
from prdual.candidates.places import with_places
from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.errors import InputError
from prdual.model.arrays import Array
from prdual.model.graph import Draft, DraftPattern
from prdual.ranking.dual_plus import search
from prdual.ranking.dual_plus.choosing import LIKELY, extraction_patterns, worth_storing
from prdual.ranking.dual_plus.drafting import draft_tuples, with_search_patterns
from prdual.ranking.dual_plus.estimate import columns_of, estimate
from prdual.ranking.dual_plus.exploring import explore, likely_sentences
from prdual.ranking.dual_plus.likeness import learn_meaning, learn_names
from prdual.ranking.method import Job

COMMON_NAMES = 3_000
SEARCH_PATTERNS = 20
"""How many search patterns are stored with their contexts. Each adds contexts for every pass to visit."""


def build(job: Job) -> Draft:
    context, relation = job.context(), job.relation
    plan = Plan.of(context, relation)
    reading = plan.reading(context)
    searching = explore(plan, reading)
    with job.progress.step("Finding patterns"):
        renames = with_places(reading, plan.renames())
        candidates = Candidates(reading, renames, relation.symmetric)
        judged = Judged(candidates, relation.judgments)
        for notice in judged.report(job.corpus, required=not plan.presumed):
            job.progress.notice(notice)
        guess = estimate(plan, candidates, judged)
        if guess is None:
            raise InputError("The hints match no pair of names. Try another wording, or give --seeds.")
        state: dict[str, Any] = plan.state(reading) | guess.state | {"candidates": len(candidates)}
        state["names"] = [learn_names(candidates, guess.seeds, side) for side in (0, 1)]
        tuples, weights, state["least"] = worth_storing(plan, candidates, guess, state)
        patterns, by_statement = extraction_patterns(plan, candidates, guess, tuples)
        statements = candidates.statements(tuples)
        object_slot = relation.slots[1 - state["subject"]]
        state["meaning"], meanings = learn_meaning(candidates, statements, guess.seeds, object_slot)
        witnesses = likely_sentences(candidates, guess)
        terms = searching.best(witnesses)
        shown = dict(list(terms.items())[:SEARCH_PATTERNS])
        matched = columns_of(by_statement[statements], [pattern.key for pattern in patterns])
        matched = with_search_patterns(candidates, statements, matched, guess.belief > LIKELY, shown)
        patterns += _search_patterns(shown, searching.counts, matched)
        state |= _names(candidates, tuples, renames) | {"search": searching.used | terms, "shown": shown}
        state |= {"threshold": searching.threshold, "sentences": searching.size}
        state["coverage"] = search.coverage(witnesses, state["search"])
        drafted = draft_tuples(
            candidates, tuples, weights, statements, matched, meanings, guess.presumed, state["present"]
        )
    return Draft(drafted, patterns, judged.resolved(), state, len(reading.read))


def _search_patterns(
    terms: dict[str, float], counts: dict[str, int], matched: list[tuple[str, ...]]
) -> list[DraftPattern]:
    """The sentences that a pattern retrieves without giving a likely tuple count against its precision."""
    used = Counter(key for keys in matched for key in keys if key[0] == '"')
    keys = {term: search.key_of(term) for term in terms}
    return [
        DraftPattern(key, key, "search", "search", {"beyond": max(counts[term] - used[key], 0)})
        for term, key in keys.items()
    ]


def _names(candidates: Candidates, tuples: Array, renames: dict[str, str]) -> dict[str, Any]:
    """What `ingest` needs to give new text the same entities, and the same idea of how common they are."""
    entities = candidates.entities
    stored = np.union1d(candidates.x[tuples], candidates.y[tuples]).tolist()
    phrases = {entities.keys[e]: name.text for e in stored if (name := entities.name(e)).key != entities.keys[e]}
    common = np.union1d(stored, np.argsort(-entities.counts, kind="stable")[:COMMON_NAMES]).tolist()
    return {
        "renames": phrases | renames,
        "fame": {entities.keys[e]: int(entities.counts[e]) for e in common if entities.counts[e] > 1},
    }
