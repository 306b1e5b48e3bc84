"""Splits a tuple's score into parts that add up to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from prdual.explain.case import Case
from prdual.features import answers, candidates, graph, links, meaning, neighbours, verdicts
from prdual.learning.model import RelationModel
from prdual.learning.stored import StoredScores, stored_scores
from prdual.model.explanations import Part, Rival
from prdual.scoring.function import contributions, log_odds, logistic
from prdual.store import grounds
from prdual.store.grounds import ContextRow
from prdual.store.results import TupleRow

MEANINGS = {
    name: text
    for own in (links, candidates, meaning, answers, neighbours, graph, verdicts)
    for name, text in own.MEANINGS.items()
}
PATTERN_FEATURES = (
    "seed_patterns",
    "best_seed_patterns",
    "sentence_patterns",
    "patterns_to_seeds",
    "precision",
    "mean_precision",
    "patterns",
    "approved",
    "hinted",
)
"""What these add is shared out among the tuple's patterns."""
RIVAL_FEATURES = {
    "reverse": ("reverse", "early_reverse"),
    "rivals": ("rivals", "subject_rivals", "early_rivals", "early_subject_rivals"),
}
RIVAL_MEANINGS = {"reverse": "the same pair the other way round", "rivals": "likelier facts with one of its names"}
MOST_RIVALS = 10
NEGLIGIBLE = 1e-9


def parts_of(case: Case, row: TupleRow) -> tuple[Part, ...]:
    contexts = grounds.read_contexts(case.database, row.id)
    found = case.model and stored_scores(
        grounds.reading_passes(case.database, case.edition), case.model, case.graph.options
    )
    if case.model and found and row.key in found.contexts.tuples:
        parts = in_score(list(_in_odds(case, row, case.model, found, contexts)))
    else:
        parts = _by_contexts(case, row, contexts)
    rest = row.score - sum(part.amount for part in parts)
    if row.origin != "extracted":
        said = "it is a seed" if row.origin == "seed" else f"you judged it {'right' if row.accepted else 'wrong'}"
        parts.append(Part("judgment", row.origin, f"{said}, which sets the score to {row.score:g}", rest))
    elif abs(rest) > 1e-4:
        parts.append(Part("base", "pending", "changes that are not ranked yet", rest))
    else:
        # What rounding left over.
        parts[0] = replace(parts[0], amount=parts[0].amount + rest)
    return tuple(parts)


def in_score(parts: Sequence[Part]) -> list[Part]:
    """Turns log odds, of which the first part is the base, into amounts of score.

    All that leads from the base to the score is scaled alike, so no part's amount depends on their order.
    """
    base, *others = [part.odds or 0.0 for part in parts]
    (start, end), rise = logistic(np.array([base, base + sum(others)])).tolist(), sum(others)
    slope = (end - start) / rise if abs(rise) > 1e-6 else start * (1 - start)
    amounts = [start, *(slope * odds for odds in others)]
    return [replace(part, amount=amount) for part, amount in zip(parts, amounts, strict=True)]


def _in_odds(
    case: Case, row: TupleRow, model: RelationModel, found: StoredScores, contexts: Sequence[ContextRow]
) -> Iterator[Part]:
    """Each feature counts by how far it is from that of a usual tuple that has no pattern, rival or answer."""
    at, features, weights = found.contexts.tuples.index(row.key), found.scores.features, found.scores.learned.weights
    own = {name: float(column[at]) for name, column in features.items()}
    usual = {
        name: float(np.median(known)) for name, column in features.items() if len(known := column[~np.isnan(column)])
    }
    usual |= {name: float(features[name].min()) for name in PATTERN_FEATURES if name in features}
    usual |= dict.fromkeys(answers.MEANINGS, np.nan) | {
        name: 0.0 for names in RIVAL_FEATURES.values() for name in names
    }
    usual |= {"read": 0.0, "excluded": 0.0, "banned": 0.0} | dict.fromkeys(verdicts.MEANINGS, 0.0)
    usual["label"] = float(log_odds(model.label, _columns(usual))[0])
    odds = contributions(weights, own, usual)
    # The soft label is itself a score, so what it adds is handed on to its own features.
    inner, outer = contributions(model.label, own, usual), odds.pop("label", 0.0)
    if abs(total := sum(inner.values())) > NEGLIGIBLE:
        odds |= {name: odds.get(name, 0.0) + amount * outer / total for name, amount in inner.items()}
    yield Part(
        "base",
        "base",
        "a usual pair of this relation, before any pattern, answer or rival counts",
        0.0,
        float(log_odds(weights, _columns(usual))[0]),
    )
    votes = [
        context.precision**3 + 1e-6 if context.kind == "extraction" and not context.banned else 0.0
        for context in contexts
    ]
    if any(votes):
        total = sum(odds.pop(name, 0.0) for name in PATTERN_FEATURES)
        yield from (replace(part, odds=total * part.amount) for part in _pattern_parts(case, row, contexts, votes))
    if dialogue := grounds.read_dialogue(case.database, row.id):
        total = sum(odds.pop(name, 0.0) for name in answers.MEANINGS)
        yield Part("reader", "reader", "what the reader said of its best sentence", 0.0, total, dialogue=dialogue)
    for name, members in RIVAL_FEATURES.items():
        if abs(total := sum(odds.pop(member, 0.0) for member in members)) > NEGLIGIBLE:
            rivals = tuple(Rival(other.x, other.y, other.score) for other in case.rivals(row, name)[:MOST_RIVALS])
            yield Part("rivals", name, RIVAL_MEANINGS[name], 0.0, total, rivals=rivals)
    for name in sorted(odds, key=lambda name: -odds[name]):
        if abs(odds[name]) > NEGLIGIBLE:
            yield Part("sign", name, MEANINGS.get(name, name), 0.0, odds[name])


def _columns(row: Mapping[str, float]) -> dict[str, np.ndarray]:
    return {name: np.array([value]) for name, value in row.items()}


def _by_contexts(case: Case, row: TupleRow, contexts: Sequence[ContextRow]) -> list[Part]:
    """For methods without features. As in rule P2, a pattern counts by its precision and its count with the tuple."""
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
