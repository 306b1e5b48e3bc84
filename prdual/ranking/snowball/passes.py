"""Orders Snowball's Cypher passes: pattern confidence, tuple confidence and promotion, in rounds."""

from prdual.model.relations import Relation
from prdual.ranking.method import Passes, Verdict
from prdual.ranking.snowball import settings


def rank(passes: Passes, relation: Relation) -> Verdict:
    options = relation.options
    costs = {"negative": settings.NEGATIVE, "unknown": settings.UNKNOWN}
    costs["leak"] = settings.LEAK if options.leak is None else options.leak
    passes("snowball_start")
    for number in range(options.rounds or settings.ROUNDS):
        if number and not _promote(passes):
            break
        passes("snowball_patterns", **costs, best=settings.BEST, symmetric=relation.symmetric)
        passes("snowball_tuples")
    passes("snowball_queries")
    return Verdict(settings.CUT)


def _promote(passes: Passes) -> int:
    [row] = passes("snowball_promote", promotion=settings.PROMOTION, most=settings.PROMOTED_PER_ROUND)
    return int(row["promoted"])
