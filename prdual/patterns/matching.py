"""Pairs up a sentence's mentions and runs the views on each pair. All matching goes through here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from prdual.nlp.mention import Kind, Mention
from prdual.nlp.parse import Parse
from prdual.patterns.hints import hint_view
from prdual.patterns.sentence import Link, Sentence
from prdual.patterns.views import VIEWS, View

REACH = 7
"""How many of the following mentions each one is paired with, not counting the further items of a list."""
OPENING_REACH = 20
"""The same for the sentence's first mention and for what the document is about, of which most is said."""
LONGEST_LIST = 60
"""The most mentions that one is paired with in all, which keeps long lists linear."""
WHOLENESS = 2.5
"""How much worse a phrase may fit than its last words alone do, and still be preferred to them."""


class Match(NamedTuple):
    first: Mention
    second: Mention
    forwards: bool
    """Whether the first mention may fill the first slot, and the second the second."""
    backwards: bool
    link: Link
    skipped: int
    """How many mentions stand between the two."""
    patterns: list[str]


@dataclass(frozen=True, slots=True)
class Matching:
    kinds: tuple[Kind, Kind]
    views: tuple[View, ...] = VIEWS
    hints: tuple[str, ...] = ()
    phrases: Mapping[str, tuple[float, int]] = field(default_factory=dict)
    """The lower-case phrases that fit a slot: how well, and which slots as the bits 1 and 2."""

    def matches(self, parse: Parse, mentions: list[Mention]) -> Iterator[Match]:
        mentions = self._chosen(mentions) if "phrase" in self.kinds else mentions
        slots = [self._slots(mention) for mention in mentions]
        if sum(map(bool, slots)) < 2:
            return
        sentence = Sentence(parse, mentions)
        views = (*self.views, hint_view(self.hints)) if self.hints else self.views
        absent = sum(mention.start < 0 for mention in mentions)
        for at, first in enumerate(mentions):
            skipped, start = -1, max(at + 1, absent)
            for to in range(start, min(len(mentions), start + LONGEST_LIST) if slots[at] else 0):
                second = mentions[to]
                skipped += to == start or not sentence.continues_list(second, first)
                if skipped >= (OPENING_REACH if at <= absent else REACH):
                    break
                forwards, backwards = bool(slots[at] & 1 and slots[to] & 2), bool(slots[at] & 2 and slots[to] & 1)
                apart = first.name != second.name and (first.start < 0 or first.span[1] <= second.span[0])
                if (forwards or backwards) and apart and (link := sentence.link(first, second)):
                    patterns = list(dict.fromkeys([pattern for view in views for pattern in view(link)]))
                    yield Match(first, second, forwards, backwards, link, skipped, patterns)

    def _slots(self, mention: Mention) -> int:
        if mention.kind == "phrase":
            return self.phrases[mention.name.lower()][1]
        return (mention.kind == self.kinds[0]) + 2 * (mention.kind == self.kinds[1])

    def _chosen(self, mentions: list[Mention]) -> list[Mention]:
        """Of phrases that overlap, the one that fits a slot best."""
        chosen = [mention for mention in mentions if mention.kind != "phrase"]
        fitting = [mention for mention in mentions if mention.kind == "phrase" and mention.name.lower() in self.phrases]
        for phrase in sorted(fitting, key=lambda mention: -self.phrases[mention.name.lower()][0]):
            for whole in [*self._wholes(phrase, fitting), phrase]:
                if all(whole.span[0] >= other.span[1] or other.span[0] >= whole.span[1] for other in chosen):
                    chosen.append(whole)
        return sorted(chosen, key=lambda mention: (mention.start, mention.span))

    def _wholes(self, phrase: Mention, fitting: list[Mention]) -> list[Mention]:
        """The longer phrases that end in this one and fit nearly as well: "renal failure" for "failure"."""
        fit, slots = self.phrases[phrase.name.lower()]
        longer = [other for other in fitting if other.span[1] == phrase.span[1] and other.span[0] < phrase.span[0]]
        return [
            other
            for other in sorted(longer, key=lambda mention: mention.span)
            if (rival := self.phrases[other.name.lower()])[1] & slots and rival[0] > fit - WHOLENESS
        ]
