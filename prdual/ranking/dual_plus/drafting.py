"""Turns chosen candidates into the tuples of a draft, with the weights that the passes read."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from prdual.candidates.labels import label_weights
from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.model.arrays import Array
from prdual.model.graph import DraftTuple
from prdual.ranking.dual_plus import search
from prdual.ranking.dual_plus.likeness import name_fit
from prdual.ranking.dual_plus.signs import name_signs, phrase_fit, statement_signs

ENOUGH_CANDIDATES = 1_500
"""With fewer, the signs of names count less: so few say little of what is usual, and wording says more."""
LEAST_WEIGHT = 0.002
"""Survives rounding, since the passes divide by weights."""
TYPE_SLOPE = 0.4
"""How quickly a tuple's type weight falls as its names grow unlike the seeds'."""


def tuple_weights(
    plan: Plan, candidates: Candidates, tuples: Array, seeds: Array, state: Mapping[str, Any]
) -> dict[str, Array]:
    labels = label_weights(candidates, state["ratios"])[tuples]
    fits, listed = [], np.zeros(len(tuples))
    for side, model in enumerate(state["names"]):
        fit = name_fit(candidates, tuples, seeds, side, model) if model else phrase_fit(candidates, state, side)[tuples]
        fits.append(fit)
        terms = [term.name for term in plan.relation.terms if term.slot == side or candidates.symmetric]
        entities = [candidates.entities.number_of(term, plan.kinds[side]) for term in terms]
        listed += np.isin(candidates.sides[side][tuples], [entity for entity in entities if entity is not None])
    trust = np.clip(state["candidates"] / ENOUGH_CANDIDATES, 0.12, 1) ** 0.5
    columns = {name: trust * column[tuples] for name, column in name_signs(candidates, state).items()}
    columns |= {"label_fit": trust * np.log(labels), "name_fit": trust * np.minimum(*fits), "listed": listed}
    weight = np.exp(columns["label_fit"] + trust * TYPE_SLOPE * np.minimum(fits, 0).sum(axis=0))
    return columns | {"weight": np.where(np.isin(tuples, seeds), 1, np.maximum(weight, LEAST_WEIGHT))}


def rows_of(columns: Mapping[str, Array]) -> list[dict[str, float]]:
    table = np.column_stack(list(columns.values())).astype(float).round(3).tolist()
    return [dict(zip(columns, row, strict=True)) for row in table]


def draft_tuples(
    candidates: Candidates,
    tuples: Array,
    weights: Mapping[str, Array],
    statements: Array,
    patterns: list[tuple[str, ...]],
    meanings: Array,
    presumed: Array,
    present: float,
) -> list[DraftTuple]:
    """`statements` are sorted by tuple, as `tuples` are, and `patterns` and `meanings` go with them."""
    stated = {"meaning": meanings[:, 0], "slot_meaning": meanings[:, 1]} | statement_signs(
        candidates, statements, present
    )
    drafted = candidates.drafted(statements, patterns, list(rows_of(stated)))
    bounds = [*np.searchsorted(candidates.tuple[statements], tuples).tolist(), len(statements)]
    marked = set(presumed.tolist())
    return [
        DraftTuple(
            *candidates.names(number), drafted[start:end], numbers | ({"presumed": 1.0} if number in marked else {})
        )
        for number, start, end, numbers in zip(tuples.tolist(), bounds, bounds[1:], rows_of(weights), strict=False)
    ]


def with_search_patterns(
    candidates: Candidates,
    statements: Array,
    patterns: list[tuple[str, ...]],
    likely: Array,
    terms: Mapping[str, float],
) -> list[tuple[str, ...]]:
    """Adds to each statement of a likely tuple the search patterns that retrieve its sentence."""
    reading = candidates.reading
    places = np.flatnonzero(likely[candidates.tuple[statements]]).tolist()
    sentences = reading.rows["sentence"][candidates.rows[statements[places]]]
    texts = reading.context.corpus.texts(reading.read.hits(sentences))
    patterns = list(patterns)
    for place, text in zip(places, texts, strict=True):
        patterns[place] += tuple(search.key_of(term) for term in sorted(search.search_terms(text).intersection(terms)))
    return patterns
