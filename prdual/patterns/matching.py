"""Pairs up a sentence's mentions and runs the views on each pair. All matching goes through here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from prdual.nlp.mention import Kind, Mention
from prdual.nlp.parse import Parse
from prdual.patterns.hints import hint_view
from prdual.patterns.sentence import Drop, Link, Sentence
from prdual.patterns.views import VIEWS, View

REACH = 8
"""How many of the following mentions each one is paired with, not counting the further items of a list."""
OPENING_REACH = 20
"""The same for the sentence's first mention and for what the document is about, of which most is said."""
LONGEST_LIST = 60
"""The most mentions that one is paired with in all, which keeps long lists linear."""
LEAST_JOINT_FIT = 0.004
"""The product of two terms' fits below which they are not paired. Lower reaches more facts, at more cost in time."""
VARIANTS, LEAST_VARIANT = 4, 0.1
"""How many overlapping spans may fill a slot at one place, and with what share of the best one's fit."""
SURE_FIT = 0.3
"""From this fit, a term is shown as `<phrase>` in other pairs' patterns, and takes the place of a name within it."""


class Filler(NamedTuple):
    """A mention that may fill a slot."""

    mention: Mention
    fit: float = 1.0
    """The tagger's estimate that it does. Names and values that the rules find have 1."""


class Pairing(NamedTuple):
    first: Filler
    second: Filler
    forwards: bool
    """Whether the first may fill the first slot, and the second the second."""
    backwards: bool
    share: float
    """Their joint fit, as a share of the best among the spans that they overlap."""


class Match(NamedTuple):
    """Two places in a sentence. Where a term's ends are in doubt, several pairings share the link."""

    link: Link
    skipped: int
    """How many mentions stand between the two."""
    patterns: list[str]
    pairings: list[Pairing]


class _Place(NamedTuple):
    mention: Mention
    fit: float
    fillers: tuple[list[Filler], list[Filler]]


Terms = Mapping[int, Sequence[Filler]]
"""For each slot that holds terms, those of one sentence, best first."""
OnDrop = Callable[[Mention, Mention, Drop], None]
_CROWDED = Drop("too many names stand between them", denied=False)
_UNFIT = Drop("together they are too unlike the seeds' names", denied=False)


@dataclass(frozen=True, slots=True)
class Matching:
    kinds: tuple[Kind, Kind]
    views: tuple[View, ...] = VIEWS
    hints: tuple[str, ...] = ()

    def matches(
        self, parse: Parse, mentions: list[Mention], terms: Terms | None = None, on_drop: OnDrop | None = None
    ) -> Iterator[Match]:
        """`on_drop` is told of each pair of fillers that is not matched, with the reason."""
        places = self._places(mentions, terms or {})
        if not on_drop and sum(any(place.fillers) for place in places) < 2:
            return
        spelled_out = {place.mention.start for place in places if place.fit < SURE_FIT}
        sentence = Sentence(parse, [place.mention for place in places], spelled_out)
        views = (*self.views, hint_view(self.hints)) if self.hints else self.views
        absent = sum(place.mention.start < 0 for place in places)
        for at, first in enumerate(places):
            skipped, start = -1, max(at + 1, absent)
            for to in range(start, len(places) if any(first.fillers) else 0):
                second = places[to]
                skipped += to == start or not sentence.continues_list(second.mention, first.mention)
                far = skipped >= (OPENING_REACH if at <= absent else REACH) or to - start >= LONGEST_LIST
                if far and not on_drop:
                    break
                pairings = [] if far else _pairings(first, second, on_drop)
                if pairings and (link := sentence.link(first.mention, second.mention)):
                    patterns = list(dict.fromkeys([pattern for view in views for pattern in view(link)]))
                    yield Match(link, skipped, patterns, pairings)
                elif on_drop and (far or pairings):
                    drop = sentence.drop_reason(first.mention, second.mention) or _CROWDED
                    for one, other in product(sum(first.fillers, []), sum(second.fillers, [])):
                        on_drop(one.mention, other.mention, drop)

    def _places(self, mentions: list[Mention], terms: Terms) -> list[_Place]:
        """Mentions that do not overlap, in order. Each stands for all the fillers that overlap it."""
        by_side = [
            terms.get(side, ()) if kind == "phrase" else [Filler(m) for m in mentions if m.kind == kind]
            for side, kind in enumerate(self.kinds)
        ]
        if "phrase" not in self.kinds:
            own = [{id(filler.mention): [filler] for filler in fillers} for fillers in by_side]
            return [_Place(m, 1.0, (own[0].get(id(m), []), own[1].get(id(m), []))) for m in mentions]
        # A value is never part of a term. A name may be, as in "Vice President of Acme Europe".
        ruled = [
            Filler(mention, SURE_FIT if mention.kind == "name" else 2.0)
            for mention in mentions
            if mention.kind != "phrase" and (mention.kind != "name" or "name" in self.kinds)
        ]
        places: list[_Place] = []
        for mention, fit in sorted([*ruled, *(f for own in terms.values() for f in own)], key=_by_fit):
            if not any(_overlap(mention, place.mention) for place in places):
                places.append(_Place(mention, fit, ([], [])))
        for side, fillers in enumerate(by_side):
            for filler in fillers:
                rivals = next(place for place in places if _overlap(filler.mention, place.mention)).fillers[side]
                if not rivals or (len(rivals) < VARIANTS and filler.fit >= LEAST_VARIANT * rivals[0].fit):
                    rivals.append(filler)
        return sorted(places, key=lambda place: (place.mention.start, place.mention.span))


def _by_fit(filler: Filler) -> tuple[float, tuple[int, int]]:
    """Ties go by place, lest the order of the slots decide."""
    return -filler.fit, filler.mention.span


def _overlap(one: Mention, other: Mention) -> bool:
    """A topic stands elsewhere in the document, and overlaps only other topics."""
    return (one.start < 0) == (other.start < 0) and one.span[0] < other.span[1] and other.span[0] < one.span[1]


def _pairings(first: _Place, second: _Place, on_drop: OnDrop | None) -> list[Pairing]:
    """One pairing serves both directions only where both give the same fits, as they do for names."""
    found: dict[tuple[float, ...], Pairing] = {}
    for side in (0, 1):
        ones, others = first.fillers[side], second.fillers[1 - side]
        for one, other in product(ones, others):
            a, b, joint = one.mention, other.mention, one.fit * other.fit
            share = joint / (ones[0].fit * others[0].fit)
            key = id(a), id(b), one.fit, other.fit, share
            if a.name == b.name or (a.start >= 0 and a.span[1] > b.span[0]):
                continue
            if joint < LEAST_JOINT_FIT or share < LEAST_VARIANT:
                if on_drop:
                    on_drop(a, b, _UNFIT)
            elif twin := found.get(key):
                found[key] = twin._replace(backwards=True)
            else:
                found[key] = Pairing(one, other, not side, bool(side), share)
    return list(found.values())
