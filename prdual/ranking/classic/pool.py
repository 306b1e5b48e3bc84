"""The candidates that a method of the paper chooses from: everyone's mentions, behind a hard type filter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.batch import column
from prdual.candidates.judged import Judged
from prdual.candidates.labels import label_ratios, label_weights
from prdual.candidates.pairs import MentionPairs
from prdual.candidates.places import with_places
from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.errors import InputError
from prdual.model.arrays import Array
from prdual.model.graph import Draft, DraftPattern, DraftTuple, Weights
from prdual.model.relations import Judgment

LEAST_TYPE_WEIGHT = 0.25
"""How well a tuple's entity labels must agree with the seeds'. Less admits mislabelled names, and far more junk."""
LEAST_FIT = 0.1
"""The same for terms, by their tagger."""


@dataclass(frozen=True)
class Pool:
    """Tuples and statements are numbered within the pool. Statements are sorted by tuple."""

    plan: Plan
    candidates: Candidates
    judged: Judged
    believed: Array
    """The candidates that are believed or presumed."""
    ratios: list[list[float]]
    renames: Mapping[str, str]
    members: Array
    """The candidate behind each tuple."""

    @classmethod
    def of(
        cls, plan: Plan, reading: MentionPairs, renames: Mapping[str, str], ratios: list[list[float]] | None = None
    ) -> "Pool":
        candidates = Candidates(reading, renames, plan.relation.symmetric)
        judged = Judged(candidates, plan.relation.judgments)
        presumed = Judged(candidates, [Judgment(x, y) for x, y in plan.presumed]).believed
        believed = np.union1d(judged.believed, np.setdiff1d(presumed, judged.rejected))
        ratios = ratios or label_ratios(candidates, believed)
        fits = np.maximum.reduceat(column(reading.rows[candidates.rows], "worse_term_fit"), candidates.bounds[:-1])
        typed = np.flatnonzero((label_weights(candidates, ratios) >= LEAST_TYPE_WEIGHT) & (fits >= np.log(LEAST_FIT)))
        members = np.union1d(typed, np.r_[believed, judged.rejected])
        return cls(plan, candidates, judged, believed, ratios, renames, members)

    @classmethod
    def final(cls, plan: Plan, reading: MentionPairs) -> "Pool":
        """For when the reading is over. It merges names, and reports the seeds that were not found."""
        pool = cls.of(plan, reading, with_places(reading, plan.renames()))
        for notice in pool.judged.report(reading.context.corpus, required=not plan.presumed):
            reading.context.progress.notice(notice)
        if not len(pool.believed):
            raise InputError("The hints match no pair of names. Try another wording, or give --seeds.")
        return pool

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def seeds(self) -> Array:
        """True for each tuple that is believed or presumed."""
        return np.isin(self.members, self.believed)

    @cached_property
    def rejected(self) -> Array:
        return np.isin(self.members, self.judged.rejected)

    @cached_property
    def _statements(self) -> Array:
        return self.candidates.statements(self.members)

    @cached_property
    def tuple(self) -> Array:
        """Each statement's tuple."""
        return np.searchsorted(self.members, self.candidates.tuple[self._statements])

    @cached_property
    def sentence(self) -> Array:
        """Each statement's sentence, by its number in the reading."""
        sentences: Array = self.candidates.reading.rows["sentence"][self.candidates.rows[self._statements]]
        return sentences

    def texts(self, sentences: Array) -> list[str]:
        reading = self.candidates.reading
        return reading.context.corpus.texts(reading.read.hits(sentences))

    def codes(self) -> Array:
        """The codes of all that the views made of the statements."""
        return self.candidates.codes(self.members)

    def matches(self, codes: Array) -> csr_matrix:
        """Ones where a statement matches the pattern with one of these sorted codes."""
        candidates, statements = self.candidates, self._statements
        return candidates.reading.matches.matrix(candidates.links[statements], candidates.backwards[statements], codes)

    def by_tuple(self, by_statement: csr_matrix) -> csr_matrix:
        """Sums the lines of each tuple's statements."""
        size = len(self.tuple)
        return csr_matrix((np.ones(size), (self.tuple, np.arange(size))), shape=(len(self), size)) @ by_statement

    def draft(
        self,
        statements: Array,
        matched: Sequence[Sequence[str]],
        patterns: Sequence[DraftPattern] = (),
        weights: list[Weights] | None = None,
    ) -> Draft:
        """Of these sorted statements, each with the keys of its patterns and its weights."""
        keys = list(map(tuple, matched))
        drafted = self.candidates.drafted(self._statements[statements], keys, weights or [{}] * len(keys))
        numbers, starts = np.unique(self.members[self.tuple[statements]], return_index=True)
        presumed = set(np.setdiff1d(self.believed, self.judged.believed).tolist())
        tuples = [
            DraftTuple(
                *self.candidates.names(number), drafted[start:end], {"presumed": 1} if number in presumed else {}
            )
            for number, start, end in zip(numbers.tolist(), starts, [*starts[1:], len(drafted)], strict=False)
        ]
        return Draft(tuples, patterns, self.judged.resolved(), read=len(self.candidates.reading.read))

    def state(self, statements: Array) -> dict[str, Any]:
        """What gives new text the same slots, types and entities as these statements have."""
        candidates, entities = self.candidates, self.candidates.entities
        stored = self.members[self.tuple[statements]]
        named = {entities.keys[e]: entities.name(e) for e in np.union1d(candidates.x[stored], candidates.y[stored])}
        renames = {key: name.text for key, name in named.items() if name.key != key} | dict(self.renames)
        size = candidates.reading.context.corpus.size()
        return self.plan.state() | {"ratios": self.ratios, "renames": renames, "sentences": size}
