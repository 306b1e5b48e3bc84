"""Reads the sentences of some statements again, for what else they mention."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from prdual.candidates.context import ParseContext
from prdual.candidates.extractor import Extractor
from prdual.model.corpus import Hit
from prdual.model.documents import Passage
from prdual.model.graph import Statement
from prdual.model.relations import Pair
from prdual.nlp.folding import name_key
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.patterns.matching import Filler


class Site(NamedTuple):
    """A statement with the candidates for one slot. All spans count from the start of its sentence."""

    parse: Parse
    x: Mention
    y: Mention
    candidates: list[Filler]
    names: list[Mention]
    """All that the sentence has."""


class _Read(NamedTuple):
    parse: Parse
    fillers: list[Filler]
    names: list[Mention]


def find_sites(
    context: ParseContext,
    extractors: Sequence[Extractor],
    stated: Sequence[tuple[Pair, Statement]],
    parsed: Mapping[str, Parse] | None = None,
) -> list[list[Site]]:
    """For each extractor's first slot, a site for each statement."""
    starts = {(statement.document, statement.start) for _, statement in stated}
    hits = [
        Hit(passage.key, position, 0)
        for passage in context.corpus.passages(dict.fromkeys(sorted({key for key, _ in starts}), ()))
        for position, (start, _) in enumerate(passage.spans)
        if (passage.key, start) in starts
    ]
    places: list[tuple[Hit, int]] = []
    tasks = context.workers.map(partial(_read, extractors, context.cache, parsed), context.tasks(hits, places))
    found = [sentence for task in tasks for sentence in task]
    sentences = {(hit.document, start): own for (hit, start), own in zip(places, found, strict=True)}
    return [
        [_site(sentences[own.document, own.start][at], pair, own) for pair, own in stated]
        for at in range(len(extractors))
    ]


def _read(
    extractors: Sequence[Extractor], cache: Path | None, parsed: Mapping[str, Parse] | None, passages: Sequence[Passage]
) -> list[list[_Read]]:
    parses = dict(parsed or {})
    starts = [passage.spans[position][0] for passage in passages for position in passage.wanted]
    found: list[list[_Read]] = [[] for _ in starts]
    for extractor in extractors:
        for own, start, item in zip(found, starts, list(extractor.extract(passages, cache, (), parses)), strict=True):
            parses[item.parse.text], kind = item.parse, extractor.kinds[0]
            ruled = [Filler(mention, 1.0) for mention in item.mentions if mention.kind == kind]
            fillers = [
                Filler(replace(mention, span=(mention.span[0] - start, mention.span[1] - start)), fit)
                for mention, fit in item.terms.get(0, ruled)
                if mention.start >= 0 and mention.span[0] >= start
            ]
            own.append(_Read(item.parse, fillers, [m for m in item.mentions if m.kind == "name" and m.start >= 0]))
    return found


def _site(read: _Read, pair: Pair, statement: Statement) -> Site:
    x, y = (
        _mention(read.parse, name, (start - statement.start, end - statement.start))
        for name, (start, end) in zip(pair, (statement.x, statement.y), strict=True)
    )
    taken = set(map(name_key, pair))
    candidates = [
        filler
        for filler in read.fillers
        if not (overlap(filler.mention, x) or overlap(filler.mention, y) or name_key(filler.mention.name) in taken)
    ]
    return Site(read.parse, x, y, candidates, read.names)


def _mention(parse: Parse, name: str, span: tuple[int, int]) -> Mention:
    if not 0 <= span[0] < span[1] <= len(parse.text):
        return Mention(-1, -1, "name", name, form="topic")
    start = max(bisect_right(parse.starts, span[0]) - 1, 0)
    return Mention(start, max(bisect_left(parse.starts, span[1]), start + 1), "name", name, span=span)


def overlap(one: Mention, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end
