"""Finds the seeds' sentences through the full-text index, and infers what kind of thing each slot holds."""

import re
from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from prdual.model.corpus import Corpus, Hit
from prdual.model.relations import Pair
from prdual.nlp import folding
from prdual.nlp.dates import date_key
from prdual.nlp.mention import AMOUNT_KINDS, Kind
from prdual.nlp.mentions.values import kind_of_value, value_kind, wider_kinds
from prdual.nlp.quantities import find_amounts, keyed_amount, number_spellings, read_amount, with_english_marks

SENTENCES_PER_SEED = 30
"""Two common names meet in thousands of sentences, which say no more than these."""
CARRIED_SEEDS = 300
"""For how many seeds the two names are also looked up apart, to find facts across sentences. That costs far more."""
WITNESSES = 40
"""How many of a slot's names, in up to five sentences each, tell whether it holds proper names."""


def some(pairs: Sequence[Pair], most: int) -> list[Pair]:
    """A sample that depends on the pairs alone."""
    return sorted(pairs, key=lambda pair: (crc32("\0".join(map(folding.name_key, pair)).encode()), pair))[:most]


def name_query(name: str) -> str:
    """Finds a name with or without its article, a date by its year, and an amount however its number is written."""
    if date := date_key(name):
        return folding.phrase(date.partition("-")[0])
    if kind_of_value(name) != "year" and keyed_amount(name):
        return _amount_query(name)
    return folding.phrase(re.sub(r"(?i)^the\s+(?=\w)", "", name))


def _amount_query(name: str) -> str:
    spellings = number_spellings(amount) if (amount := keyed_amount(name)) else ()
    return f"({' OR '.join(dict.fromkeys(map(folding.phrase, [name, *spellings])))})"


def seed_sentences(corpus: Corpus, pairs: Sequence[Pair]) -> list[Hit]:
    """Those with both names, and those with one of them in a document that has the other."""
    together = corpus.search([f"{name_query(x)} AND {name_query(y)}" for x, y in pairs])
    found = [hit for hits in together for hit in hits[:SENTENCES_PER_SEED]]
    carried = some(pairs, CARRIED_SEEDS)
    queries = sorted({name_query(name) for pair in carried for name in pair})
    hits = dict(zip(queries, corpus.search(queries), strict=True))
    titled = dict(zip(queries, map(set, corpus.titled(queries)), strict=True))
    documents = {query: {hit.document for hit in hits[query]} for query in queries}
    for pair in carried:
        for one, other in (map(name_query, pair), map(name_query, pair[::-1])):
            near = [hit for hit in hits[other] if hit.document in titled[one] or hit.document in documents[one]]
            near.sort(key=lambda hit: hit.document not in titled[one])
            found += near[: SENTENCES_PER_SEED // 2] if near else hits[other][:3]
    return found


def as_written(corpus: Corpus, pairs: Sequence[Pair], language: str) -> list[Pair]:
    """The pairs with their amounts spelled as mentions are. "5000000" becomes the "$5 million" of its sentence."""
    spelled = [list(pair) for pair in pairs]
    for side in (0, 1):
        kind = value_kind([pair[side] for pair in pairs])
        if kind is None or kind not in AMOUNT_KINDS:
            continue
        for names in spelled:
            names[side] = with_english_marks(names[side], language)
        found = corpus.search([f"{_amount_query(names[side])} AND {name_query(names[1 - side])}" for names in spelled])
        texts = iter(corpus.texts([hit for hits in found for hit in hits[:SENTENCES_PER_SEED]]))
        for pair, names, hits in zip(pairs, spelled, found, strict=True):
            sentences = [next(texts) for _ in hits[:SENTENCES_PER_SEED]]
            spellings = Counter(_spellings(pair[side], sentences, language, kind))
            if spellings and folding.name_key(names[side]) not in map(folding.name_key, spellings):
                names[side] = max(sorted(spellings), key=spellings.__getitem__)
    return [(x, y) for x, y in spelled]


def _spellings(name: str, sentences: Sequence[str], language: str, kind: Kind) -> list[str]:
    """The amounts in the sentences with the same number as a name, and with its unit if it has one.

    If there are none, a bare "275" stands for "275 mln dlrs", as it does in a table that is kept in millions.
    """
    given, same, scaled = read_amount(name, language, [kind]), [], []
    if given is None or given.number is None:
        return []
    for text in sentences:
        for amount in find_amounts(text, language, [kind]):
            # Seeds that are bare numbers may stand for any kind.
            if (kind == "count" or kind in wider_kinds(amount.kind)) and given.unit in ("", amount.unit):
                written = text[amount.start : amount.end]
                if amount.number == given.number:
                    same.append(written)
                elif not given.unit and re.fullmatch(rf"\D*{re.escape(name)}\D+", written):
                    scaled.append(written)
    return [with_english_marks(written, language) for written in same or scaled]


def slot_kind(corpus: Corpus, names: Sequence[str]) -> Kind:
    """Values show their kind. Words are names if the documents capitalise them, however the user did."""
    if kind := value_kind(names):
        return kind
    names = [name for name, _ in some([(name, "") for name in set(names)], WITNESSES)]
    hits = [found[:5] for found in corpus.search([name_query(name) for name in names])]
    texts = iter(corpus.texts([hit for found in hits for hit in found]))
    votes = [_capitalised(name, [next(texts) for _ in found]) for name, found in zip(names, hits, strict=True)]
    return "name" if 2 * sum(votes) >= len(votes) else "phrase"


def _capitalised(name: str, sentences: list[str]) -> float:
    own = set(folding.words(name))
    inside = [word for sentence in sentences for word in re.findall(r"\w+", sentence)[1:]]
    seen = [
        not word.islower()
        for word in inside
        if own.intersection(folding.words(word)) and (len(word) > 3 or len(own) == 1)
    ]
    return sum(seen) / len(seen) if seen else float(not name.islower())
