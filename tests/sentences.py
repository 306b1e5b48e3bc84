"""Reads small texts with a real pipeline, and builds parses by hand."""

from prdual.model.documents import Passage
from prdual.nlp.finder import MentionFinder
from prdual.nlp.parse import Parse
from prdual.nlp.sentences import sentence_spans
from prdual.patterns.matching import Matching

ENGLISH, GERMAN = "en_core_web_sm", "de_core_news_sm"


def passage(text, title="", wanted=None):
    spans = tuple(map(tuple, sentence_spans(text)))
    return Passage("key", title, text, spans, tuple(range(len(spans))) if wanted is None else wanted)


def read(text, title="", kinds=("name",), known=(), model=ENGLISH, wanted=None):
    """The parse and the mentions of each sentence."""
    finder = MentionFinder(model, frozenset(kinds), tuple(known))
    return [(parse, mentions) for _, parse, mentions in finder.read([passage(text, title, wanted)])]


def names(text, kind="name", **options):
    """What the last sentence itself mentions."""
    return [m.name for m in read(text, **options)[-1][1] if m.start >= 0 and m.kind == kind]


def matches(text, slots=("name", "name"), hints=(), **options):
    """The patterns of each pair of names."""
    matching = Matching(slots, hints=tuple(hints))
    return {
        (pairing.first.mention.name, pairing.second.mention.name): match.patterns
        for parse, mentions in read(text, kinds=slots, **options)
        for match in matching.matches(parse, mentions)
        for pairing in match.pairings
    }


def by_hand(annotated, entities=(), language="en"):
    """A parse from `word/PART/role/head` items."""
    words, parts, roles, heads = zip(*(item.rsplit("/", 3) for item in annotated.split()), strict=True)
    starts = [sum(len(word) + 1 for word in words[:at]) for at in range(len(words))]
    heads = list(map(int, heads))
    return Parse(" ".join(words), list(words), starts, list(parts), heads, list(roles), list(entities), language)
