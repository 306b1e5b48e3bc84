"""Gives statements their further cells, for `learn`, `ingest`, `apply` and the spaCy component alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.candidates.entities import merge_key
from prdual.columns.asking import ask
from prdual.columns.features import features_of
from prdual.columns.keys import means
from prdual.columns.model import Column, Columns
from prdual.columns.sites import Site, find_sites, overlap
from prdual.model.arrays import Array
from prdual.model.graph import Statement
from prdual.model.relations import Judgment, Pair
from prdual.model.results import Cell
from prdual.nlp.mention import AMOUNT_KINDS, Mention
from prdual.nlp.parse import Parse
from prdual.nlp.roles import CONJUNCTS
from prdual.reader.answers import SpanAnswer
from prdual.reader.base import Reader
from prdual.scoring.function import log_odds, logistic

LEAST_CHANCE = 0.3
"""A cell that is less likely stays empty. Lower fills more cells, and more of them wrongly."""
WORTH_ASKING = -2.0
"""The log odds of a statement from which the reader is asked for its cells."""
MOST_CONJUNCTS = 5
STATEMENTS_AT_ONCE = 4_000


@dataclass(frozen=True, slots=True)
class Stated:
    """A statement, with its pair and what the user said of that."""

    pair: Pair
    statement: Statement
    judgments: Sequence[Judgment] = ()

    @property
    def label(self) -> float:
        return float(self.statement.weights.get("label", 0.0))

    def told(self, column: int) -> list[str]:
        return [cell for own in self.judgments if own.verdict for cell in own.further[column : column + 1] if cell]


def likeliest(stated: Sequence[Stated], count: int) -> list[int]:
    """Their places, best first."""
    order = sorted(range(len(stated)), key=lambda at: (-stated[at].label, stated[at].pair, stated[at].statement.start))
    return [at for at in order[:count] if stated[at].label > WORTH_ASKING]


def fill(
    context: ParseContext,
    model: Columns,
    reader: Reader | None,
    stated: Sequence[Stated],
    parsed: Mapping[str, Parse] | None = None,
) -> list[Statement]:
    """The same statements with their cells."""
    asked = set(likeliest(stated, model.reader_budget // len(model.columns)))
    cells: list[list[tuple[Cell, ...]]] = [[] for _ in stated]
    order = sorted(range(len(stated)), key=lambda at: stated[at].statement.document)
    with context.progress.step("Filling the further columns", len(stated)) as advance:
        for some in (order[at : at + STATEMENTS_AT_ONCE] for at in range(0, len(order), STATEMENTS_AT_ONCE)):
            pairs = [(stated[at].pair, stated[at].statement) for at in some]
            found = find_sites(context, [column.extractor for column in model.columns], pairs, parsed)
            answers: list[dict[int, tuple[SpanAnswer, int]]] = [{} for _ in found]
            for column, sites, own in zip(model.columns, found, answers, strict=True):
                if reader and reader.finds_spans and column.question:
                    due = {at: site for at, site in zip(some, sites, strict=True) if at in asked and site.candidates}
                    own.update(zip(due, ask(reader, column.question, list(due.values())), strict=True))
            for at, *sites in zip(some, *found, strict=True):
                cells[at] = _cells(model, stated[at], sites, [own.get(at) for own in answers])
            advance(len(some))
    return [replace(own.statement, further=tuple(found)) for own, found in zip(stated, cells, strict=True)]


def _cells(
    model: Columns, stated: Stated, sites: Sequence[Site], answers: Sequence[tuple[SpanAnswer, int] | None]
) -> list[tuple[Cell, ...]]:
    """A mention fills one slot at most: the one that it suits best."""
    offers = [
        (chance, number, mention)
        for number, (column, site, answer) in enumerate(zip(model.columns, sites, answers, strict=True))
        if site.candidates
        for chance, mention in _chosen(
            column, site, log_odds(model.weights, features_of(site, column.traits, answer)), stated.told(number)
        )
    ]
    taken: list[Mention] = []
    cells: list[tuple[Cell, ...]] = [() for _ in sites]
    for chance, number, mention in sorted(offers, key=lambda offer: -offer[0]):
        if not any(overlap(mention, other) for other in taken):
            taken.append(mention)
            start, end = (stated.statement.start + edge for edge in mention.span)
            cells[number] += (Cell(text_of(model.columns[number], sites[number], mention), (start, end), chance),)
    return cells


def _chosen(column: Column, site: Site, odds: Array, told: Sequence[str]) -> Iterator[tuple[float, Mention]]:
    """The best candidate and those listed with it, as in "a director of Acme and Bolt". The others are its rivals."""
    mentions = [mention for mention, _ in site.candidates]
    confirmed = told_among(column, site, told)
    best = max(confirmed or range(len(mentions)), key=lambda at: odds[at])
    listed = _listed(site, mentions, best) if column.kind in ("name", "phrase") else []
    rivals = [
        at
        for at, mention in enumerate(mentions)
        if at not in listed and mention.name != mentions[best].name and not overlap(mention, mentions[best])
    ]
    against = np.logaddexp.reduce([0.0, *odds[rivals]])
    chance = 1.0 if confirmed else round(float(logistic(odds[best] - against)), 4)
    if chance >= LEAST_CHANCE:
        yield chance, mentions[best]
        for at in sorted(listed, key=lambda at: -odds[at])[:MOST_CONJUNCTS]:
            # The reader gives one answer, so a conjunct is judged halfway between itself and the best.
            own = 1.0 if at in confirmed else float(logistic((odds[at] + odds[best]) / 2 - against))
            if own >= LEAST_CHANCE:
                yield round(own, 4), mentions[at]


def _listed(site: Site, mentions: Sequence[Mention], best: int) -> list[int]:
    def first_conjunct(mention: Mention) -> int:
        chain = site.parse.ancestry(site.parse.top(mention.start, mention.end))
        return next((word for word in chain if site.parse.roles[word] not in CONJUNCTS), chain[-1])

    head = first_conjunct(mentions[best])
    return [at for at, own in enumerate(mentions) if not overlap(own, mentions[best]) and first_conjunct(own) == head]


def told_among(column: Column, site: Site, told: Sequence[str]) -> list[int]:
    """The candidates that are what the user wrote."""
    return [
        at
        for at, (mention, _) in enumerate(site.candidates)
        for text in told
        if any(
            means(text, own, column.kind, site.parse.language) for own in (text_of(column, site, mention), mention.said)
        )
    ]


def text_of(column: Column, site: Site, mention: Mention) -> str:
    if column.kind in AMOUNT_KINDS:
        return " ".join(site.parse.text[slice(*mention.span)].split())
    return column.renames.get(merge_key(mention.name, column.kind), mention.name)
