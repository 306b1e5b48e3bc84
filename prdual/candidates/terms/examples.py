"""Chooses the sentences that a slot's tagger learns from."""

import re
from collections.abc import Sequence

from prdual.candidates.context import ParseContext
from prdual.candidates.seeds import name_query, some
from prdual.candidates.terms.spans import Sentences
from prdual.candidates.terms.tagger import MOST_EXAMPLES
from prdual.model.corpus import Hit
from prdual.model.relations import Pair
from prdual.nlp.finder import MentionFinder
from prdual.nlp.folding import name_key, words

PER_PAIR = 3
USUAL = 400
"""Sentences that show what is usual in the corpus."""
_TERM_LIKE = re.compile(r"\d|\s[a-z]{5,}$")
"""A digit, or a last word in lower case, as in "H1 receptor"."""


def example_sentences(context: ParseContext, finder: MentionFinder, pairs: Sequence[Pair]) -> Sentences:
    usual = context.corpus.sample(min(2 * USUAL / max(context.corpus.size(), 1), 1.0))[:USUAL]
    return context.mentions(finder, {*usual, *_stating(context, pairs)})


def named_share(context: ParseContext, pipeline: str, pairs: Sequence[Pair], names: Sequence[str]) -> float:
    """Of the names that stand in the pairs' sentences, the share that the rules find as plain proper names."""
    finder = MentionFinder(pipeline, frozenset({"name"}), (), context.cache)
    sentences = context.mentions(finder, _stating(context, pairs))
    found = {name_key(text) for _, mentions in sentences for m in mentions for text in (m.name, m.said) if text}
    text = " ".join(f" {' '.join(words(parse.text))} " for parse, _ in sentences)
    present = [name for name in names if f" {' '.join(words(name))} " in text]
    # A surname, or a name without its "Mr." or "Inc.", is found all the same.
    near = [
        any(f" {key} " in f" {own} " or f" {own} " in f" {key} " for own in found) for key in map(name_key, present)
    ]
    plain = [not _TERM_LIKE.search(name) or name.islower() for name in present]
    return sum(a and b for a, b in zip(near, plain, strict=True)) / len(present) if present else 1.0


def _stating(context: ParseContext, pairs: Sequence[Pair]) -> set[Hit]:
    together = context.corpus.search([f"{name_query(x)} AND {name_query(y)}" for x, y in some(pairs, MOST_EXAMPLES)])
    return {hit for hits in together for hit in hits[:PER_PAIR]}
