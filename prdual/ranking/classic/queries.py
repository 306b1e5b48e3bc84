"""Keyword queries of one or two phrases, written as a search engine takes them: `"capital of" "city"`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np
from scipy.sparse import csr_matrix

from prdual.model.arrays import Array
from prdual.nlp.folding import index_terms

LONGEST_PHRASE = 3
MOST_PHRASES = 200
"""How many of the most telling phrases are tried in pairs. The work grows with the square."""
MOST_USES = 4
"""In how many queries one phrase may stand, so that they do not all retrieve the same sentences."""
COMMONEST, FEW = 0.1, 50
"""A query that retrieves more than this share of the text, and this many sentences, is no search worth asking."""
PAIR_GAIN = 0.2
"""How much more a pair must weigh than either of its phrases. Otherwise it only retrieves less."""


def phrases_in(query: str) -> list[str]:
    return query.split('"')[1::2]


def lucene(query: str) -> str:
    return query.replace('" "', '" AND "')


def phrases_of(sentence: str, longest: int = LONGEST_PHRASE) -> set[str]:
    """Those of plain words. The index spells numbers and signs in its own way, which no search engine shares."""
    pieces = groupby(index_terms(sentence).split(), lambda word: word.isalpha() and not {"ᚋ", "ᚌ"} & set(word))
    return {
        " ".join(run[at : at + size])
        for run in (list(words) for plain, words in pieces if plain)
        for size in range(1, longest + 1)
        for at in range(len(run) - size + 1)
    }


def holding(sentences: Sequence[str], phrases: Sequence[str]) -> csr_matrix:
    """Ones where a sentence holds a phrase."""
    numbers = {phrase: number for number, phrase in enumerate(phrases)}
    longest = max((phrase.count(" ") + 1 for phrase in phrases), default=0)
    found = [sorted(numbers[p] for p in phrases_of(sentence, longest) if p in numbers) for sentence in sentences]
    columns, bounds = np.array([n for line in found for n in line], dtype=np.int32), np.cumsum([0, *map(len, found)])
    return csr_matrix((np.ones(len(columns)), columns, bounds), shape=(len(sentences), len(phrases)))


def retrieving(sentences: Sequence[str], queries: Sequence[str]) -> csr_matrix:
    """Ones where a query retrieves a sentence."""
    parts = [phrases_in(query) for query in queries]
    phrases = sorted({phrase for part in parts for phrase in part})
    held = holding(sentences, phrases).tocsc()
    first, last = (held[:, [phrases.index(part[end]) for part in parts]] for end in (0, -1))
    return csr_matrix(first.multiply(last))


def learn_queries(
    useful: Iterable[tuple[Sequence[str], set[str]]], others: Sequence[str], longest: int, most: int
) -> dict[str, float]:
    """The queries that best tell useful sentences from others, each with its relevance weight.

    `useful` has each tuple's sentences, and the words of its names, which would find that tuple alone. Queries go by
    Robertson's selection value: the useful sentences that one retrieves, times its relevance weight.
    """
    lines = [
        (number, {phrase for phrase in phrases_of(text, longest) if names.isdisjoint(phrase.split())}, 1 / len(texts))
        for number, (texts, names) in enumerate(useful)
        for text in texts
    ]
    witnesses = Counter(phrase for _, phrase in {(number, phrase) for number, found, _ in lines for phrase in found})
    phrases = sorted(phrase for phrase, count in witnesses.items() if count > 1 or lines[-1][0] == 0)
    if not phrases:
        return {}
    inside = np.array([[phrase in found for phrase in phrases] for _, found, _ in lines], dtype=np.float32)
    shares, outside = np.array([share for *_, share in lines]), holding(others, phrases)
    _, values = _relevance(shares @ inside, shares.sum(), outside.getnnz(axis=0), len(others))
    top = np.argsort(-values, kind="stable")[:MOST_PHRASES]
    inside, outside = inside[:, top], outside[:, top]
    together = (outside.T @ outside).toarray()
    weights, values = _relevance((inside.T * shares) @ inside, shares.sum(), together, len(others))
    return _chosen([phrases[at] for at in top], weights, values * (together <= max(COMMONEST * len(others), FEW)), most)


def _relevance(useful: Array, all_useful: float, others: Array, all_others: int) -> tuple[Array, Array]:
    """The Robertson–Spärck Jones weight, and the selection value. One tuple's word counts for little."""
    odds = (useful + 0.5) / (all_useful - useful + 0.5) * (all_others - others + 0.5) / (others + 0.5)
    return np.log(odds).round(4), (np.maximum(useful - 1, 0.01 * useful) * np.log(odds)).round(4)


def _chosen(phrases: list[str], weights: Array, values: Array, most: int) -> dict[str, float]:
    """The diagonals are those of single phrases."""
    alone = weights.diagonal()
    sharper = np.triu(weights > np.maximum.outer(alone, alone) + PAIR_GAIN) | np.eye(len(phrases), dtype=bool)
    options = np.argwhere(sharper & (values > 0))
    queries: dict[str, float] = {}
    uses: Counter[str] = Counter()
    for first, second in options[np.argsort(-values[tuple(options.T)], kind="stable")].tolist():
        parts = list(dict.fromkeys([phrases[first], phrases[second]]))
        apart = first == second or set(parts[0].split()).isdisjoint(parts[1].split())
        if apart and len(queries) < most and all(uses[part] < MOST_USES for part in parts):
            uses.update(parts)
            queries[" ".join(f'"{part}"' for part in parts)] = float(weights[first, second])
    return queries
