"""Orders the Cypher passes of dual-plus. Python sees each tuple's signs only to fit the weights that the passes use."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from prdual.model.arrays import Array
from prdual.model.relations import Relation
from prdual.ranking.dual_plus import weights
from prdual.ranking.dual_plus.calibration import CUT, cut_of
from prdual.ranking.dual_plus.fitting import SEED, YES, Fit, fit
from prdual.ranking.method import Passes, Verdict

LIKELY = 0.1
"""The score from which a tuple counts towards recall. Lower ones would cost time and add noise."""
STRAY_SCORE, STRAY_GAP, STRAY_COMPANY = 0.5, 1.5, 0.7
"""A seed is pointed out when it scores below this, and these log odds below most, while this share is recovered."""
RECOVERED = 0.25
"""The score at which a held-out seed counts as found again."""
MOST_STRAYS = 5


def rank(passes: Passes, relation: Relation, state: Mapping[str, Any]) -> Verdict:
    options = relation.options
    leak = weights.usual_leak(state["candidates"]) if options.leak is None else options.leak
    passes("plus_trust", subject=state["subject"], rejected=weights.REJECTED)
    passes("plus_vouch", leak=leak + 1e-9, approved=weights.APPROVED, rejected=weights.REJECTED)
    passes("plus_evidence", floor=weights.EVIDENCE_FLOOR)
    passes("plus_reverse")
    if not _score(passes, relation, state, second=False):
        return Verdict(CUT)
    passes("plus_lessons")
    [row] = passes("plus_company", subject=state["subject"], symmetric=relation.symmetric)
    for _ in range(1 if options.rounds is None else options.rounds):
        walk = {"kind": "extraction", "distinct": True, "precision": "next_precision"}
        passes("p1", **walk, leak=weights.WALK_LEAK, contest=weights.CONTEST)
        passes("p2", **walk, held_out=True, power=weights.POWER)
    scored = _score(passes, relation, state, second=True, sharing=weights.USUAL_SPREAD - row["spread"])
    _precision_and_recall(passes)
    return _verdict(passes, relation, *scored) if scored else Verdict(CUT)


def _score(
    passes: Passes, relation: Relation, state: Mapping[str, Any], second: bool, sharing: float = 0.0
) -> tuple[Fit, list[str], Array] | None:
    for side, share in enumerate(("next_x_share", "next_y_share")):
        passes("plus_rivals", side=side, share=share, symmetric=relation.symmetric)
    shape = {"stored": weights.STORED_SIGNS, "power": weights.POWER, "floor": weights.SCORE_FLOOR}
    [row] = passes("plus_signs", **shape, second=second, sharing=sharing)
    if not row["keys"]:
        return None
    order = np.argsort(row["keys"])
    signs, beliefs = np.array(row["signs"])[order], np.array(row["beliefs"])[order]
    defaults = np.array(list(weights.defaults(state["subject"], relation.symmetric, second).values()))
    fitted = fit(signs, beliefs, defaults, max(state["candidates"], len(order)), state["echo"])
    passes("plus_score", weights=fitted.weights.tolist(), bias=float(fitted.bias), floor=weights.SCORE_FLOOR)
    return fitted, sorted(row["keys"]), beliefs


def _precision_and_recall(passes: Passes) -> None:
    passes("plus_start", likely=LIKELY)
    for kind in ("search", "extraction"):
        passes("p1", kind=kind, distinct=True, precision="next_start", leak=weights.LISTING_LEAK, contest=0.0)
        passes("r1", kind=kind, distinct=True, recall="next_recall")
    passes("r2", kind="extraction", distinct=True, recall="next_recall")
    passes("plus_patterns")


def _verdict(passes: Passes, relation: Relation, fitted: Fit, keys: list[str], beliefs: Array) -> Verdict:
    seeds = np.flatnonzero(beliefs == SEED)
    scores = fitted.scores[seeds]
    recovered = int((scores >= RECOVERED).sum())
    figures = {"seeds": len(seeds), "recovered": recovered, "doubt": round(fitted.doubt, 3)}
    figures["bias"] = float(fitted.bias)
    figures |= {f"weight:{sign}": weight for sign, weight in zip(weights.SIGNS, fitted.weights.tolist(), strict=True)}
    notices = []
    if (beliefs > 0).sum() < 2:
        notices.append("The documents state fewer than two seeds, so little is accepted. Give about ten, or a --hint.")
    elif fitted.doubt >= 0.5:
        notices.append(
            "The seeds do not predict each other, so little is accepted. Check that they are all of one relation and "
            "in the same column order. More seeds that the documents state in words would help, or a --hint."
        )
    elif len(seeds) > 1 and any(judgment.origin == "seed" for judgment in relation.judgments):
        notices.append(f"Held out in turn, {recovered} of the {len(seeds)} seeds in the documents were found again.")
    if len(seeds) > 2 and recovered >= STRAY_COMPANY * (len(seeds) - 1):
        odds = np.log(scores + 1e-9) - np.log1p(1e-9 - scores)
        apart = (scores < STRAY_SCORE) & (odds < np.quantile(odds, 0.25, method="higher") - STRAY_GAP)
        strays = [keys[seeds[at]] for at in np.argsort(scores, kind="stable")[:MOST_STRAYS] if apart[at]]
        for row in passes("plus_names", keys=strays):
            notices.append(
                f'The seed "{row["x"]}", "{row["y"]}" is not stated like the others. Check that it is right.'
            )
    cut = cut_of(fitted.scores[beliefs == 0], int((np.abs(beliefs) == YES).sum()))
    return Verdict(cut, tuple(notices), figures)
