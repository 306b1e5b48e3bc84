"""Settles how a relation reads: the kinds of its slots, the names known beforehand, and its hints."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from prdual.candidates.context import ParseContext
from prdual.candidates.entities import merge_key
from prdual.candidates.pairs import MentionPairs
from prdual.candidates.phrases import PhraseTypes
from prdual.candidates.presumed import presumed_seeds
from prdual.candidates.seeds import slot_kind
from prdual.errors import InputError
from prdual.model.relations import Pair, Relation
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mention import Kind
from prdual.patterns.hints import hint_key
from prdual.patterns.matching import Matching
from prdual.patterns.views import VIEWS, View

ENOUGH_SEEDS = 5
"""With fewer, what the hints match is presumed true and stands in for seeds."""
SMALL_CORPUS = 20_000
"""Up to this many sentences, all are read: searching would save seconds and cost facts."""


@dataclass(frozen=True, slots=True)
class Plan:
    relation: Relation
    kinds: tuple[Kind, Kind]
    hints: tuple[str, ...]
    """As pattern keys."""
    presumed: tuple[Pair, ...] = ()

    @classmethod
    def of(cls, context: ParseContext, relation: Relation) -> "Plan":
        hints = tuple(sorted({hint_key(hint, relation.slots, relation.symmetric) for hint in relation.hints}))
        pairs = [(judgment.x, judgment.y) for judgment in relation.judgments if judgment.verdict]
        presumed = presumed_seeds(context, relation.model, hints) if hints and len(pairs) < ENOUGH_SEEDS else []
        if not pairs and not presumed:
            cause = "No sentence matches a hint" if hints else f'"{relation.name}" has no seed'
            raise InputError(f"{cause}. See how the documents put it with `prdual search WORDS`, or give --seeds.")
        xs, ys = zip(*(pairs or presumed), strict=True)
        sides = (xs + ys,) * 2 if relation.symmetric else (xs, ys)
        return cls(
            relation, (slot_kind(context.corpus, sides[0]), slot_kind(context.corpus, sides[1])), hints, tuple(presumed)
        )

    @classmethod
    def restored(cls, relation: Relation, state: Mapping[str, Any]) -> "Plan":
        return cls(relation, tuple(state["kinds"]), tuple(state["hints"]))

    def state(self, reading: MentionPairs) -> dict[str, Any]:
        phrases = reading.phrases.state if reading.phrases else None
        return {"kinds": list(self.kinds), "hints": list(self.hints), "phrases": phrases}

    @property
    def pairs(self) -> list[Pair]:
        """All that is taken to be true."""
        return [(j.x, j.y) for j in self.relation.judgments if j.verdict] + list(self.presumed)

    def examples(self, side: int) -> list[str]:
        """The names that are known to fit a slot, with all their spellings."""
        sides = (0, 1) if self.relation.symmetric else (side,)
        terms = [name for term in self.relation.terms if term.slot in sides for name in (term.name, *term.aliases)]
        return sorted({pair[at] for pair in self.pairs for at in sides} | set(terms))

    def renames(self) -> dict[str, str]:
        """Each term's spellings stand for the term."""
        terms = self.relation.terms
        return {merge_key(name, self.kinds[t.slot]): t.name for t in terms for name in (t.name, *t.aliases)}

    def reading(
        self, context: ParseContext, views: tuple[View, ...] = VIEWS, state: Mapping[str, Any] | None = None
    ) -> MentionPairs:
        """Nothing read yet. With a stored state, it applies what was learned of the slots and learns no more."""
        worded = [side for side, kind in enumerate(self.kinds) if kind in ("name", "phrase")]
        known = tuple(sorted({name for side in worded for name in self.examples(side)}))
        examples = {side: self.examples(side) for side in worded if self.kinds[side] == "phrase"}
        phrases = PhraseTypes(examples, state and state["phrases"]) if examples else None
        finder = MentionFinder(self.relation.model, frozenset(self.kinds), known, context.cache)
        return MentionPairs(context, finder, Matching(self.kinds, views, self.hints), phrases, self.pairs)

    def reads_all(self, size: int) -> bool:
        budget = self.relation.budget
        return (self.relation.exhaustive or size <= SMALL_CORPUS) and (budget is None or size <= budget)
