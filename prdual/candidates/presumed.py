"""Takes the pairs that hints match for seeds, where the user gave few or none."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import product

from prdual.candidates.context import ParseContext
from prdual.model.corpus import Hit
from prdual.model.documents import Passage
from prdual.model.relations import Pair
from prdual.nlp import folding
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mention import Kind
from prdual.nlp.mentions.values import kind_of_value
from prdual.patterns.hints import hint_words
from prdual.patterns.keys import key_of
from prdual.patterns.matching import Filler, Matching

SAMPLE = 400
"""How many of a hint's sentences are read to learn what it matches."""
MOST_PRESUMED = 100

_KINDS: tuple[Kind, ...] = ("name", "year", "number", "phrase")
"""Any amount is a number here, so that money and percentages do not split the vote."""


def hint_query(key: str) -> str:
    return " AND ".join(map(folding.phrase, hint_words(key)))


def hint_sentences(context: ParseContext, hints: Sequence[str]) -> list[list[Hit]]:
    """For each hint, the sentences that hold its words. Any may match a hint without words."""
    queries = [hint_query(hint) for hint in hints]
    anything = context.corpus.sample(1.0) if "" in queries else []
    return [hits if query else anything for query, hits in zip(queries, context.corpus.search(queries), strict=True)]


def presumed_seeds(context: ParseContext, model: str, hints: tuple[str, ...]) -> list[Pair]:
    """Of all that the hints match, the pairs of the commonest kinds."""
    hits = {hit for found in hint_sentences(context, hints) for hit in found[:SAMPLE]}
    work = partial(_matches, MentionFinder(model, frozenset(_KINDS), cache=context.cache), hints)
    found = [match for matches in context.workers.map(work, context.tasks(hits, [])) for match in matches]
    # Common nouns stand nearly everywhere, so they must outnumber the others by far.
    votes: Counter[tuple[Kind, Kind]] = Counter(kinds for kinds, _ in found)
    best = max(votes, key=lambda kinds: (votes[kinds] / 3 ** kinds.count("phrase"), kinds), default=None)
    pairs = list(dict.fromkeys(pair for kinds, pair in found if kinds == best))
    for side in (0, 1):
        if best and best[side] == "number":
            kinds = [kind_of_value(pair[side]) for pair in pairs]
            [(usual, _)] = Counter(kinds).most_common(1)
            pairs = [pair for pair, kind in zip(pairs, kinds, strict=True) if kind == usual]
    return pairs[:MOST_PRESUMED]


def _matches(
    finder: MentionFinder, hints: tuple[str, ...], passages: Sequence[Passage]
) -> list[tuple[tuple[Kind, Kind], Pair]]:
    found = []
    for _, parse, mentions in finder.read(passages):
        mentions = [mention for mention in mentions if mention.label != "NORP"]
        chunks = [Filler(mention, 1.0) for mention in mentions if mention.kind == "phrase"]
        present = sorted({mention.kind for mention in mentions})
        for kinds in product(present, present):
            terms = {side: chunks for side in (0, 1) if kinds[side] == "phrase"}
            others = [mention for mention in mentions if mention.kind != "phrase"]
            for match in Matching(kinds, hints=hints).matches(parse, others, terms):
                for (first, _), (second, _), *directions, _ in match.pairings:
                    for backwards, possible in enumerate(directions):
                        if possible and any(key_of(pattern, bool(backwards)) in hints for pattern in match.patterns):
                            found.append((kinds, (second.name, first.name) if backwards else (first.name, second.name)))
    return found
