"""Chooses the sentences of a document that are worth parsing, and reads them. This runs in the workers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from prdual.candidates.context import pieces_of
from prdual.export.file import Exported
from prdual.export.finding import Finder, Harvest, finder_of
from prdual.export.scoring import OWN_SIGNS, Tally, weights_of
from prdual.model.documents import Passage
from prdual.nlp.folding import words
from prdual.nlp.sentences import sentence_spans
from prdual.patterns.hints import hint_words
from prdual.ranking.dual_plus.fitting import logistic
from prdual.ranking.dual_plus.search import search_terms

PIECES_AT_ONCE = 200
"""Passages whose parses are held together. More fill the parser's batches with short documents, and take memory."""
HOPELESS = 0.005
"""In a large input, a pair that one passage scores under this is forgotten. Keeping them all would fill memory."""


class Yield(NamedTuple):
    harvests: list[Harvest]
    sentences: int
    read: int


def read_texts(written: str, searching: bool, large: bool, task: Sequence[Passage]) -> Yield:
    """A passage without spans is a whole document that is yet to be cut into sentences."""
    finder = finder_of(written, None)
    passages = [passage if passage.spans else whole_passage(passage) for passage in task]
    sentences = sum(len(passage.wanted) for passage in passages)
    if searching:
        passages = _retrieved(finder.relation, passages)
    pieces = [piece for passage in passages for piece in pieces_of(passage)]
    harvests = []
    for at in range(0, len(pieces), PIECES_AT_ONCE):
        found = finder.harvests(pieces[at : at + PIECES_AT_ONCE])
        harvests += [_hopeful(finder, harvest) if large else harvest for harvest in found if harvest.sightings]
    return Yield(harvests, sentences, sum(len(piece.wanted) for piece in pieces))


def whole_passage(uncut: Passage) -> Passage:
    spans = tuple(sentence_spans(uncut.text))
    return replace(uncut, spans=spans, wanted=tuple(range(len(spans))))


def retriever(relation: Exported) -> Callable[[str], bool]:
    """As in `ingest`: the sentences whose search patterns weigh enough, and those that hold a hint's words."""
    search = relation.search
    hints = [{folded for word in hint_words(hint) for folded in words(word)} for hint in relation.hints]

    def retrieves(sentence: str) -> bool:
        terms = search_terms.__wrapped__(sentence)
        weights = [search.patterns[term] for term in sorted(term for term in terms if term in search.patterns)]
        return (bool(weights) and sum(weights) >= search.threshold) or any(hint <= terms for hint in hints)

    return retrieves


def _retrieved(relation: Exported, passages: Sequence[Passage]) -> list[Passage]:
    retrieves = retriever(relation)
    return [replace(p, wanted=tuple(at for at in p.wanted if retrieves(p.text[slice(*p.spans[at])]))) for p in passages]


def _hopeful(finder: Finder, harvest: Harvest) -> Harvest:
    tally, score = Tally(finder), finder.relation.score
    tally.add(harvest)
    own = np.array([tally.own_signs(pair) for pair in tally.tuples], dtype=float)
    scores = logistic(own @ weights_of(score)[:OWN_SIGNS] + score.bias)
    kept = [
        sighting
        for (pair, sightings), value in zip(tally.tuples.items(), scores, strict=True)
        if value >= HOPELESS or pair in finder.judgments
        for sighting in sightings
    ]
    keys = {filler.key for sighting in kept for filler in (sighting.x, sighting.y)}
    for filler in [filler for filler in harvest.mentions if filler.key not in keys]:
        del harvest.mentions[filler]
    return Harvest(kept, harvest.mentions)
