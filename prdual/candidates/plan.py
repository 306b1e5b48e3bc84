"""Settles how a relation reads: the kinds of its slots, the names known beforehand, and its hints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from prdual.candidates.context import ParseContext
from prdual.candidates.entities import merge_key
from prdual.candidates.extractor import Extractor, finder_for
from prdual.candidates.pairs import MentionPairs
from prdual.candidates.presumed import presumed_seeds
from prdual.candidates.seeds import slot_kind
from prdual.candidates.terms.examples import example_sentences, named_share
from prdual.candidates.terms.tagger import SlotTagger, learn_tagger
from prdual.errors import InputError
from prdual.model.relations import Pair, Relation
from prdual.nlp.mention import Kind
from prdual.patterns.hints import hint_keys
from prdual.patterns.views import VIEWS, View
from prdual.scoring.defaults import defaults

NAMED = 0.75
"""A slot holds only names if the rules find this share of its seeds unaided. Otherwise it gets a tagger."""
ENOUGH_SEEDS = 5
"""With fewer, what the hints match is presumed true and stands in for seeds."""
SMALL_CORPUS = 20_000
"""Up to this many sentences, all are read: searching would save seconds and cost facts."""


@dataclass(frozen=True, slots=True)
class Plan:
    relation: Relation
    extractor: Extractor
    presumed: tuple[Pair, ...] = ()

    @classmethod
    def of(cls, context: ParseContext, relation: Relation, presumed: Sequence[Pair] = ()) -> "Plan":
        """Where seeds are few and none are presumed, what the hints match is."""
        hints = hint_keys(relation.hints, relation.slots, relation.symmetric)
        pairs = believed_pairs(relation)
        if hints and len(pairs) < ENOUGH_SEEDS and not presumed:
            presumed = presumed_seeds(context, relation.model, hints)
        if not pairs and not presumed:
            cause = "No sentence matches a hint" if hints else f'"{relation.name}" has no seed'
            raise InputError(f"{cause}. See how the documents put it with `prdual search WORDS`, or give --seeds.")
        return cls(relation, _extractor(context, relation, [*pairs, *presumed], hints), tuple(presumed))

    @classmethod
    def restored(cls, relation: Relation, state: Mapping[str, Any]) -> "Plan":
        return cls(relation, Extractor.model_validate(state["extractor"]))

    def state(self) -> dict[str, Any]:
        return {"kinds": list(self.extractor.kinds), "extractor": self.extractor.model_dump(mode="json")}

    @property
    def hints(self) -> tuple[str, ...]:
        """As pattern keys."""
        return tuple(self.extractor.hints)

    @property
    def pairs(self) -> list[Pair]:
        """All that is taken to be true."""
        return [*believed_pairs(self.relation), *self.presumed]

    def renames(self) -> dict[str, str]:
        """Each term's spellings stand for the term."""
        terms, kinds = self.relation.terms, self.extractor.kinds
        return {merge_key(name, kinds[t.slot]): t.name for t in terms for name in (t.name, *t.aliases)}

    def reading(self, context: ParseContext, views: tuple[View, ...] = VIEWS) -> MentionPairs:
        """Nothing read yet."""
        return MentionPairs(context, self.extractor, views, self.pairs)

    def reads_all(self, size: int) -> bool:
        budget = self.relation.budget
        return (self.relation.exhaustive or size <= SMALL_CORPUS) and (budget is None or size <= budget)


def believed_pairs(relation: Relation) -> list[Pair]:
    return [(judgment.x, judgment.y) for judgment in relation.judgments if judgment.verdict]


def _extractor(context: ParseContext, relation: Relation, pairs: list[Pair], hints: Sequence[str]) -> Extractor:
    kinds: list[Kind] = []
    examples = []
    for sides in [(0, 1)] * 2 if relation.symmetric else [(0,), (1,)]:
        names = [pair[side] for pair in pairs for side in sides]
        kind = slot_kind(context.corpus, names)
        if kind == "code" or (kind == "name" and named_share(context, relation.model, pairs, names) < NAMED):
            kind = "phrase"
        terms = [name for term in relation.terms if term.slot in sides for name in (term.name, *term.aliases)]
        kinds.append(kind)
        examples.append(sorted({*names, *terms}))
    taggers: list[SlotTagger | None] = [None, None]
    if "phrase" in kinds:
        sentences = example_sentences(context, finder_for(relation.model, kinds, (), context.cache), pairs)
        for side in (side for side in (0, 1) if kinds[side] == "phrase"):
            taggers[side] = learn_tagger(relation.slots[side], examples[side], sentences, context.vectors)
    return Extractor(
        pipeline=relation.model,
        kinds=(kinds[0], kinds[1]),
        known=sorted({name for kind, names in zip(kinds, examples, strict=True) if kind == "name" for name in names}),
        hints=list(hints),
        taggers=(taggers[0], taggers[1]),
        term_weights=defaults().term if "phrase" in kinds else None,
    )
