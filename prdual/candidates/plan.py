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
    for side in (0, 1):
        names = [pair[at] for pair in pairs for at in _sides(relation, side)]
        kind = slot_kind(context.corpus, names)
        mixed = kind == "code" or (kind == "name" and named_share(context, relation.model, pairs, names) < NAMED)
        kinds.append("phrase" if mixed else kind)
    return Extractor(
        pipeline=relation.model,
        kinds=(kinds[0], kinds[1]),
        known=sorted({name for side in (0, 1) if kinds[side] == "name" for name in _known(relation, pairs, side)}),
        hints=list(hints),
        taggers=taggers_for(context, relation, kinds, pairs),
        term_weights=defaults().term if "phrase" in kinds else None,
    )


def taggers_for(
    context: ParseContext, relation: Relation, kinds: Sequence[Kind], pairs: Sequence[Pair], likely: Sequence[Pair] = ()
) -> tuple[SlotTagger | None, SlotTagger | None]:
    """They learn from the `likely` pairs too, but only the sure ones are mentions wherever they stand."""
    if "phrase" not in kinds:
        return None, None
    sentences = example_sentences(context, finder_for(relation.model, kinds, (), context.cache), [*pairs, *likely])

    def tagger(side: int) -> SlotTagger | None:
        if kinds[side] != "phrase":
            return None
        known = _known(relation, pairs, side)
        others = sorted(set(_known(relation, likely, side)).difference(known))
        return learn_tagger(relation.slots[side], known, sentences, context.vectors, others)

    return tagger(0), tagger(1)


def _sides(relation: Relation, side: int) -> tuple[int, ...]:
    """The slots of a symmetric relation are one."""
    return (0, 1) if relation.symmetric else (side,)


def _known(relation: Relation, pairs: Sequence[Pair], side: int) -> list[str]:
    sides = _sides(relation, side)
    terms = [name for term in relation.terms if term.slot in sides for name in (term.name, *term.aliases)]
    return sorted({*(pair[at] for pair in pairs for at in sides), *terms})
