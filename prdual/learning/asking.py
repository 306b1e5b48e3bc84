"""Puts questions about statements to the reader, and turns its answers into their features."""

import sys
from collections import defaultdict
from collections.abc import Container, Sequence

import numpy as np

from prdual.features.answers import entailment_features, span_features, type_features
from prdual.learning.shortlist import Shortlist
from prdual.model.arrays import Array
from prdual.model.relations import Pair
from prdual.reader.answers import SpanAnswer
from prdual.reader.base import Advance, Reader, unseen
from prdual.reader.questions import Excerpt, Questions, filled, question, stems, type_hypothesis
from prdual.scoring.function import logistic

SURE = 3.0
"""The log odds of entailment at which no further wording is tried."""


class Asker:
    """Counts the distinct questions, cached or not, so that the budget does not depend on the cache."""

    def __init__(self, reader: Reader, slots: Pair, budget: int = sys.maxsize) -> None:
        self.reader, self.slots, self.budget = reader, slots, budget
        self.advance: Advance = unseen
        self._entailments: dict[Pair, float] = {}
        self._spans: dict[Pair, Array] = {}
        self.cost = 3.0 if reader.finds_spans else 1.0
        """How many questions a link has taken of late."""

    @property
    def asked(self) -> int:
        return len(self._entailments) + len(self._spans)

    @property
    def left(self) -> int:
        return self.budget - self.asked

    def entailments(self, excerpts: Sequence[Excerpt], phrases: Sequence[str]) -> Array:
        """The log odds that each excerpt says the phrase that goes with it."""
        pairs = [(own.text, filled(phrase, own.names)) for own, phrase in zip(excerpts, phrases, strict=True)]
        return self._entailed(pairs)

    def _entailed(self, pairs: Sequence[Pair]) -> Array:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._entailments]
        self._entailments.update(zip(new, self.reader.entailments(new, self.advance), strict=True))
        return np.array([self._entailments[pair] for pair in pairs])

    def spans(self, pairs: Sequence[Pair]) -> list[SpanAnswer]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._spans]
        self._spans.update(zip(new, self.reader.spans(new, self.advance), strict=True))
        return [SpanAnswer(pair[0], self._spans[pair]) for pair in pairs]

    def both_names(
        self, excerpts: Sequence[Excerpt], phrases: Sequence[str], untyped: Container[int] = ()
    ) -> list[list[tuple[str, SpanAnswer]]]:
        """For each excerpt and slot: the question for that slot given the other's name, and the answer."""
        pairs = [
            (own.text, question(phrase, ("", "") if at in untyped else self.slots, side, own.names[1 - side]))
            for at, (own, phrase) in enumerate(zip(excerpts, phrases, strict=True))
            for side in (0, 1)
        ]
        answered = [(text, answer) for (_, text), answer in zip(pairs, self.spans(pairs), strict=True)]
        return [answered[at : at + 2] for at in range(0, len(answered), 2)]

    def read(self, shortlist: Shortlist, links: Array, questions: Questions) -> None:
        """Reads the first so many links as are sure to fit into the budget."""
        dearest = len(questions.phrases) + len(questions.exclusions) + 4 * self.reader.finds_spans
        while len(links) and (room := self.left // dearest) > 0:
            self._read(shortlist, links[:room], questions)
            links = links[room:]

    def _read(self, shortlist: Shortlist, links: Array, questions: Questions) -> None:
        """Asks about each link's likeliest statement. The answers hold for its variants too."""
        before, members = self.asked, np.flatnonzero(np.isin(shortlist.link, links))
        members = members[np.lexsort((-shortlist.features["screen"][members], shortlist.link[members]))]
        variants: dict[int, list[tuple[int, Excerpt]]] = defaultdict(list)
        for member, excerpt in zip(members.tolist(), shortlist.excerpts(members), strict=True):
            variants[int(shortlist.link[member])].append((member, excerpt))
        excerpts = [own[0][1] for own in variants.values()]
        tried = self._wordings(excerpts, questions)
        best = [max(own, key=own.__getitem__) for own in tried]
        excluded = self._exclusions(excerpts, [own[phrase] for own, phrase in zip(tried, best, strict=True)], questions)
        # In "bought vans from Acme", the question "which company?" would lead the reader to Acme, and "what?" does not.
        odd = shortlist.features["other_object"] * shortlist.features["odd_argument"]
        doubtful = {at for at, own in enumerate(variants.values()) if odd[own[0][0]] > 0}
        named = self.both_names(excerpts, best, doubtful) if self.reader.finds_spans else [[] for _ in excerpts]
        for at, (link, own) in enumerate(variants.items()):
            odds = tried[at][questions.phrases[0]], tried[at][best[at]], max(excluded[at].values(), default=None)
            entailed = entailment_features(questions, *odds)
            supports = [
                [
                    answer.support(span)
                    for (_, answer), span in zip(named[at], _spans_in(excerpts[at], variant), strict=False)
                ]
                for _, variant in own
            ]
            exact = max(sum(support.exact for support in both) for both in supports)
            for (member, _), both in zip(own, supports, strict=True):
                for name, value in (entailed | (span_features(questions, both, exact) if both else {})).items():
                    shortlist.features[name][member] = value
            verdicts = [
                (filled(phrase, excerpts[at].names), _said(odds)) for phrase, odds in (tried[at] | excluded[at]).items()
            ]
            shortlist.dialogue[link] = [*verdicts, *((text, answer.text) for text, answer in named[at])]
        self._check_types(shortlist, [own[0][0] for own in variants.values()], members, questions)
        if len(variants) > 20:
            self.cost = max((self.asked - before) / len(variants), 1.0)

    def types(self, names: Sequence[str], side: int) -> Array:
        """The log odds that each name is of the kind that the slot's name says."""
        return self._entailed([(name, type_hypothesis(self.slots[side])) for name in names])

    def _check_types(self, shortlist: Shortlist, asked: list[int], members: Array, questions: Questions) -> None:
        """Only where the answers so far leave hope. A link's variants are taken to be of one kind."""
        features = shortlist.features
        due = np.array(
            [
                at
                for at in asked
                if features["any_entailment"][at] > -SURE and not features["worse_answer"][at] < -3 * SURE
            ],
            dtype=int,
        )
        gaps = [
            self.types(shortlist.names(due, side), side).clip(-8, 8) - usual
            for side, usual in enumerate(questions.seed_types)
            if usual is not None
        ]
        if gaps and len(due):
            members = members[np.isin(shortlist.link[members], shortlist.link[due])]
            for name, column in type_features(gaps).items():
                features[name][members] = column[np.searchsorted(shortlist.link[due], shortlist.link[members])]

    def _wordings(self, excerpts: Sequence[Excerpt], questions: Questions) -> list[dict[str, float]]:
        tried: list[dict[str, float]] = [{} for _ in excerpts]
        held = [stems(own.text) for own in excerpts]
        for number, phrase in enumerate(questions.phrases):
            keywords = stems(phrase) - stems(questions.phrases[0])
            due = [
                at
                for at, own in enumerate(tried)
                if not own or (max(own.values()) < SURE and (number < questions.given or keywords & held[at]))
            ]
            for at, odds in zip(due, self.entailments([excerpts[at] for at in due], [phrase] * len(due)), strict=True):
                tried[at][phrase] = float(odds)
        return tried

    def _exclusions(
        self, excerpts: Sequence[Excerpt], entailed: list[float], questions: Questions
    ) -> list[dict[str, float]]:
        found: list[dict[str, float]] = [{} for _ in excerpts]
        due = [at for at, odds in enumerate(entailed) if odds > -SURE]
        for phrase in questions.exclusions:
            for at, odds in zip(due, self.entailments([excerpts[at] for at in due], [phrase] * len(due)), strict=True):
                found[at][phrase] = float(odds)
        return found


def _spans_in(asked: Excerpt, variant: Excerpt) -> list[tuple[int, int]]:
    """A variant's excerpt may be cut elsewhere, so its names are looked up in the one that was asked about."""
    spans = []
    for (start, end), name in zip(asked.spans, variant.names, strict=True):
        at = asked.text.find(name, max(start - len(name), 0))
        spans.append((at, at + len(name)) if at >= 0 else (start, end))
    return spans


def _said(odds: float) -> str:
    return f"{'yes' if odds > 0 else 'no'} ({logistic(np.array(odds)):.2f})"
