"""Scores a graph that is in Neo4j. It reads no text, and the sums over contexts are Cypher passes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from prdual.features.graph import NO_LABEL, Patterns, Tuples, believed
from prdual.learning.inference import Scores, infer
from prdual.learning.model import RelationModel, model_in
from prdual.learning.summary import summary
from prdual.model.arrays import Array
from prdual.model.relations import Pair, RankOptions, Relation
from prdual.ranking.method import Passes, Verdict
from prdual.scoring.cut import cut_after_verdicts
from prdual.scoring.function import logistic

LIKELY = 0.1
"""The score from which a tuple counts towards recall. Lower ones would cost time and add noise."""
LISTING_LEAK = 0.25
"""The leak of the step that gives patterns the precision that is shown."""


class StoredContexts:
    def __init__(self, passes: Passes, tuples: list[str], patterns: list[str]) -> None:
        self._passes, self.tuples, self.patterns = passes, tuples, patterns

    def to_patterns(self, by_tuple: Array) -> Array:
        return self._sums("p1_sums", self.tuples, by_tuple, self.patterns)

    def to_tuples(self, by_pattern: Array) -> Array:
        return self._sums("p2_sums", self.patterns, by_pattern, self.tuples)

    def _sums(self, name: str, keys: list[str], rows: Array, onto: list[str]) -> Array:
        width, given = rows.shape[1], np.flatnonzero(rows.any(axis=1))
        values = dict(zip([keys[at] for at in given], rows[given].tolist(), strict=True))
        (found,) = self._passes(name, values=values, width=width)
        sums = dict(zip(found["keys"], found["sums"], strict=True))
        return np.array([sums.get(key) or [0.0] * width for key in onto], dtype=float).reshape(-1, width)


@dataclass(frozen=True)
class StoredScores:
    contexts: StoredContexts
    tuples: Tuples
    patterns: Patterns
    names: list[Pair]
    name_keys: list[str]
    """Those that `tuples.x` and `tuples.y` number."""
    scores: Scores


def stored_scores(passes: Passes, model: RelationModel, options: RankOptions) -> StoredScores | None:
    """Changes nothing in the database. Nothing if the graph is empty."""
    rows = sorted(passes("best_statements", least=NO_LABEL)[0]["tuples"], key=lambda row: row[0])
    if not rows:
        return None
    keys, x, y, x_keys, y_keys, beliefs, judged, second, features = zip(*rows, strict=True)
    name_keys, numbers = np.unique(np.array([*x_keys, *y_keys], dtype=object), return_inverse=True)
    columns = dict(zip(model.stored_features, np.array(features, dtype=float).T, strict=True))
    columns["second_label"] = np.array(second, dtype=float)
    tuples = Tuples(
        numbers[: len(keys)], numbers[len(keys) :], model.symmetric, columns, np.array(beliefs), np.array(judged)
    )
    found = sorted(passes("extraction_patterns")[0]["patterns"])
    table = np.array([row[1:] for row in found], dtype=float).reshape(-1, 4)
    patterns = Patterns(table[:, :2], table[:, 2], table[:, 3] > 0)
    contexts = StoredContexts(passes, list(keys), [row[0] for row in found])
    scores = infer(contexts, tuples, patterns, model.score, options)
    return StoredScores(contexts, tuples, patterns, list(zip(x, y, strict=True)), name_keys.tolist(), scores)


def rank(passes: Passes, relation: Relation, state: Mapping[str, Any]) -> Verdict:
    if (model := model_in(state)) is None:
        (kept,) = passes("keep_scores")
        notice = f"Its scores are those of an earlier release. Run `prdual learn {relation.name}`."
        return Verdict(kept["cut"], (notice,))
    if (found := stored_scores(passes, model, relation.options)) is None:
        return Verdict(model.cut)
    scores = logistic(found.scores.odds)
    start = believed(found.tuples, scores)
    recall = start * (start >= LIKELY) / max(start[start >= LIKELY].sum(), 1e-9)
    passes(
        "set_scores",
        values=dict(zip(found.contexts.tuples, np.column_stack([scores, start, recall]).tolist(), strict=True)),
    )
    # One step of each of the paper's walks, from the scores, gives the precision and the recall that are shown.
    for kind in ("search", "extraction"):
        passes("p1", kind=kind, distinct=True, precision="next_precision", leak=LISTING_LEAK)
        passes("r1", kind=kind, distinct=True, recall="next_recall")
    passes("p2", kind="extraction", distinct=True, precision="next_precision")
    passes("r2", kind="extraction", distinct=True, recall="next_recall")
    passes("order_patterns")
    own = cut_after_verdicts(model.cut, scores[found.tuples.belief == 0], int(found.tuples.judged.sum()))
    cut = own if relation.options.cut is None else relation.options.cut
    return Verdict(own, *summary(model, found.tuples, found.names, scores, cut))
