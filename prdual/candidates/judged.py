"""Finds the tuple that each seed or verdict speaks of, and says why a seed has none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from itertools import product

import numpy as np

from prdual.candidates.entities import LABELS, cached_key
from prdual.candidates.seeds import name_query
from prdual.candidates.tuples import Candidates
from prdual.errors import InputError
from prdual.model.corpus import Corpus
from prdual.model.relations import Judgment, Pair
from prdual.nlp import folding

MOST_NOTICES = 10
MOST_NEAR = 200
"""How many names that contain a seed's name, or that it contains, are tried in its place."""


class Judged:
    """`tuples[i]` is the tuple of `judgments[i]`, or -1."""

    def __init__(self, candidates: Candidates, judgments: Sequence[Judgment]) -> None:
        self.candidates, self.judgments = candidates, judgments
        self._kinds = candidates.reading.kinds
        self.tuples = np.array([self._tuple_of(judgment) for judgment in judgments], dtype=np.int64)
        verdicts = np.array([judgment.verdict for judgment in judgments], dtype=bool)
        self.rejected = np.unique(self.tuples[(self.tuples >= 0) & ~verdicts])
        self.believed = np.setdiff1d(self.tuples[(self.tuples >= 0) & verdicts], self.rejected)
        asked = np.array([judgment.origin == "judged" for judgment in judgments], dtype=bool)
        self.confirmed = np.intersect1d(self.believed, self.tuples[asked])

    def _tuple_of(self, judgment: Judgment) -> int:
        """A seed that matches nothing falls back on fuller or shorter names. A verdict speaks of a pair as shown."""
        names = judgment.x, judgment.y
        exact = [self._exact(name, side) for side, name in enumerate(names)]
        found = self._best(exact[0], exact[1])
        if found < 0 and judgment.origin == "seed":
            near = [self._near(name, side) for side, name in enumerate(names)]
            tries = (self._best(*pair) for pair in ((exact[0], near[1]), (near[0], exact[1]), near))
            found = next((number for number in tries if number >= 0), -1)
        return found

    def _exact(self, name: str, side: int) -> list[int]:
        number = self.candidates.entities.number_of(name, self._kinds[side])
        return [] if number is None else [number]

    def _near(self, name: str, side: int) -> list[int]:
        """Shorter forms of a name, and fuller ones. But a place is not the airport that is named after it."""
        exact = self._exact(name, side)
        if self._kinds[side] not in ("name", "phrase"):
            return exact
        words = set(cached_key(name).split())
        settled = any(self.candidates.entities.labels[number, LABELS.index("PLACE")] > 0.5 for number in exact)
        rare = sorted(words, key=lambda word: (len(self._by_word.get(word, ())), word))[:2]
        near = [
            number
            for word in rare
            for number, own in self._by_word.get(word, ())
            if own == words or (not settled and (own < words or words < own))
        ]
        return list(dict.fromkeys(near))[:MOST_NEAR]

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[int, set[str]]]]:
        index = defaultdict(list)
        entities = self.candidates.entities
        for spelling, number in zip(entities.spellings, entities.of.tolist(), strict=True):
            for text in filter(None, (spelling.name, spelling.said)):
                words = set(cached_key(text).split())
                for word in words:
                    index[word].append((number, words))
        return index

    def _best(self, xs: list[int], ys: list[int]) -> int:
        candidates = self.candidates
        pairs = [candidates.merged.get(pair, pair) for pair in product(xs, ys)]
        found = candidates.find(*np.array(pairs).T) if pairs else np.zeros(0, np.int64)
        found = found[found >= 0]
        return int(found[np.argmax(candidates.bounds[found + 1] - candidates.bounds[found])]) if len(found) else -1

    def resolved(self) -> dict[Pair, Pair]:
        """What `Draft.resolved` takes."""
        resolved = {}
        for judgment, number in zip(self.judgments, self.tuples.tolist(), strict=True):
            if number >= 0:
                x, y = self.candidates.names(number)
                if (keys := (cached_key(judgment.x), cached_key(judgment.y))) != (x.key, y.key):
                    resolved[keys] = x.key, y.key
        return resolved

    def report(self, corpus: Corpus, required: bool) -> list[str]:
        """A notice for each seed that the documents never state. If none is stated, and one must be, an error."""
        seeds = [(j, number) for j, number in zip(self.judgments, self.tuples, strict=True) if j.origin == "seed"]
        missed = [judgment for judgment, number in seeds if number < 0]
        notices = [self._why(corpus, judgment) for judgment in missed[:MOST_NOTICES]]
        if len(missed) > MOST_NOTICES:
            notices.append(f"{len(missed) - MOST_NOTICES} more seeds are not stated either.")
        if required and not len(self.believed):
            remedy = "Find pairs that they do state with `prdual search NAME`, and use those as seeds."
            raise InputError("\n".join([f"The documents state none of the seeds. {remedy}", *notices]))
        return notices

    def _why(self, corpus: Corpus, seed: Judgment) -> str:
        place = f"{seed.place}: " if seed.place else ""
        for name in (seed.x, seed.y):
            if not corpus.count([name_query(name)])[0]:
                other = seed.y if name == seed.x else seed.x
                offer = _offer(near_spellings(corpus, name)) or _offer(
                    self._partners(other, name != seed.x), f' with "{other}"'
                )
                return f'{place}"{name}" is in no document.{offer}'
        if self._tuple_of(replace(seed, x=seed.y, y=seed.x)) >= 0:
            return f'{place}"{seed.x}", "{seed.y}" seems to be the wrong way round. Check the order of its columns.'
        near = self._partners(seed.x, True)
        return f'{place}no sentence states "{seed.x}" with "{seed.y}".' + _offer(near, f' with "{seed.x}"')

    def _partners(self, name: str, is_first: bool) -> list[str]:
        candidates = self.candidates
        own, other = (candidates.x, candidates.y) if is_first else (candidates.y, candidates.x)
        tuples = np.flatnonzero(np.isin(own, self._exact(name, not is_first)))
        commonest = tuples[np.argsort(-np.diff(candidates.bounds)[tuples], kind="stable")[:3]]
        return [candidates.entities.name(entity).text for entity in other[commonest].tolist()]


def _offer(names: list[str], beside: str = "") -> str:
    return (
        f" The documents do have {', '.join(f'{chr(34)}{name}{chr(34)}' for name in names)}{beside}." if names else ""
    )


def near_spellings(corpus: Corpus, name: str) -> list[str]:
    """Stretches of the documents that differ from a name by a few letters."""
    words = folding.words(name)[:8]
    if not words or len(name) > 200:
        return []
    [hits] = corpus.search([" AND ".join(f"{word}~{1 + (len(word) > 5)}" if len(word) > 3 else word for word in words)])
    stretches = set()
    for text in corpus.texts(hits[:30]):
        pieces = [piece.strip('.,;:!?()"“”') for piece in text.split()]
        stretches |= {" ".join(pieces[at : at + len(name.split())]) for at in range(len(pieces))}
    by_key = {cached_key(stretch): stretch for stretch in sorted(stretches, reverse=True) if stretch}
    return [by_key[key] for key in get_close_matches(cached_key(name), sorted(by_key), n=3, cutoff=0.75)]
