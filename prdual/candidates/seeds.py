"""Finds the seeds' sentences through the full-text index, and infers what kind of thing each slot holds."""

import re
from collections import Counter
from collections.abc import Sequence
from zlib import crc32

from prdual.model.corpus import Corpus, Hit
from prdual.model.relations import Pair
from prdual.nlp import folding
from prdual.nlp.dates import date_key
from prdual.nlp.mention import Kind
from prdual.nlp.mentions.values import kind_of_value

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
    """Finds a name with or without its article, a date by its year, and a number with or without separators."""
    if date := date_key(name):
        return folding.phrase(date.partition("-")[0])
    if kind_of_value(name) == "number":
        key = folding.name_key(name)
        spellings = [name, key, f"{int(key):,}"] if key.isdigit() and len(key) < 30 else [name, key]
        return f"({' OR '.join(dict.fromkeys(map(folding.phrase, spellings)))})"
    return folding.phrase(re.sub(r"(?i)^the\s+(?=\w)", "", name))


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


def slot_kind(corpus: Corpus, names: Sequence[str]) -> Kind:
    """Values show their kind. Words are names if the documents capitalise them, however the user did."""
    values = Counter(map(kind_of_value, names))
    if values[None] * 2 <= len(names):
        if (
            values["number"]
            and values["year"] < 2 * values["number"]
            and values["year"] + values["number"] > values["code"]
        ):
            return "number"
        return max((kind for kind in values if kind), key=lambda kind: (values[kind], kind))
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
