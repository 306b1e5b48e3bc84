"""Finds examples for a relation that has only a sentence, by asking the reader about the text that is most like it."""

from collections import Counter

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.learning.asking import Asker
from prdual.model.corpus import Hit
from prdual.model.relations import Pair, Relation
from prdual.nlp import folding
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mention import Mention
from prdual.nlp.mentions.values import kind_of_value
from prdual.patterns.hints import hint_phrases
from prdual.reader.answers import SpanAnswer
from prdual.reader.questions import Excerpt, filled, question

COMPARED, ASKED = 900, 120
"""Sentences that the encoder compares with the hint, and the likest of them, which the reader is asked about."""
QUESTIONS_EACH = 5
"""What `_pairs` asks about a sentence. It may spend a third of the budget."""
EXAMPLES, FEWEST = 20, 3
COMMONEST = 0.15
"""A word that stands in more than this share of a large corpus is not searched for."""


def scout(context: ParseContext, relation: Relation, asker: Asker) -> list[Pair]:
    """The pairs that the reader is surest of, or none."""
    phrases = hint_phrases(relation.hints, relation.slots)[:3]
    sentences = min(ASKED, asker.left // 3 // QUESTIONS_EACH)
    if not phrases or not asker.reader.finds_spans or sentences < FEWEST:
        return []
    found: dict[Pair, tuple[float, tuple[str, str]]] = {}
    with context.progress.step("Looking for examples", QUESTIONS_EACH * sentences) as asker.advance:
        for phrase in phrases:
            hits = _likest(context, relation.slots, phrase, sentences // len(phrases))
            for pair, sureness, kinds in _pairs(context, relation, asker, phrase, hits):
                found[pair] = max(found.get(pair, (sureness, kinds)), (sureness, kinds))
    best = sorted((pair for pair in found if found[pair][0] > 0), key=lambda pair: (-found[pair][0], pair))
    # A slot holds values or words, and not both.
    usual = Counter(found[pair][1] for pair in best[: 2 * EXAMPLES]).most_common(1)
    best = [pair for pair in best if found[pair][1] == usual[0][0]][:EXAMPLES]
    return best if len(best) >= FEWEST else []


def _likest(context: ParseContext, slots: Pair, phrase: str, count: int) -> list[Hit]:
    corpus, plain = context.corpus, filled(phrase, [slot.replace("_", " ") for slot in slots])
    own, every = set(folding.words(filled(phrase, ("", "")))), sorted(set(folding.words(plain)))
    shares = np.array(corpus.count(list(map(folding.phrase, every)))) / corpus.size()
    weights = {
        folding.phrase(word): -np.log(share) * (1.0 if word in own else 0.3) + 0.01
        for word, share in zip(every, shares, strict=True)
        if 0 < share < max(COMMONEST, COMPARED / corpus.size())
    }
    searched = {
        item.hit: item.weight for item in corpus.heaviest(list(weights), list(weights.values()), 2 * COMPARED // 3)
    }
    hits = list(dict.fromkeys([*searched, *corpus.sample(min(2 * COMPARED / corpus.size(), 1.0))]))[:COMPARED]
    likeness = context.vectors(corpus.texts(hits)) @ context.vectors([plain])[0]
    heaviest = max(searched.values(), default=1.0)
    merits = likeness / (likeness.std() + 1e-6) + 2 * np.array([searched.get(hit, 0.0) / heaviest for hit in hits])
    return [hits[at] for at in np.argsort(-merits.round(3), kind="stable")[:count]]


def _pairs(
    context: ParseContext, relation: Relation, asker: Asker, phrase: str, hits: list[Hit]
) -> list[tuple[Pair, float, tuple[str, str]]]:
    """It asks for one slot with the other left open, then for the other, and then checks both."""
    finder = MentionFinder(relation.model, frozenset({"name", "phrase", "number", "year"}), (), context.cache)
    sentences = [
        (parse.text, [(m, parse.characters(m.start, m.end)) for m in mentions if m.start >= 0 and m.label != "NORP"])
        for parse, mentions in context.mentions(finder, hits)
    ]
    sentences = [(text, mentions) for text, mentions in sentences if len(mentions) > 1]
    slots, side = relation.slots, int(phrase.index("#y") < phrase.index("#x"))
    opened = question(phrase, slots, side, f"a {slots[1 - side]}" if len(slots[1 - side]) > 1 else "something")
    firsts = [
        _chosen(answer, own)
        for answer, (_, own) in zip(asker.spans([(text, opened) for text, _ in sentences]), sentences, strict=True)
    ]
    asked = [
        (text, question(phrase, slots, 1 - side, text[slice(*span)]))
        for (text, _), (_, span) in zip(sentences, firsts, strict=True)
    ]
    pairs = []
    for (text, own), first, answer in zip(sentences, firsts, asker.spans(asked), strict=True):
        if rest := [item for item in own if item[1][0] >= first[1][1] or item[1][1] <= first[1][0]]:
            second = _chosen(answer, rest)
            pairs.append((text, second, first) if side else (text, first, second))
    excerpts = [Excerpt(text, (x[1], y[1])) for text, x, y in pairs]
    entailed, answered = (
        asker.entailments(excerpts, [phrase] * len(pairs)),
        asker.both_names(excerpts, [phrase] * len(pairs)),
    )
    found = []
    for (_, (x, _), (y, _)), excerpt, odds, both in zip(pairs, excerpts, entailed, answered, strict=True):
        sureness = min(
            float(odds),
            *(both[at][1].support(excerpt.spans[at]).overlap + 2 for at in (0, 1)),
        )
        kinds = [kind_of_value(mention.name) if mention.kind not in ("name", "phrase") else "" for mention in (x, y)]
        found.append(((x.name, y.name), round(sureness, 3), (str(kinds[0]), str(kinds[1]))))
    return found


def _chosen(answer: SpanAnswer, mentions: list[tuple[Mention, tuple[int, int]]]) -> tuple[Mention, tuple[int, int]]:
    """The mention that is most nearly the answer. Of two at one place, a name or a value is the better."""

    def merit(item: tuple[Mention, tuple[int, int]]) -> float:
        support = answer.support(item[1])
        return support.best + support.exact / 3 + (item[0].kind != "phrase")

    return max(mentions, key=merit)
