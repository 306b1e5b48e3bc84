"""Learns what the seeds show of a relation: their patterns, the types of their names, and which slot holds subjects."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.batch import column, key_codes
from prdual.candidates.labels import label_ratios, label_weights, slot_entities
from prdual.candidates.tuples import Candidates
from prdual.features.candidates import SeedProfile, best_of, rival_share, seed_evidence, stems_of
from prdual.model.arrays import Array
from prdual.patterns.cues import CUES

APPROVED = 3.0
"""How many seeds a hint or an approved pattern counts for."""
LEAK, LEAST_LEAK, CANDIDATES_PER_LEAK = 50.0, 3.0, 200
"""Added to a pattern's tuples. More trusts a pattern with few tuples less. In a small corpus every pattern has few."""
LEAST_WEIGHT, MOST_PATTERNS = 0.004, 20_000
"""Lighter patterns match so many tuples that they tell nothing."""
COMPARED_SEEDS = 20
"""Among more seeds, each finds a near twin by chance."""


def learn_profile(candidates: Candidates, seeds: Array, approved: Sequence[str]) -> SeedProfile:
    ratios, rows = label_ratios(candidates, seeds), candidates.reading.rows[candidates.rows]
    types = type_weights(candidates, ratios)
    types[seeds] = 1
    tenses = best_of(candidates, column(rows, "tense"))[seeds]
    counts = [np.log1p(candidates.entities.counts[slot_entities(candidates, seeds, side)]) for side in (0, 1)]
    codes = np.union1d(candidates.codes(seeds), key_codes(list(approved)))
    _, matches = candidates.matrices(codes)
    votes = matches[seeds].sum(axis=0).A1 + APPROVED * np.isin(codes, key_codes(list(approved)))
    seen = matches.T @ types + np.clip(len(candidates) / CANDIDATES_PER_LEAK, LEAST_LEAK, LEAK)

    def weighed(against: Array) -> dict[str, tuple[float, float]]:
        """One P1 step from the seeds, with a leak: √((s − ½) / (n + leak) · (s + ½) / (s + ½ + a))."""
        both = np.column_stack([votes, np.maximum(votes - 1, 0)])
        weights = np.sqrt(np.maximum(both - 0.5, 0) / seen[:, None] * (both + 0.5) / (both + 0.5 + against[:, None]))
        kept = np.argsort(-weights[:, 0].round(6), kind="stable")[:MOST_PATTERNS]
        kept = kept[weights[kept, 0] >= LEAST_WEIGHT]
        return {
            keys[at]: (own, held)
            for at, (own, held) in zip(kept.tolist(), weights[kept].round(4).tolist(), strict=True)
        }

    keys = candidates.reading.matches.keys(codes, approved)
    profile = SeedProfile(
        patterns=weighed(np.zeros(len(codes))),
        keywords=_keywords(candidates, seeds, types),
        labels=(ratios[0], ratios[1]),
        frequencies=tuple((round(own.mean(), 3), round(own.std() + 0.7, 3)) for own in counts),  # type: ignore[arg-type]
        present=round(float(np.clip(3 * ((tenses > 0).mean() - 3 * (tenses < 0).mean()), 0, 1)), 3),
        overlap=_overlap(matches[seeds[np.argsort(candidates.lots(seeds), kind="stable")[:COMPARED_SEEDS]]]),
        candidates=len(candidates),
    )
    evidence, _, in_sentence = seed_evidence(candidates, profile, seeds)
    best = [own[np.argmax(in_sentence[own])] for own in (candidates.statements(seed) for seed in seeds[:, None])]
    profile = profile.model_copy(
        update={"cues": {cue.name: round(float(column(rows[best], cue.name).mean()), 3) for cue in CUES}}
    )
    lean = _lean(candidates, seeds, evidence + np.log(types), counts)
    # A tuple that gives a seed's subject another object counts against its patterns.
    against = sum(
        max(sign * lean, 0) * types * np.isin(names, names[seeds])
        for sign, names in zip((1, -1), candidates.sides, strict=True)
    ) * ~np.isin(np.arange(len(candidates)), seeds)
    changes = {
        "patterns": weighed(matches.T @ against),
        "lean": lean,
        "evidence": round(float(evidence[seeds].mean()), 3),
    }
    return profile.model_copy(update=changes)


def type_weights(candidates: Candidates, ratios: Sequence[list[float]]) -> Array:
    """What each tuple counts for among a pattern's tuples: little, if its names are of the wrong kind."""
    rows = candidates.reading.rows[candidates.rows]
    fits = best_of(candidates, np.minimum(column(rows, "term_fit") / 2 + 1, 0) + column(rows, "boundary"))
    weights: Array = label_weights(candidates, list(ratios)) * np.exp(fits)
    return weights


def _keywords(candidates: Candidates, seeds: Array, types: Array) -> dict[str, float]:
    """Weighed like patterns, by the seeds that have them against all the statements that do."""
    gists, places = candidates.gists
    own = [
        {stem for at in places[candidates.statements(seeds[[n]])] for stem in stems_of(gists[at])}
        for n in range(len(seeds))
    ]
    votes = Counter(stem for stems in own for stem in stems)
    seen = dict.fromkeys(votes, LEAK)
    for gist, weight in zip(gists, np.bincount(places, types[candidates.tuple]).tolist(), strict=True):
        for stem in stems_of(gist):
            if stem in seen:
                seen[stem] += weight
    return {stem: round((votes[stem] - 0.6) * 10 / len(seeds) / seen[stem] ** 0.5, 4) for stem in sorted(votes)}


def _overlap(seeds: csr_matrix) -> float:
    """The share of patterns that a seed typically has in common with the seed most like it."""
    shared = (seeds @ seeds.T).toarray()
    sizes = shared.diagonal().copy()
    np.fill_diagonal(shared, 0)
    return round(float((shared / np.maximum(sizes[:, None] + sizes - shared, 1)).max(axis=1).mean()), 3)


def _lean(candidates: Candidates, seeds: Array, strength: Array, counts: list[Array]) -> float:
    """A subject is no value, is the rarer name, and seldom has a likelier partner than its seed's."""
    named = [kind in ("name", "phrase") for kind in candidates.reading.kinds]
    if candidates.symmetric or named[0] != named[1]:
        return float(named[0] - named[1])
    first, second = (rival_share(names, strength)[seeds].mean() for names in candidates.sides)
    return round(float(np.tanh(2 * (first - second) + (counts[1].mean() - counts[0].mean()) / 2)), 3)
