"""What the term tagger is fitted on: the spans of sentences that state a fact, and which of them fill a slot."""

from pathlib import Path

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.candidates.seeds import name_query
from prdual.candidates.terms.examples import example_sentences
from prdual.candidates.terms.spans import Spans
from prdual.candidates.terms.tagger import learn_tagger, span_features
from prdual.model.progress import Progress
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mentions.values import kind_of_value
from prdual.workers import Workers
from training.tasks import Task

FACTS = 400
FURTHER_EXAMPLES = 50
"""A second tagger for each slot gets so many more examples, as one does after the reader's first answers."""


def term_tables(task: Task, cache: Path) -> list[dict[str, np.ndarray]]:
    """One for each slot and number of examples. `target` and `sentence` stand beside the features."""
    context = ParseContext(task.corpus(), Workers(), Progress(), cache)
    finder = MentionFinder(task.relation(0).model, frozenset({"name", "phrase"}), (), cache)
    random = np.random.default_rng(0)
    facts = [task.data["facts"][at] for at in random.permutation(len(task.data["facts"]))]
    further = [(x[0], y[0]) for x, y in facts[: min(FURTHER_EXAMPLES, len(facts) // 3)]]
    facts = facts[len(further) :]
    queries = [" AND ".join(f"({' OR '.join(map(name_query, names))})" for names in fact) for fact in facts[:FACTS]]
    stating = {hits[0] for hits in context.corpus.search(queries) if hits}
    tables = []
    for pairs in (task.data["seeds"][1], [*task.data["seeds"][2], *further]):
        own = {
            hit
            for hits in context.corpus.search([f"{name_query(x)} AND {name_query(y)}" for x, y in pairs])
            for hit in hits
        }
        sides = [side for side in (0, 1) if sum(kind_of_value(pair[side]) not in (None, "code") for pair in pairs) < 5]
        examples = {side: sorted({pair[side] for pair in pairs}) for side in sides}
        sentences = example_sentences(context, finder, [tuple(pair) for pair in pairs])
        taggers = {
            side: learn_tagger(task.data["slots"][side], examples[side], sentences, context.vectors) for side in sides
        }
        spans = Spans(context.mentions(finder, stating - own), [name for names in examples.values() for name in names])
        for side, features in span_features(spans, taggers, context.vectors).items():
            tables.append(features | {"target": _targets(spans, task, side), "sentence": spans.sentence})
    return [{name: column.astype(np.float32) for name, column in table.items()} for table in tables]


def _targets(spans: Spans, task: Task, side: int) -> np.ndarray:
    """A true name counts only in a sentence that has its partner too."""
    names = [sorted({name.lower() for fact in task.data["facts"] for name in fact[at]}) for at in (side, 1 - side)]
    numbers, places = spans.places(names[0])
    others = np.array(list(spans.occurrences(names[1])), dtype=np.int64).reshape(-1, 3)
    targets = np.zeros(len(spans))
    for number, place in zip(numbers, places, strict=True):
        partners = others[others[:, 2] == spans.sentence[place], 0]
        pairs = [(names[0][number], names[1][partner])[:: 1 - 2 * side] for partner in partners]
        targets[place] = any(task.truth(*pair) >= 0 for pair in pairs)
    return targets
