"""Asks the reader for a statement's cell, as in "Acme acquired Bolt for which price?"."""

import re
from collections.abc import Sequence

from prdual.columns.sites import Site
from prdual.reader.answers import SpanAnswer
from prdual.reader.base import Reader

MARGIN = 45
"""Words that are kept on either side of the pair. A date often opens a long sentence."""


def question_from(phrase: str, slot: str) -> str:
    """`phrase` has `#z` for the slot."""
    return phrase.replace("#z", f"which {slot.replace('_', ' ').replace('#', '')}") + "?"


def ask(reader: Reader, question: str, sites: Sequence[Site]) -> list[tuple[SpanAnswer, int]]:
    """Each answer, with where its passage starts in the sentence."""
    spans = [_passage(site) for site in sites]
    asked = [(site.parse.text[slice(*span)], _filled(question, site)) for site, span in zip(sites, spans, strict=True)]
    distinct = list(dict.fromkeys(asked))
    logits = dict(zip(distinct, reader.spans(distinct), strict=True))
    return [(SpanAnswer(own[0], logits[own]), start) for own, (start, _) in zip(asked, spans, strict=True)]


def _passage(site: Site) -> tuple[int, int]:
    places = [place for name in (site.x, site.y) if name.start >= 0 for place in (name.start, name.end)] or [0]
    return site.parse.characters(max(min(places) - MARGIN, 0), min(max(places) + MARGIN, len(site.parse.words)))


def _filled(question: str, site: Site) -> str:
    """The pair is called what the sentence calls it, since the reader sees nothing else."""
    names = [site.parse.text[slice(*own.span)] or own.name for own in (site.x, site.y)]
    return re.sub("#([xy])", lambda slot: names[slot[1] == "y"], question)
