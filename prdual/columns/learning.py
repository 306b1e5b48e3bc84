"""Learns each further slot from the seeds' cells: its kind, where such cells stand, and how to ask for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from prdual.candidates.context import ParseContext
from prdual.candidates.extractor import Extractor
from prdual.candidates.plan import Plan
from prdual.candidates.seeds import as_written
from prdual.columns.asking import ask, question_from
from prdual.columns.features import traits_of
from prdual.columns.filling import Stated, likeliest, told_among
from prdual.columns.hints import CELLS_SHARE, phrase_for
from prdual.columns.model import Column, Columns, default_weights
from prdual.columns.sites import Site, find_sites
from prdual.model.relations import Judgment, Relation
from prdual.nlp.languages import language_of
from prdual.nlp.mention import AMOUNT_KINDS, Kind
from prdual.reader.base import Reader

FEW_CELLS = 3
"""With fewer cells in the seeds, those that the likeliest statements seem to have stand in for more."""
PRESUMED_FROM = 30
STATEMENTS_PER_SEED = 5
MOST_SEED_STATEMENTS = 1_000
_NAMED_KINDS = AMOUNT_KINDS - {"number", "measure", "area", "volume"} | {"year", "date"}
"""A slot with one of these names holds that kind, unless seeds say otherwise."""


def learn_columns(
    context: ParseContext, relation: Relation, reader: Reader | None, phrase: str, stated: Sequence[Stated]
) -> Columns:
    """`phrase` is what the reader was asked of the pairs."""
    reader = reader if reader and reader.finds_spans else None
    budget = relation.reader_budget if relation.reader_budget is not None else reader.budget if reader else 0
    budget = int(CELLS_SHARE * budget) if reader else 0
    columns = [
        _column(context, relation, number, reader if budget else None, phrase, stated)
        for number in range(len(relation.further_slots))
    ]
    return Columns(columns=columns, weights=default_weights(), reader_budget=budget)


def _column(
    context: ParseContext, relation: Relation, number: int, reader: Reader | None, phrase: str, stated: Sequence[Stated]
) -> Column:
    slot, hinted = relation.further_slots[number], phrase_for(relation.hints, relation.all_slots, number + 2)
    seeds = [(own.further[number], own.x) for own in relation.judgments if own.verdict and own.further[number]]
    counts: Counter[tuple[str, str]] = Counter()
    examples = []
    for own in sorted((own for own in stated if own.told(number)), key=lambda own: (-own.label, own.pair)):
        counts[own.pair] += 1
        examples += [(own, own.told(number))] * (counts[own.pair] <= STATEMENTS_PER_SEED)
    presumed = []
    if len(seeds) < FEW_CELLS:
        presumed = _presumed(context, relation, reader, hinted or (phrase and f"{phrase} with #z"), slot, stated)
    column = _blank(context, relation, number, seeds or [(text, own.pair[0]) for own, text in presumed], bool(seeds))
    examples = [*examples[:MOST_SEED_STATEMENTS], *((own, [text]) for own, text in presumed)]
    (sites,) = find_sites(context, [column.extractor], [(own.pair, own.statement) for own, _ in examples])
    found: dict[tuple[str, str], set[str]] = {}
    links: Counter[str] = Counter()
    for (own, told), site in zip(examples, sites, strict=True):
        for at in told_among(column, site, told):
            found.setdefault(own.pair, set()).update(traits_of(site)[at].values())
            links.update(_preposition(site, at))
    if not found:
        context.progress.notice(
            f"No sentence that states a seed was found to give its {slot}, so that column rests on guesses. "
            f"Add seeds whose {slot} stands in one sentence with the first two names."
        )
    traits = Counter(trait for own in found.values() for trait in own)
    link = max(sorted(links), key=links.__getitem__, default="with")
    asked = hinted or (phrase and f"{phrase} {link} #z")
    shares = {trait: round(count / len(found), 3) for trait, count in sorted(traits.items())}
    return column.model_copy(update={"traits": shares, "question": asked and question_from(asked, slot)})


def _blank(
    context: ParseContext, relation: Relation, number: int, cells: Sequence[tuple[str, str]], seeded: bool
) -> Column:
    """The slot's mentions are found just as those of a pair's first slot. Each cell comes with its row's first name."""
    slot = relation.further_slots[number]
    named = next((word for word in slot.lower().replace("_", " ").split()[-1:] if word in _NAMED_KINDS), "")
    if not cells or (named and not seeded):
        return Column(
            slot=slot, extractor=Extractor(pipeline=relation.model, kinds=(cast(Kind, named or "name"), "name"))
        )
    terms = tuple(replace(term, slot=0) for term in relation.terms if term.slot == number + 2)
    judgments = tuple(Judgment(*cell) for cell in as_written(context.corpus, cells, language_of(relation.model)))
    plan = Plan.of(
        context, Relation(relation.name, (slot, relation.slots[0]), judgments, (), terms, model=relation.model)
    )
    own = plan.extractor
    extractor = own.model_copy(update={"kinds": (own.kinds[0], "name"), "taggers": (own.taggers[0], None)})
    return Column(slot=slot, extractor=extractor, renames=plan.renames())


def _presumed(
    context: ParseContext, relation: Relation, reader: Reader | None, phrase: str, slot: str, stated: Sequence[Stated]
) -> list[tuple[Stated, str]]:
    """The reader's answers for the likeliest statements or, with no reader, what follows the hint's word."""
    best = [stated[at] for at in likeliest(stated, PRESUMED_FROM)] if phrase else []
    kinds: list[Kind] = ["name", "number"]
    extractors = [Extractor(pipeline=relation.model, kinds=(kind, "name")) for kind in kinds]
    names, amounts = find_sites(context, extractors, [(own.pair, own.statement) for own in best])
    if reader:
        answers = [answer for answer, _ in ask(reader, question_from(phrase, slot), names)]
        texts = [answer.text if answer.answered >= 0.5 else "" for answer in answers]
    else:
        word = "".join(phrase.partition("#z")[0].lower().split()[-1:])
        texts = [_after(word, *sites) for sites in zip(names, amounts, strict=True)]
    return [(own, text) for own, text in zip(best, texts, strict=True) if text and text not in own.pair]


def _after(word: str, *sites: Site) -> str:
    mentions = (
        mention for site in sites for mention, _ in site.candidates if site.parse.lower(mention.start - 1) == word
    )
    return min(((mention.start, mention.name) for mention in mentions), default=(0, ""))[1]


def _preposition(site: Site, candidate: int) -> list[str]:
    mention, parse = site.candidates[candidate].mention, site.parse
    head = parse.heads[parse.top(mention.start, mention.end)]
    return [parse.lower(head)] if parse.parts[head] == "ADP" and parse.words[head].isalpha() else []
