"""Reads a missing pair's sentences as `ingest` would, and sees how far the pair gets in each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from prdual.candidates.context import pieces_of
from prdual.candidates.entities import merge_key
from prdual.candidates.phrases import Survey
from prdual.candidates.plan import Plan
from prdual.explain import losses
from prdual.explain.case import Case
from prdual.model.documents import Passage
from prdual.model.explanations import Loss
from prdual.nlp.encoder import encode
from prdual.nlp.folding import words
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.patterns.keys import key_of
from prdual.patterns.matching import Match
from prdual.patterns.sentence import FARTHEST, Sentence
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
        self._case, self._spellings, context, state = case, spellings, job.context(), case.graph.state
        if "kinds" in state:
            self._reading = Plan.restored(job.relation, state).reading(context, state=state)
        else:
            self._reading = Plan.of(context, job.relation).reading(context)
        self._matching = self._reading.matching
        self._keys = [{merge_key(name, self._matching.kinds[side]) for name in spellings[side]} for side in (0, 1)]
        self._patterns = results.pattern_names(case.database, case.edition)

    def findings(self, passages: Sequence[Passage]) -> Iterator[Finding]:
        reading = self._reading
        pieces = [piece for passage in passages for piece in pieces_of(passage)]
        sentences = list(reading.finder.read(pieces))
        if reading.phrases:
            reading.phrases.include(Survey.of((parse, mentions) for _, parse, mentions in sentences))
            phrases = reading.phrases.fitting(partial(encode, reading.context.cache))
            self._matching = replace(self._matching, phrases=phrases)
        places = [(passage, position) for passage in passages for position in passage.wanted]
        for (passage, position), (piece, parse, mentions) in zip(places, sentences, strict=True):
            # Mentions count from the start of the piece, and evidence from that of the document.
            start = passage.spans[position][0] - piece.offset
            spans = [_located(parse.text, start, names) for names in self._spellings]
            blank = Finding(passage.key, position, parse.text, start, spans[0], spans[1], losses.too_far())
            found = self._examine(blank, parse, mentions)
            x, y = ((first + piece.offset, last + piece.offset) for first, last in (found.x, found.y))
            yield replace(found, start=start + piece.offset, x=x, y=y)

    def _examine(self, blank: Finding, parse: Parse, mentions: list[Mention]) -> Finding:
        matches = list(self._matching.matches(parse, mentions))
        paired = [mention for match in matches for mention in (match.first, match.second)]
        unphrased = [mention for mention in mentions if mention.kind != "phrase"]
        xs, ys = ([m for m in mentions if self._fills(m, side) and not _displaced(m, paired)] for side in (0, 1))
        for side, own in enumerate((xs, ys)):
            if not own:
                return replace(blank, loss=self._unrecognised(blank, side, [*paired, *unphrased]))
        found = [self._matched(blank, m, m.first not in xs) for m in matches if _joins(m, xs, ys) or _joins(m, ys, xs)]
        if found:
            return max(found, key=lambda finding: len(finding.patterns))
        x, y = min(product(xs, ys), key=lambda pair: abs(pair[0].start - pair[1].start))
        first, second = sorted((x, y), key=lambda mention: mention.start)
        if second.start < 0 or x is y:
            return replace(blank, loss=losses.unrecognised(self._case, 1, self._matching.kinds[1]))
        near = first.start < 0 or second.start - first.end <= FARTHEST
        sentence = Sentence(parse, [m for m in mentions if m.kind != "phrase" or m in (x, y)])
        denied = near and sentence.link(first, second) is None
        return replace(blank, x=x.span, y=y.span, loss=losses.denied() if denied else losses.too_far())

    def _unrecognised(self, blank: Finding, side: int, mentions: list[Mention]) -> Loss:
        span, own = (blank.x, blank.y)[side], words(self._spellings[side][0])
        instead = sorted({m.name for m in mentions if _overlap(m.span, span) and words(m.name) != own})
        said = blank.sentence[span[0] - blank.start : span[1] - blank.start]
        return losses.unrecognised(self._case, side, self._matching.kinds[side], instead, said)

    def _matched(self, blank: Finding, match: Match, turned: bool) -> Finding:
        x, y = (match.second, match.first) if turned else (match.first, match.second)
        keys = [key_of(pattern, turned and not self._case.edition.symmetric) for pattern in match.patterns]
        names = tuple(self._patterns[key] for key in keys if key in self._patterns)
        loss = losses.too_weak(self._case) if names else losses.unmatched(self._case)
        return replace(blank, x=x.span, y=y.span, loss=loss, paired=True, patterns=names)

    def _fills(self, mention: Mention, side: int) -> bool:
        if mention.kind != self._matching.kinds[side]:
            return False
        if mention.kind == "phrase" and not self._matching.phrases.get(mention.name.lower(), (0, 0))[1] & 1 << side:
            return False
        return any(name and merge_key(name, mention.kind) in self._keys[side] for name in (mention.name, mention.said))


def _joins(match: Match, firsts: list[Mention], seconds: list[Mention]) -> bool:
    return match.first in firsts and match.second in seconds


def _displaced(mention: Mention, paired: list[Mention]) -> bool:
    """Of phrases that overlap, only one is paired."""
    lost = mention.kind == "phrase" and mention not in paired
    return lost and any(_overlap(mention.span, other.span) for other in paired)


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
