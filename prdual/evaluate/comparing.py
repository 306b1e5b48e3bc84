"""Measures methods against a table of true pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prdual.errors import InputError
from prdual.evaluate.gold import Gold
from prdual.evaluate.measures import measure
from prdual.evaluate.trials import Trial, current_trial
from prdual.files.tables import GoldPair
from prdual.learn import Learner
from prdual.model.evaluation import Comparison, Measured
from prdual.model.relations import Relation
from prdual.store import graphs


def compare(
    learner: Learner, relation: Relation, methods: Sequence[str], pairs: Sequence[GoldPair], partial: bool
) -> Comparison:
    graph = graphs.load_graphs(learner.database, relation.name)[relation.method]
    # A table with no further cells measures the pairs.
    rows = any(cell for pair in pairs for cell in pair.further)
    pairs = pairs if rows else [replace(pair, further=()) for pair in pairs]
    gold = Gold(pairs, graph.kinds, relation.symmetric, partial, graph.language or "en")
    told = {n for own in relation.judgments for n in gold.having(gold.named([own.x], [own.y]), own.further)}
    trials = [current_trial(learner, relation, method, rows) for method in methods if len(told) < len(gold.pairs)]
    # A seed may be spelled otherwise in the table. All methods must be left with the same pairs to find.
    told |= {number for trial in trials for item in trial.tuples if item.belief for number in gold.matches(item)}
    if len(told) == len(gold.pairs):
        raise InputError(
            "Every true pair is a seed or has a verdict, and those are left out. "
            "Add other true pairs, or evaluate with no --gold to hold seeds out."
        )
    measured = [measure(trial, gold, told) for trial in trials]
    for doubt in _doubts(gold, trials[0], measured[0]):
        learner.progress.notice(doubt)
    return Comparison(measured, relation.all_slots if rows else relation.slots, len(gold.pairs) - len(told))


def _doubts(gold: Gold, trial: Trial, measured: Measured) -> Iterator[str]:
    """Signs that the table, and not the method, is why the figures are low."""
    accepted = [item for item in trial.tuples if item.belief > 0 or item.score >= trial.cut]
    forwards = sum(bool(gold.matches(item)) for item in accepted)
    backwards = sum(bool(gold.named([item.y], [item.x])) for item in accepted)
    false = [mistake for mistake in measured.mistakes if mistake.kind == "false"]
    uncovered = sum(not gold.covers(mistake.x, mistake.y) for mistake in false)
    if backwards > 2 * forwards:
        yield "The true pairs seem to stand the other way round. Swap the columns, or head them with the slots' names."
    elif 2 * uncovered > len(false):
        yield (
            f"Of the false facts of {measured.method}, {uncovered:,} of {len(false):,} have a subject that the table "
            "lacks. If it covers only some subjects, add --partial."
        )
