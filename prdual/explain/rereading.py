"""Takes a missing pair's sentences through the extractor again, and reports where it drops the pair."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prdual.candidates.context import pieces_of
from prdual.candidates.entities import merge_key
from prdual.candidates.extractor import Extracted
from prdual.candidates.plan import Plan
from prdual.explain import losses
from prdual.explain.case import Case
from prdual.model.documents import Passage
from prdual.model.explanations import Loss
from prdual.nlp.folding import words
from prdual.nlp.mention import Mention
from prdual.patterns.keys import key_of
from prdual.patterns.sentence import Drop
from prdual.ranking.method import Job
from prdual.store import results

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Finding:
    document: str
    position: int
    sentence: str
    start: int
    x: Span
    y: Span
    loss: Loss
    paired: bool = False
    """Whether the two names were put to the patterns."""
    patterns: tuple[str, ...] = ()


class Rereader:
    def __init__(self, case: Case, job: Job, spellings: tuple[list[str], list[str]]) -> None:
        self._case, self._spellings, self._context, state = case, spellings, job.context(), case.graph.state
        plan = Plan.restored(job.relation, state) if "extractor" in state else Plan.of(self._context, job.relation)
        self._extractor, self._kinds = plan.extractor, plan.extractor.kinds
        self._keys = [{merge_key(name, self._kinds[side]) for name in spellings[side]} for side in (0, 1)]
        self._patterns = results.pattern_names(case.database, case.edition)
        self._dropped: list[tuple[Mention, Mention, Drop]] = []

    def findings(self, passages: Sequence[Passage]) -> Iterator[Finding]:
        pieces = [piece for passage in passages for piece in pieces_of(passage)]
        places = [(passage, position) for passage in passages for position in passage.wanted]
        extracted = self._extractor.extract(
            pieces, self._context.cache, on_drop=lambda *drop: self._dropped.append(drop)
        )
        for (passage, position), sentence in zip(places, extracted, strict=True):
            # Mentions count from the start of the piece, and evidence from that of the document.
            offset, text = sentence.passage.offset, sentence.parse.text
            start = passage.spans[position][0] - offset
            spans = [_located(text, start, names) for names in self._spellings]
            found = self._examine(
                Finding(passage.key, position, text, start, spans[0], spans[1], losses.too_weak(self._case)), sentence
            )
            x, y = ((first + offset, last + offset) for first, last in (found.x, found.y))
            yield replace(found, start=start + offset, x=x, y=y)

    def _examine(self, blank: Finding, sentence: Extracted) -> Finding:
        self._dropped.clear()
        matched = [
            self._matched(blank, pair, match.patterns, pair[0] is not pairing.first.mention)
            for match in sentence.matches
            for pairing in match.pairings
            for pair in self._as_asked(pairing.first.mention, pairing.second.mention)
            if self._case.edition.symmetric
            or (pairing.forwards if pair[0] is pairing.first.mention else pairing.backwards)
        ]
        if matched:
            return max(matched, key=lambda finding: len(finding.patterns))
        for first, second, drop in self._dropped:
            for x, y in self._as_asked(first, second):
                return replace(blank, x=x.span, y=y.span, loss=losses.dropped(drop.reason, drop.denied))
        fillers = [
            [own.mention for own in sentence.terms[side]]
            if kind == "phrase"
            else [m for m in sentence.mentions if m.kind == kind]
            for side, kind in enumerate(self._kinds)
        ]
        side = int(any(self._names(mention, 0) for mention in fillers[0]))
        span, own = (blank.x, blank.y)[side], words(self._spellings[side][0])
        instead = [
            m.name for m in (*fillers[side], *sentence.mentions) if _overlap(m.span, span) and words(m.name) != own
        ]
        said = blank.sentence[span[0] - blank.start : span[1] - blank.start]
        return replace(
            blank, loss=losses.unrecognised(self._case, side, self._kinds[side], sorted(set(instead[:3])), said)
        )

    def _as_asked(self, first: Mention, second: Mention) -> list[tuple[Mention, Mention]]:
        return [(x, y) for x, y in ((first, second), (second, first)) if self._names(x, 0) and self._names(y, 1)]

    def _names(self, mention: Mention, side: int) -> bool:
        return any(
            name and merge_key(name, self._kinds[side]) in self._keys[side] for name in (mention.name, mention.said)
        )

    def _matched(self, blank: Finding, pair: tuple[Mention, Mention], patterns: list[str], turned: bool) -> Finding:
        keys = [key_of(pattern, turned and not self._case.edition.symmetric) for pattern in patterns]
        names = tuple(self._patterns[key] for key in keys if key in self._patterns)
        loss = losses.too_weak(self._case) if names else losses.unmatched(self._case)
        return replace(blank, x=pair[0].span, y=pair[1].span, loss=loss, paired=True, patterns=names)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _located(sentence: str, start: int, spellings: Sequence[str]) -> Span:
    """Where a name stands in a sentence, whatever its case and accents, or an empty span."""
    pieces = [(word, found) for found in re.finditer(r"\w+", sentence) for word in words(found.group())]
    folded = [word for word, _ in pieces]
    for own in filter(None, map(words, spellings)):
        for at in range(len(pieces)):
            if folded[at : at + len(own)] == own:
                return start + pieces[at][1].start(), start + pieces[at + len(own) - 1][1].end()
    return start, start
