"""Puts what the loop has learned into a `RelationModel`."""

from collections.abc import Mapping, Sequence

import numpy as np

from prdual.features.candidates import LEAST_TYPICALITY, SeedProfile, best_of, typicality
from prdual.learning.inference import Learned
from prdual.learning.loop import Learning
from prdual.learning.model import PatternRecord, RelationModel, SearchPatterns
from prdual.learning.patterns import told_patterns
from prdual.learning.screening import listed_terms
from prdual.learning.searching import likely_sentences
from prdual.model.arrays import Array
from prdual.model.relations import Relation
from prdual.retrieval.search import coverage
from prdual.scoring.defaults import defaults
from prdual.scoring.function import logistic

COMMON_NAMES = 3_000
SHOWN_SEARCH_PATTERNS = 20
"""How many search patterns are stored with their contexts. Each adds contexts for every pass to visit."""
LEAST_COVERAGE = 0.9
"""Search patterns that retrieve less of the likely sentences are not trusted to choose among new ones."""


def freeze(learning: Learning, stored: Array, least: float) -> RelationModel:
    """`stored` are the shortlist's tuples that go into the graph, and `least` the log odds that this took."""
    relation, shortlist, candidates = learning.plan.relation, learning.shortlist, learning.screened.candidates
    _, scores = learning.rank()
    belief = np.zeros(len(candidates))
    belief[shortlist.tuples] = logistic(scores.odds)
    entities, tuples = candidates.entities, shortlist.tuples[stored]
    named = np.union1d(candidates.x[tuples], candidates.y[tuples]).tolist()
    spelled = {entities.keys[at]: name.text for at in named if (name := entities.name(at)).key != entities.keys[at]}
    common = np.union1d(named, np.argsort(-entities.counts, kind="stable")[:COMMON_NAMES]).tolist()
    read, seen = shortlist.features["read"] > 0, np.isin(shortlist.owner, stored)
    keys = candidates.reading.matches.keys(learning.patterns.codes)
    return RelationModel(
        name=relation.name,
        slots=relation.slots,
        symmetric=relation.symmetric,
        cut=defaults().cut,
        reader=relation.reader,
        reader_budget=learning.budget,
        questions=learning.questions,
        terms=listed_terms(relation),
        patterns=pattern_records(keys, scores.learned, relation, learning.plan.hints),
        search=_search_patterns(learning, belief),
        extractor=learning.plan.extractor,
        renames=dict(sorted((spelled | learning.renames).items())),
        counts={entities.keys[at]: int(entities.counts[at]) for at in common if entities.counts[at] >= 2},
        profile=_with_typicality(learning, common),
        directions=learning.directions,
        figures=dict(scores.learned.figures),
        leak=scores.learned.leak,
        screen=defaults().screen,
        label=defaults().label,
        score=defaults().score,
        least_screen=learning.least_screen,
        least_score=least,
        read=np.unique(shortlist.marks[read]).tolist(),
        unread=np.unique(shortlist.marks[seen & ~read]).tolist(),
    )


def _with_typicality(learning: Learning, entities: list[int]) -> SeedProfile:
    candidates, profile = learning.screened.candidates, learning.screened.profile
    keys, strength = candidates.entities.keys, best_of(candidates, learning.screened.features["strength"])
    kept = [
        {keys[at]: round(float(own[at]), 4) for at in entities if own[at] > LEAST_TYPICALITY}
        for own in typicality(candidates, strength, profile)
    ]
    return profile.model_copy(update={"typicality": tuple(kept)})


def pattern_records(
    keys: Sequence[str], learned: Learned, relation: Relation, hints: Sequence[str]
) -> list[PatternRecord]:
    """Most precise first. A hint or a judged pattern that has matched nothing so far may yet match new text."""
    told = told_patterns(relation)
    found: Mapping[str, tuple[list[float], float]] = dict.fromkeys([*hints, *told], ([0.0] * 5, 0.0)) | dict(
        zip(keys, zip(learned.totals.tolist(), learned.by_pattern.tolist(), strict=True), strict=True)
    )
    records = [
        PatternRecord(pattern=key, totals=totals, verdict=told.get(key), residual=residual)  # type: ignore[arg-type]
        for key, (totals, residual) in found.items()
    ]
    return sorted(records, key=lambda record: (-round(record.precision, 4), record.pattern))


def _search_patterns(learning: Learning, belief: Array) -> SearchPatterns:
    search, relation = learning.search, learning.plan.relation
    witnesses = likely_sentences(learning.screened.candidates, belief, learning.screened.seeds)
    best = search.best(witnesses)
    patterns = search.used | best
    missing = coverage(witnesses, patterns) < LEAST_COVERAGE and relation.budget is None
    return SearchPatterns(
        exhaustive=relation.exhaustive or missing,
        threshold=search.threshold,
        patterns=patterns,
        shown=list(best)[:SHOWN_SEARCH_PATTERNS],
        sentences=search.size,
    )
