"""QXtract: runs the extractor on a sample, learns queries from the useful text, and takes their results in turn."""

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.candidates.plan import Plan
from prdual.learning.searching import explore
from prdual.model.arrays import Array
from prdual.ranking.classic.pool import Pool
from prdual.ranking.classic.retrieval import Retrieval, in_turn
from prdual.ranking.snowball.rounds import grow

QUERIES = 20
EXTRACTED = 0.5
"""The confidence from which a tuple makes its sentences useful. Lower lets the queries drift."""


def _useful(pool: Pool) -> Array:
    """The seeds' statements, and those from which Snowball extracts a tuple."""
    grown, seeded = grow(pool), pool.seeds[pool.tuple]
    confidence = (grown.confidence * ~pool.rejected)[pool.tuple]
    extracted = np.flatnonzero((confidence >= EXTRACTED) & (grown.similar.getnnz(axis=1) > 0) & ~seeded)
    return np.concatenate([np.flatnonzero(seeded), extracted[np.argsort(-confidence[extracted], kind="stable")]])


QXTRACT = Retrieval(_useful, in_turn, longest_phrase=1, most_queries=QUERIES)
"""Its queries are words, alone or in pairs."""


def reading_budget(context: ParseContext, plan: Plan) -> int:
    """How many sentences the default method reads for the same seeds. It has to do that reading to tell."""
    if plan.reads_all(size := context.corpus.size()):
        return size
    reading = plan.reading(context)
    explore(plan, reading)
    return len(reading.read)
