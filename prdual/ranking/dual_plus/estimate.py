"""A quick guess at which candidates matter. It steers the reading and picks what is stored, but is never a score."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit

from prdual.candidates.batch import pattern_codes
from prdual.candidates.judged import Judged
from prdual.candidates.labels import label_ratios, label_weights
from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.model.arrays import Array
from prdual.model.relations import Judgment
from prdual.patterns.keys import pattern_of
from prdual.ranking.dual_plus import weights
from prdual.ranking.dual_plus.calibration import DOUBT, formulaic
from prdual.ranking.dual_plus.fitting import NO, SEED, YES, fit
from prdual.ranking.dual_plus.signs import (
    learn_slots,
    name_signs,
    phrase_fit,
    present_tense,
    share,
    statement_signs,
    subject_side,
)

SHARPNESS, CAUTION = 1.5, 0.5
"""Turn the guessed odds into belief. Taken as they are, the mass of weak candidates would outweigh the facts."""
WARINESS = 0.8
"""The log odds that every guess loses, since the cheap signs tell true from false less well than the score does."""
MOST_FITTED = 50_000
MOST_ECHOES = 20
"""Among more seeds, each finds a near twin by chance."""


@dataclass(frozen=True, slots=True)
class Estimate:
    seeds: Array
    """The tuples that are believed or presumed."""
    presumed: Array
    rejected: Array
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
    seen = matches.T @ types + weights.usual_leak(len(candidates))

    def weight(votes: Array, against: Array | float) -> Array:
        vouched: Array = np.sqrt(np.maximum(votes - 0.5, 0) / seen * (votes + 0.5) / (votes + 0.5 + against))
        return vouched

    def evidence(against: Array | float) -> Array:
        sums: Array = matches @ weight(votes, against)
        sums[seeds] = matches[seeds] @ weight(np.maximum(votes - 1, 0), against)
        return sums

    state: dict[str, Any] = {"ratios": ratios, "slots": learn_slots(candidates, seeds)}
    state["subject"] = subject_side(candidates, seeds, np.log((evidence(0.0) + weights.EVIDENCE_FLOOR) * types))
    state["echo"] = _echo(matches[seeds[:MOST_ECHOES]])
    state["present"] = present_tense(candidates, seeds)
    against = matches.T @ against_seeds(candidates.sides[state["subject"]], seeds, types)
    signs = cheap_signs(candidates, evidence(against), state)
    usual = weights.defaults(state["subject"], candidates.symmetric)
    state["guess"] = _fitted(signs, usual, seeds, judged, state["echo"])
    odds = guess_odds(signs, state)
    return Estimate(seeds, presumed, judged.rejected, state, types, codes, weight(votes, against), odds)


def _echo(seeds: csr_matrix) -> float:
    """The share of patterns that a seed typically has in common with the seed most like it."""
    shared = (seeds @ seeds.T).toarray()
    sizes = shared.diagonal().copy()
    np.fill_diagonal(shared, 0)
    return round(float((shared / np.maximum(sizes[:, None] + sizes - shared, 1)).max(axis=1).mean()), 3)


def _fitted(
    signs: Mapping[str, Array], usual: Mapping[str, float], seeds: Array, judged: Judged, echo: float
) -> dict[str, float]:
    """Each sign's weight, and the bias. Only the likelier candidates take part, since the others change nothing."""
    odds = weighted(signs, usual).round(6)
    beliefs = np.zeros(len(odds), dtype=np.int64)
    beliefs[seeds], beliefs[judged.confirmed], beliefs[judged.rejected] = SEED, YES, NO
    rows = np.union1d(np.argsort(-odds, kind="stable")[:MOST_FITTED], np.flatnonzero(beliefs))
    columns, defaults = [column[rows] for column in signs.values()], np.array([usual[name] for name in signs])
    fitted = fit(np.column_stack(columns), beliefs[rows], defaults, len(odds), echo)
    # Doubt must not stop the reading, which may yet dispel it.
    bias = fitted.bias + DOUBT * fitted.doubt - WARINESS * (1 - formulaic(echo))
    return dict(zip(signs, fitted.weights.tolist(), strict=True)) | {"bias": float(bias)}


def guess_odds(signs: Mapping[str, Array], state: Mapping[str, Any]) -> Array:
    odds: Array = weighted(signs, state["guess"]) + state["guess"]["bias"]
    return odds.round(6)


def against_seeds(subjects: Array, seeds: Array, types: Array) -> Array:
    """The type weight of each tuple that gives a seed's subject another object."""
    against: Array = types * np.isin(subjects, subjects[seeds])
    against[seeds] = 0
    return against


def cheap_signs(candidates: Candidates, evidence: Array, state: Mapping[str, Any]) -> dict[str, Array]:
    """The signs of the first score that are cheap enough to work out for every candidate."""
    signs = {"evidence": np.log(evidence + weights.EVIDENCE_FLOOR)} | name_signs(candidates, state)
    del signs["fame_fit"]  # Until the reading is over, it would only steer it towards the seeds' own names.
    signs["name_fit"] = np.minimum(phrase_fit(candidates, state, 0), phrase_fit(candidates, state, 1))
    for name, column in statement_signs(candidates, slice(None), state["present"]).items():
        signs[name] = np.maximum.reduceat(column, candidates.bounds[:-1])
    signs["label_fit"] = np.log(label_weights(candidates, state["ratios"]))
    signs["support"] = np.log(np.diff(candidates.bounds))
    strength = signs["evidence"] + signs["label_fit"]
    signs |= {"x_share": share(candidates.x, strength), "y_share": share(candidates.y, strength)}
    reverse = candidates.find(candidates.y, candidates.x)
    signs["reverse"] = np.where(reverse < 0, 0, np.minimum(strength - strength[reverse], 0))
    return {name: column.astype(np.float32) for name, column in signs.items()}


def weighted(signs: Mapping[str, Array], by: Mapping[str, float]) -> Array:
    total: Array = sum((np.float64(by[name]) * column for name, column in signs.items()), np.zeros(1))
    return total


def columns_of(matrix: csr_matrix, names: list[str]) -> list[tuple[str, ...]]:
    """For each line of a matrix, the names of the columns that it fills."""
    filled = [names[column] for column in matrix.indices.tolist()]
    bounds = matrix.indptr.tolist()
    return [tuple(filled[start:end]) for start, end in zip(bounds, bounds[1:], strict=False)]
