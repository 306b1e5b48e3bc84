"""Splits a tuple's score into parts that add up to it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from prdual.explain.case import Case
from prdual.model.explanations import Part, Rival
from prdual.ranking.dual_plus.weights import EVIDENCE_FLOOR, POWER, SCORE_FLOOR, SIGNS
from prdual.store import grounds
from prdual.store.grounds import ContextRow, Grounds
from prdual.store.results import TupleRow

RIVAL_SIGNS = ("reverse", "x_share", "y_share")
FLOORS = {"evidence": EVIDENCE_FLOOR, "precision": SCORE_FLOOR}
"""The signs that are sums over patterns, and what they are with none."""
MOST_RIVALS = 10
NEGLIGIBLE = 1e-9

_WEIGHT = "weight:"


def parts_of(case: Case, row: TupleRow) -> tuple[Part, ...]:
    found, figures = grounds.read_grounds(case.database, row.id), grounds.read_figures(case.database, case.edition)
    if found.signs and "bias" in figures:
        parts = in_score(list(_in_odds(case, row, found, figures)))
    else:
        parts = _by_contexts(case, row, found.contexts)
    if row.origin != "extracted":
        said = "it is a seed" if row.origin == "seed" else f"you judged it {'right' if row.accepted else 'wrong'}"
        rest = row.score - sum(part.amount for part in parts)
        parts.append(Part("judgment", row.origin, f"{said}, which sets the score to {row.score:g}", rest))
    return tuple(parts)


def in_score(parts: Sequence[Part]) -> list[Part]:
    """Turns log odds, of which the first part is the base, into amounts of score.

    All that leads from the base to the score is scaled alike, so no part's amount depends on their order.
    """
    base, *others = [part.odds or 0.0 for part in parts]
    start, rise = _logistic(base), sum(others)
    slope = (_logistic(base + rise) - start) / rise if abs(rise) > 1e-6 else start * (1 - start)
    amounts = [start, *(slope * odds for odds in others)]
    return [replace(part, amount=amount) for part, amount in zip(parts, amounts, strict=True)]


def _logistic(odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(odds / 2)


def _in_odds(case: Case, row: TupleRow, found: Grounds, figures: Mapping[str, float]) -> Iterator[Part]:
    """Each sign counts by how far it is from that of a usual fact, but for patterns and rivals, which start at none."""
    weights = {name.removeprefix(_WEIGHT): weight for name, weight in figures.items() if name.startswith(_WEIGHT)}
    signs = dict(zip(weights, found.signs or (), strict=True))
    usual = signs | dict(zip(weights, grounds.usual_signs(case.database, case.edition), strict=False))
    votes = {"evidence": _votes(row, found), "precision": _precisions(found)}
    votes = {name: own for name, own in votes.items() if any(own)}
    usual |= dict.fromkeys(RIVAL_SIGNS, 0.0) | {name: math.log(floor) for name, floor in FLOORS.items()}
    usual |= {name: signs[name] for name in FLOORS if name not in votes}
    base = figures["bias"] + sum(weight * usual[name] for name, weight in weights.items())
    yield Part("base", "base", "a usual fact of this relation, before any pattern or rival counts", 0.0, base)
    odds = {name: weight * (signs[name] - usual[name]) for name, weight in weights.items()}
    shares = [[(abs(odds[name]) + NEGLIGIBLE) * vote / sum(own) for vote in own] for name, own in votes.items()]
    total = sum(odds.pop(name) for name in FLOORS)
    for part in _pattern_parts(case, row, found.contexts, list(map(sum, zip(*shares, strict=True)))) if shares else ():
        yield replace(part, odds=total * part.amount)
    for name in sorted(odds, key=lambda name: -odds[name]):
        if abs(odds[name]) > NEGLIGIBLE:
            yield _sign_part(case, row, name, odds[name])


def _votes(row: TupleRow, found: Grounds) -> list[float]:
    """A tuple gets each pattern's weight without what it gave that pattern itself."""
    own = int(found.presumed) if row.origin == "extracted" else 1 if row.accepted else 2
    return [context.weights[own] if context.weights else 0.0 for context in found.contexts]


def _precisions(found: Grounds) -> list[float]:
    return [context.precision**POWER if context.weights and not context.banned else 0.0 for context in found.contexts]


def _sign_part(case: Case, row: TupleRow, name: str, odds: float) -> Part:
    meaning = SIGNS[name].meaning if name in SIGNS else name
    if name not in RIVAL_SIGNS:
        return Part("sign", name, meaning, 0.0, odds)
    rivals = tuple(Rival(other.x, other.y, other.score) for other in case.rivals(row, name)[:MOST_RIVALS])
    return Part("rivals", name, meaning, 0.0, odds, rivals=rivals)


def _by_contexts(case: Case, row: TupleRow, contexts: Sequence[ContextRow]) -> list[Part]:
    """For methods without signs. As in rule P2, a pattern counts by its precision and its count with the tuple."""
    if row.origin != "extracted":
        score = 0.0
    elif not contexts:
        return [Part("base", "base", "the score that the method gave without any pattern", row.score)]
    else:
        score = row.score
    votes = [context.times * context.precision for context in contexts]
    parts = _pattern_parts(case, row, contexts, votes if any(votes) else [context.times for context in contexts])
    return [replace(part, amount=score * part.amount) for part in parts]


def _pattern_parts(case: Case, row: TupleRow, contexts: Sequence[ContextRow], votes: Sequence[float]) -> list[Part]:
    """Largest first, each with its share of the votes as its amount."""
    total = sum(votes)
    voting = [(vote / total, context) for vote, context in zip(votes, contexts, strict=True) if vote > 0]
    # Of patterns that weigh the same, a wording is easier to read than a dependency path.
    voting.sort(key=lambda item: (-round(item[0], 6), not item[1].name.replace("…", "").isascii(), item[1].name))
    seeds = grounds.vouching_seeds(case.database, row.id, [context.id for _, context in voting])
    return [
        Part("pattern", p.name, f"{p.kind} pattern", share, seeds=seeds.get(p.id, ()), approved=bool(p.approved))
        for share, p in voting
    ]
