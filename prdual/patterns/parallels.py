"""Finds mentions that a sentence pairs off in order, so that none belongs with another's partner.

It does so with "respectively", or by repeating a pattern: "A was born in X, and B in Y".
"""

from collections.abc import Iterator, Mapping

from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.nlp.roles import SUBJECTS

Pair = tuple[Mention, Mention]


class Parallels:
    """`mentions` do not overlap, and `lists` is what `find_lists` gives."""

    def __init__(self, parse: Parse, shown: list[str], mentions: list[Mention], lists: Mapping[int, Pair]) -> None:
        self._parse, self._shown = parse, shown
        self._turns: dict[int, tuple[int, int]] = {}
        """For the start of a mention, the series that it is in and its place there."""
        self.stand_ins: dict[int, Mention] = {}
        """Where a clause leaves out its verb: for each of its mentions, the one in that role in the full clause."""
        if not parse.rules.respectively.isdisjoint(shown):
            self._read_respectively(mentions, lists)
        elif len(mentions) > 3 and not parse.rules.coordinators.isdisjoint(shown):
            self._read_repetitions(mentions)

    def cross(self, first: Mention, second: Mention) -> bool:
        """Whether each of the two is paired with another."""
        one, other = self._turns.get(first.start), self._turns.get(second.start)
        return bool(one and other and one[0] == other[0] and one[1] != other[1])

    def in_full_clause(self, first: Mention, second: Mention) -> Pair:
        """The pair whose wording links these two: A and X for B and Y in "A was born in X, and B in Y"."""
        if first.start in self.stand_ins and self._turns[first.start] == self._turns.get(second.start):
            return self.stand_ins[first.start], self.stand_ins.get(second.start, second)
        return first, second

    def _read_respectively(self, mentions: list[Mention], lists: Mapping[int, Pair]) -> None:
        """The list nearest to the word pairs off with earlier ones of its length, or later ones if a verb follows."""
        items: dict[int, list[Mention]] = {}
        for mention in mentions:
            if mention.start in lists:
                items.setdefault(lists[mention.start][0].start, []).append(mention)
        start = 0
        for at in [at for at, word in enumerate(self._shown) if word in self._parse.rules.respectively]:
            free = [each for first, each in items.items() if first >= start]
            nearest = min(free, key=lambda each: min(abs(each[0].start - at), abs(each[-1].end - at)), default=None)
            if nearest:
                early = any(part in ("VERB", "AUX") for part in self._parse.parts[at + 1 : at + 2])
                for each in items.values():
                    if len(each) == len(nearest) and (each[0].start <= nearest[0].start or early):
                        self._turns |= {item.start: (len(each), place) for place, item in enumerate(each)}
                start = nearest[-1].end

    def _between(self, one: Mention, other: Mention) -> list[str]:
        return list(filter(None, self._shown[one.end : other.start]))

    def _read_repetitions(self, mentions: list[Mention]) -> None:
        at = 1
        while at + 2 < len(mentions):
            pairs = list(self._repeated_pairs(mentions, at))
            leader = self._leader(mentions, at, pairs[0]) if pairs else None
            if leader:
                for place, pair in enumerate([(leader, mentions[at]), *pairs]):
                    self._turns |= {mention.start: (-at, place) for mention in pair}
                if len(self._between(leader, mentions[at])) > 1:
                    for one, other in pairs:
                        self.stand_ins |= {one.start: leader, other.start: mentions[at]}
            at += 1 + 2 * len(pairs) * bool(leader)

    def _repeated_pairs(self, mentions: list[Mention], at: int) -> Iterator[Pair]:
        """The pairs such as "B in Y" after "in X", which is at this place, up to the one that follows "and"."""
        model, rules = mentions[at], self._parse.rules
        link = self._between(mentions[at - 1], model)[-1:]
        pairs: list[Pair] = []
        for one, other in zip(mentions[at + 1 :: 2], mentions[at + 2 :: 2], strict=False):
            gap = self._between(pairs[-1][1] if pairs else model, one)
            closes = bool(gap) and gap[-1] in rules.coordinators and gap[:-1] in ([], [","], [";"])
            if not (closes or gap in ([","], [";"])) or self._between(one, other) != link or other.kind != model.kind:
                return
            if self._parse.parts[one.end] != "ADP" or link == ["of"] or self._opens_clause(one, other):
                return
            pairs.append((one, other))
            if closes:
                yield from pairs
                return

    def _opens_clause(self, one: Mention, other: Mention) -> bool:
        following = self._parse.parts[other.end : other.end + 1]
        return following in (["VERB"], ["AUX"]) and self._parse.roles[self._parse.top(one.start, one.end)] in SUBJECTS

    def _leader(self, mentions: list[Mention], at: int, pair: Pair) -> Mention | None:
        """The mention that is to the one at this place what the pair's first is to its second."""
        parse, model, (one, _) = self._parse, mentions[at], pair
        before = mentions[at - 1]
        if len(self._between(before, model)) == 1:
            return before if before.kind == one.kind and (before.label == "PLACE") == (one.label == "PLACE") else None
        subjects = (m for m in reversed(mentions[:at]) if parse.roles[parse.top(m.start, m.end)] in SUBJECTS)
        subject = next(subjects, None)
        if not subject or subject.kind != one.kind or (one.label == "PLACE" and subject.label != "PLACE"):
            return None
        # "Ann lived in Oslo and Bergen in Norway" is a list, and so the second pair must show that it is none.
        marked = self._between(model, one)[0] in ",;" or parse.words[one.end] == "by"
        return subject if marked or one.kind != model.kind or one.label != model.label else None
