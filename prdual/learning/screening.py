"""Scores every candidate from its cheap features. That steers the parsing, and picks the shortlist."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from prdual.candidates.judged import Judged
from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.features.candidates import SeedProfile, best_of, candidate_features
from prdual.learning.patterns import told_patterns
from prdual.learning.profile import learn_profile, type_weights
from prdual.learning.shortlist import Shortlist
from prdual.model.arrays import Array
from prdual.model.relations import Judgment, Relation
from prdual.scoring.defaults import defaults
from prdual.scoring.function import Weights, log_odds, logistic

SHORTLISTED, PER_LIKELY = 16_000, 4
"""Tuples on the shortlist: this many, or so many for each likely one. Each costs a run of the encoder."""
TRAILING = 3.0
"""How far a statement's log odds may trail those of its tuple's best, and still be shortlisted."""


@dataclass(frozen=True)
class Screened:
    candidates: Candidates
    judged: Judged
    seeds: Array
    """The tuples that are believed or presumed."""
    profile: SeedProfile
    features: dict[str, Array]
    """By statement, with the log odds as `screen`."""

    @classmethod
    def learned(cls, plan: Plan, candidates: Candidates) -> "Screened | None":
        """Nothing if no seed was found."""
        judged = Judged(candidates, plan.relation.judgments)
        presumed = Judged(candidates, [Judgment(x, y) for x, y in plan.presumed]).believed
        seeds = np.union1d(judged.believed, np.setdiff1d(presumed, judged.rejected))
        if not len(seeds):
            return None
        approved = [key for key, yes in (dict.fromkeys(plan.hints, True) | told_patterns(plan.relation)).items() if yes]
        profile = learn_profile(candidates, seeds, approved)
        return cls.of(candidates, judged, seeds, profile, {}, listed_terms(plan.relation), defaults().screen)

    @classmethod
    def of(
        cls,
        candidates: Candidates,
        judged: Judged,
        seeds: Array,
        profile: SeedProfile,
        counts: Mapping[str, int],
        terms: Sequence[Sequence[str]],
        weights: Weights,
    ) -> "Screened":
        listed = np.zeros(len(candidates))
        for names, kind, own in zip(candidates.sides, candidates.reading.kinds, terms, strict=True):
            listed += np.isin(
                names, [at for name in own if (at := candidates.entities.number_of(name, kind)) is not None]
            )
        features = candidate_features(candidates, profile, seeds, counts, listed)
        features["screen"] = log_odds(weights, features)
        features["weight"] = type_weights(candidates, profile.labels)[candidates.tuple]
        return cls(candidates, judged, seeds, profile, features)

    @cached_property
    def odds(self) -> Array:
        """Each tuple's."""
        return best_of(self.candidates, self.features["screen"])

    @property
    def belief(self) -> Array:
        belief = logistic(self.odds)
        belief[self.seeds] = 1
        return belief

    def least_shortlisted(self) -> float:
        size = max(
            SHORTLISTED, min(PER_LIKELY * int((self.odds > -1).sum()), int((self.odds > -1).sum()) + 2 * SHORTLISTED)
        )
        return float(-np.partition(-self.odds, size)[size]) if size < len(self.odds) else -1e9

    def shortlist(self, least: float) -> Shortlist | None:
        beliefs, asked = np.zeros(len(self.odds), int), np.zeros(len(self.odds), bool)
        beliefs[self.judged.believed], beliefs[self.judged.rejected] = 1, -1
        asked[self.judged.confirmed] = asked[self.judged.rejected] = True
        chosen, owner = (self.odds > least) | (beliefs != 0), self.candidates.tuple
        chosen[self.seeds] = True
        statements = np.flatnonzero(chosen[owner] & (self.features["screen"] >= self.odds[owner] - TRAILING))
        return Shortlist(self.candidates, statements, self.features, beliefs, asked) if len(statements) else None


def listed_terms(relation: Relation) -> tuple[list[str], list[str]]:
    x, y = (
        sorted({term.name for term in relation.terms if term.slot == side or relation.symmetric}) for side in (0, 1)
    )
    return x, y
