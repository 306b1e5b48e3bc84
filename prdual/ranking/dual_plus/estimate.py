"""A quick guess at which candidates matter. It steers the reading and picks what is stored, but is never a score."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit

from prdual.discovery.batch import Array, pattern_codes
from prdual.discovery.candidates import Candidates
from prdual.discovery.judged import Judged
from prdual.discovery.labels import label_ratios, label_weights
from prdual.discovery.plan import Plan
from prdual.model.relations import Judgment
from prdual.patterns.keys import pattern_of
from prdual.ranking.dual_plus import weights
from prdual.ranking.dual_plus.calibration import DOUBT
from prdual.ranking.dual_plus.fitting import NO, SEED, YES, fit
from prdual.ranking.dual_plus.signs import learn_slots, name_signs, present_tense, statement_signs

SHARPNESS, CAUTION = 1.5, 0.5
"""Turn the guessed odds into belief. Taken as they are, the mass of weak candidates would outweigh the facts."""
MOST_FITTED = 50_000
MOST_ECHOES = 20
"""Among more seeds, each finds a near twin by chance."""


@dataclass(frozen=True, slots=True)
class Estimate:
    seeds: Array
    """The tuples that are believed or presumed."""
    presumed: Array
    state: dict[str, Any]
    """What was learned of the slots."""
    types: Array
    """Each tuple's label weight."""
    codes: Array
    vouched: Array
    """The weight of the pattern with each of those codes."""
    odds: Array
    """Each tuple's log odds, a seed's without its own vote."""

    @property
    def belief(self) -> Array:
        belief: Array = expit(SHARPNESS * (self.odds - CAUTION))
        belief[self.seeds] = 1
        return belief


def key_codes(keys: list[str]) -> Array:
    patterns = [pattern_of(key) for key in keys]
    return pattern_codes([text for text, _ in patterns]) | np.array([back for _, back in patterns], dtype=np.int64)


def approved_codes(plan: Plan) -> Array:
    approved = [key for key, verdict in plan.relation.pattern_verdicts.items() if verdict and "#x" in key]
    return key_codes([*plan.hints, *approved])


def estimate(plan: Plan, candidates: Candidates, judged: Judged) -> Estimate | None:
    """Nothing if no seed was found."""
    presumed = Judged(candidates, [Judgment(x, y) for x, y in plan.presumed]).believed
    presumed = np.setdiff1d(presumed, np.r_[judged.believed, judged.rejected])
    seeds = np.union1d(judged.believed, presumed)
    if not len(seeds):
        return None
    ratios = label_ratios(candidates, seeds)
    types = label_weights(candidates, ratios)
    types[seeds] = 1
    approved = approved_codes(plan)
    codes = np.union1d(candidates.codes(seeds), approved)
    _, matches = candidates.matrices(codes)
    votes = matches[seeds].sum(axis=0).A1 + weights.APPROVED * np.isin(codes, approved)
    seen, against = matches.T @ types, matches.T @ against_seeds(candidates, seeds, types)

    leak = weights.usual_leak(len(candidates))

    def weight(votes: Array) -> Array:
        vouched: Array = np.sqrt(np.maximum(votes - 0.5, 0) / (seen + leak) * (votes + 0.5) / (votes + 0.5 + against))
        return vouched

    evidence = matches @ weight(votes)
    evidence[seeds] = matches[seeds] @ weight(np.maximum(votes - 1, 0))
    state: dict[str, Any] = {"ratios": ratios, "slots": learn_slots(candidates, seeds)}
    state["echo"] = _echo(matches[seeds[:MOST_ECHOES]])
    state["present"] = present_tense(candidates, seeds)
    signs = cheap_signs(candidates, evidence, state)
    state["guess"] = _fitted(signs, seeds, judged, len(candidates), state["echo"])
    return Estimate(seeds, presumed, state, types, codes, weight(votes), guess_odds(signs, state))


def _echo(seeds: csr_matrix) -> float:
    """The share of patterns that a seed typically has in common with the seed most like it."""
    shared = (seeds @ seeds.T).toarray()
    sizes = shared.diagonal().copy()
    np.fill_diagonal(shared, 0)
    return round(float((shared / np.maximum(sizes[:, None] + sizes - shared, 1)).max(axis=1).mean()), 3)


def _fitted(signs: Mapping[str, Array], seeds: Array, judged: Judged, size: int, echo: float) -> dict[str, float]:
    """Each sign's weight, and the bias. Only the likelier candidates take part, since the others change nothing."""
    beliefs = np.zeros(size, dtype=np.int64)
    beliefs[seeds], beliefs[judged.confirmed], beliefs[judged.rejected] = SEED, YES, NO
    rows = np.union1d(np.argsort(-weighted(signs).round(6), kind="stable")[:MOST_FITTED], np.flatnonzero(beliefs))
    defaults = np.array([weights.SIGNS[name].first for name in signs])
    fitted = fit(np.column_stack([column[rows] for column in signs.values()]), beliefs[rows], defaults, size, echo)
    # Doubt must not stop the reading, which may yet dispel it.
    return dict(zip(signs, fitted.weights.tolist(), strict=True)) | {"bias": float(fitted.bias + DOUBT * fitted.doubt)}


def guess_odds(signs: Mapping[str, Array], state: Mapping[str, Any]) -> Array:
    odds: Array = sum((state["guess"][name] * column for name, column in signs.items()), state["guess"]["bias"])
    return odds.round(6)


def against_seeds(candidates: Candidates, seeds: Array, types: Array) -> Array:
    """The type weight of each tuple that gives a seed's subject another object."""
    against: Array = types * np.isin(candidates.x, candidates.x[seeds])
    against[seeds] = 0
    return against


def cheap_signs(candidates: Candidates, evidence: Array, state: Mapping[str, Any]) -> dict[str, Array]:
    """The signs of the first score that are cheap enough to work out for every candidate."""
    signs = {"evidence": np.log(evidence + weights.EVIDENCE_FLOOR)}
    signs |= name_signs(candidates, state["slots"], state.get("fame", {}))
    for name, column in statement_signs(candidates, slice(None), state["present"]).items():
        signs[name] = np.maximum.reduceat(column, candidates.bounds[:-1])
    signs["label_fit"] = np.log(label_weights(candidates, state["ratios"]))
    signs["support"] = np.log(np.diff(candidates.bounds))
    del signs["fame_fit"]  # Until the reading is over, it would only steer it towards the seeds' own names.
    strength = signs["evidence"] + signs["label_fit"]
    best = np.full(len(candidates.entities.keys), -np.inf)
    np.maximum.at(best, candidates.x, strength)
    signs["x_share"] = strength - best[candidates.x]
    reverse = candidates.find(candidates.y, candidates.x)
    signs["reverse"] = np.where(reverse < 0, 0, np.minimum(strength - strength[reverse], 0))
    return signs


def weighted(signs: Mapping[str, Array]) -> Array:
    total: Array = np.sum([weights.SIGNS[name].first * column for name, column in signs.items()], axis=0)
    return total


def columns_of(matrix: csr_matrix, names: list[str]) -> list[tuple[str, ...]]:
    """For each line of a matrix, the names of the columns that it fills."""
    filled = [names[column] for column in matrix.indices.tolist()]
    bounds = matrix.indptr.tolist()
    return [tuple(filled[start:end]) for start, end in zip(bounds, bounds[1:], strict=False)]
