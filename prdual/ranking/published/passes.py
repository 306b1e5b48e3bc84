"""Orders QuestP and QuestR as published: counts of occurrences, no leak, and a fixed number of rounds."""

from prdual.model.relations import Relation
from prdual.ranking.method import Passes, Verdict

ROUNDS = 3
"""The equations have no useful fixed point: with more rounds, every precision drifts towards 1."""
ACCEPTED_MASS = 0.6
"""The best tuples are accepted until they hold this share of the F of all but the seeds."""
CUT = 0.5


def rank(passes: Passes, relation: Relation, kinds: tuple[str, ...]) -> Verdict:
    for number, kind in enumerate(kinds):
        _walk(passes, relation, kind)
        passes("published_f", kind=kind, first=number == 0, share=1 / len(kinds))
    passes("published_score", mass=ACCEPTED_MASS)
    return Verdict(CUT)


def _walk(passes: Passes, relation: Relation, kind: str) -> None:
    options, graph = relation.options, {"kind": kind, "distinct": False}
    passes("published_start")
    for _ in range(options.rounds or ROUNDS):
        passes("p1", **graph, precision="walk_precision", leak=options.leak or 0.0)
        passes("r1", **graph, recall="walk_recall")
        if relation.pattern_verdicts or relation.hints:
            passes("published_verdicts")
        passes("p2", **graph, precision="walk_precision")
        passes("r2", **graph, recall="walk_recall")
