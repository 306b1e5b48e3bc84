"""Features from what the reader said of a statement. A statement that it was not asked about has none."""

from collections.abc import Sequence

import numpy as np

from prdual.model.arrays import Array
from prdual.reader.answers import Support
from prdual.reader.questions import Questions
from prdual.scoring.function import logistic

MEANINGS = {
    "read": "whether the reader was asked about it",
    "entailment": "whether the reader finds that the sentence says so",
    "entailed": "the reader's yes or no to that",
    "any_entailment": "whether it finds so in any of the relation's wordings",
    "entailment_to_seeds": "that, against what it said of the seeds",
    "entailment_to_others": "that, against what it said of pairs taken by chance",
    "better_answer": "whether the reader, asked for one name given the other, answers with it: the better of the two",
    "worse_answer": "the same for the worse of the two",
    "answer_to_seeds": "that, against how it answered for the seeds",
    "better_choice": "whether it prefers that name to all else in the sentence: the better of the two",
    "worse_choice": "the same for the worse of the two",
    "better_exact": "whether it answers with exactly these words: the better of the two",
    "worse_exact": "the same for the worse of the two",
    "answer_boundary": "whether it prefers these words to a longer or shorter span",
    "worse_type": "whether the reader takes its names for what the slots' names say: the worse of the two",
    "types": "the same for both together",
    "excluded": "whether the sentence says what the relation is not, by its pattern or to the reader",
}
SPAN_FEATURES = tuple(name for name in MEANINGS if any(word in name for word in ("answer", "choice", "exact", "type")))
LIMIT = 12.0
"""Logarithms are cut off here, since the models' far tails mean little."""


def entailment_features(questions: Questions, first: float, best: float, excluded: float | None) -> dict[str, float]:
    """Of the log odds for the first phrase, for the best one, and for the likeliest exclusion."""
    first, best = (min(max(odds, -8.0), 8.0) for odds in (first, best))
    return {
        "read": 1.0,
        "entailment": first,
        "entailed": float(logistic(best)),  # type: ignore[arg-type]
        "any_entailment": best,
        "entailment_to_seeds": min(best - questions.seed_entailment, 2.0),
        "entailment_to_others": max(best - questions.other_entailment, -2.0),
        "excluded": 0.0 if excluded is None else float(logistic(excluded) * logistic(excluded - best + 2)),  # type: ignore[arg-type]
    }


def type_features(gaps: Sequence[Array]) -> dict[str, Array]:
    """For each slot that was asked about, how far the log odds of its type lie above those of the seeds' names."""
    clipped = np.clip(gaps, -6, 1.5)
    return {"worse_type": clipped.min(axis=0), "types": clipped.sum(axis=0)}


def span_features(questions: Questions, supports: Sequence[Support], best_exact: float) -> dict[str, float]:
    """Of the support for each name. `best_exact` is the highest sum of `exact` among the link's variants."""
    exact, overlap, choice = ([max(value, -LIMIT) for value in sorted(own)] for own in zip(*supports, strict=True))
    return {
        "better_answer": overlap[1],
        "worse_answer": overlap[0],
        "answer_to_seeds": min(sum(overlap) / 2 - questions.seed_answer, 2.0),
        "better_choice": choice[1],
        "worse_choice": choice[0],
        "better_exact": exact[1],
        "worse_exact": exact[0],
        "answer_boundary": max(sum(support.exact for support in supports) - best_exact, -LIMIT),
    }
