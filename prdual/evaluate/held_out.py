"""Estimates how well methods do from the seeds and verdicts alone, by learning without each part of them in turn.

Each part gets a graph of its own. Ranking the stored graph again would flatter: its patterns came from those pairs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt
from zlib import crc32

from prdual.errors import InputError
from prdual.evaluate.trials import Trial, current_trial, fresh_trial
from prdual.learn import Learner
from prdual.model.evaluation import Estimated, Estimates, Mistake, Share
from prdual.model.relations import Judgment, Relation
from prdual.store.graphs import judged_keys, load_graphs
from prdual.store.relations import standing_judgments

FOLDS = 4
"""Each costs one `learn`. With fewer, so many seeds are missing at a time that the method looks worse than it is."""
Z = 1.96

_Held = tuple[frozenset[str], Judgment]
"""A judgment, with the keys that its tuple may have."""


def estimate(learner: Learner, relation: Relation, methods: Sequence[str]) -> Estimates:
    relation = replace(relation, judgments=standing_judgments(relation))
    stated = _stated(relation, current_trial(learner, relation, relation.method))
    if sum(judgment.verdict for _, judgment in stated) < 2:
        raise InputError(
            "An estimate needs at least two seeds or confirmed pairs that the documents state. "
            "Add some, or give a table of true pairs with --gold."
        )
    folds = [stated[at::FOLDS] for at in range(min(FOLDS, len(stated)))]
    return Estimates([_estimated(learner, relation, method, folds) for method in methods], relation.slots)


def wilson(hits: int, trials: int) -> Share:
    """Wilson's interval, which stays sound for few trials and for shares near 0 or 1."""
    middle = (hits + Z * Z / 2) / (trials + Z * Z)
    reach = Z * sqrt(hits * (trials - hits) / max(trials, 1) + Z * Z / 4) / (trials + Z * Z)
    return Share(hits, trials, max(middle - reach, 0.0), min(middle + reach, 1.0))


def _stated(relation: Relation, trial: Trial) -> list[_Held]:
    """One judgment for each judged tuple, in an order that spreads seeds, yeses and noes evenly over the folds."""
    tuples = {key: item for item in trial.tuples if item.belief for key in (item.key, item.spelled) if key}
    stated = {}
    for judgment in relation.judgments:
        keys = judged_keys(trial.graph, judgment.x, judgment.y, relation.symmetric)
        if found := min(keys & tuples.keys(), default=None):
            stated[tuples[found].key] = frozenset(keys | {tuples[found].key}), judgment
    return sorted(stated.values(), key=lambda held: (held[1].verdict, held[1].origin, crc32(min(held[0]).encode())))


def _estimated(learner: Learner, relation: Relation, method: str, folds: list[list[_Held]]) -> Estimated:
    outcomes = [outcome for at in range(len(folds)) for outcome in _outcomes(learner, relation, method, folds, at)]
    found = [accepted for judgment, _, accepted in outcomes if judgment.verdict]
    # Seeds are all true, and so no sample of what is accepted.
    right = [judgment.verdict for judgment, _, accepted in outcomes if accepted and judgment.origin == "judged"]
    mistakes = [
        Mistake("false" if accepted else "miss", judgment.x, judgment.y, score)
        for judgment, score, accepted in sorted(outcomes, key=lambda outcome: -(outcome[1] or 0))
        if accepted != judgment.verdict
    ]
    return Estimated(method, wilson(sum(found), len(found)), wilson(sum(right), len(right)), tuple(mistakes))


def _outcomes(
    learner: Learner, relation: Relation, method: str, folds: list[list[_Held]], at: int
) -> Iterator[tuple[Judgment, float | None, bool]]:
    """Each judgment of one fold, with its score if it is a tuple, and whether it was accepted."""
    held = {key for keys, _ in folds[at] for key in keys}
    graph = load_graphs(learner.database, relation.name)[relation.method]
    rest = [j for j in relation.judgments if held.isdisjoint(judged_keys(graph, j.x, j.y, relation.symmetric))]
    trial = fresh_trial(learner, replace(relation, judgments=tuple(rest)), method, f"{method}, part {at + 1}")
    scores = {key: item.score for item in reversed(trial.tuples) for key in (item.key, item.spelled)}
    for keys, judgment in folds[at]:
        score = max((scores[key] for key in keys if key in scores), default=None)
        yield judgment, score, score is not None and score >= trial.cut
