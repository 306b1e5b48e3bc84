"""Gathers sightings into tuples, and scores them from an exported relation's weights alone.

What each sign means is part of the file's format: a change here changes what older files give.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import log, log1p
from typing import NamedTuple, get_args

import numpy as np

from prdual.export.file import Score, Sign
from prdual.export.finding import Filler, Finder, Harvest, Sighting
from prdual.model.arrays import Array
from prdual.model.relations import Pair
from prdual.model.results import Origin
from prdual.ranking.dual_plus.fitting import logistic

SIGNS: tuple[Sign, ...] = get_args(Sign)
OWN_SIGNS = SIGNS.index("reverse")
"""How many signs come from a tuple alone, before those that depend on its rivals."""
EVIDENCE_FLOOR, PRECISION_FLOOR, LABEL_FLOOR, SCORE_FLOOR = 0.05, 0.01, 0.05, 0.002
"""They keep logarithms finite."""
BEST_FIT = 4.0
"""Past this, a better fit of two phrases says only that they are the seeds' own."""
MOST_ALIASES = 10


class Scored(NamedTuple):
    x: str
    y: str
    score: float
    accepted: bool
    origin: Origin
    precision: float
    x_aliases: tuple[str, ...]
    y_aliases: tuple[str, ...]
    sightings: list[Sighting]
    """Best first."""


def weights_of(score: Score) -> Array:
    return np.array([score.weights.get(sign, 0.0) for sign in SIGNS])


def patterns_of(sightings: Sequence[Sighting]) -> list[int]:
    return sorted({place for sighting in sightings for place in sighting.patterns})


class Tally:
    def __init__(self, finder: Finder) -> None:
        self.relation, self._judgments, self._terms = finder.relation, finder.judgments, finder.terms
        self.tuples: dict[Pair, list[Sighting]] = defaultdict(list)
        self._mentions: dict[str, Counter[Filler]] = defaultdict(Counter)

    def add(self, harvest: Harvest) -> None:
        for filler, count in harvest.mentions.items():
            self._mentions[filler.key][filler] += count * 100
        for sighting in harvest.sightings:
            self.tuples[sighting.x.key, sighting.y.key].append(sighting)
            # A pronoun or a title counts only for a name that no sentence spells out.
            for filler in (sighting.x, sighting.y):
                self._mentions[filler.key][filler] += 1

    def own_signs(self, pair: Pair, precisions: Mapping[int, float] | None = None) -> list[float]:
        """In the order of `SIGNS`. `precisions` stands in for those of the patterns."""
        sightings = self.tuples[pair]
        patterns = {place: self.relation.patterns[place] for place in patterns_of(sightings)}
        precise = [precisions[at] if precisions else pattern.precision for at, pattern in patterns.items()] or [0.0]
        return [
            log(sum(pattern.weight for pattern in patterns.values()) + EVIDENCE_FLOOR),
            any(pattern.approved for pattern in patterns.values()),
            log(sum(precise) / len(precise) + PRECISION_FLOOR),
            log(max(precise) + PRECISION_FLOOR),
            log(len({sighting.sentence for sighting in sightings})),
            log(self._label_weight(pair[0], 0) * self._label_weight(pair[1], 1)),
            min(max(sighting.fit for sighting in sightings), BEST_FIT),
            (pair[0] in self._terms[0]) + (pair[1] in self._terms[1]),
            -log1p(min(sighting.distance for sighting in sightings)),
            max(sighting.main for sighting in sightings),
            any(sighting.plain for sighting in sightings),
            all(sighting.former for sighting in sightings),
        ]

    def with_rivals(self, pairs: Sequence[Pair], own: Array, score: Score) -> Array:
        """All the signs. Rivals weigh by the score that their own signs give them."""
        strength = logistic(own @ weights_of(score)[:OWN_SIGNS] + score.bias) + SCORE_FLOOR
        by_pair = dict(zip(pairs, strength.tolist(), strict=True))
        totals: dict[tuple[int, str], float] = defaultdict(float)
        other = 0 if self.relation.symmetric else 1
        for (x, y), value in by_pair.items():
            totals[0, x] += value
            totals[other, y] += value
        against = [(max(by_pair[x, y], by_pair.get((y, x), 0)), totals[0, x], totals[other, y]) for x, y in pairs]
        return np.column_stack([own, np.log(strength[:, None] / np.array(against))])

    def scored(self, cut: float | None = None, all: bool = False) -> list[Scored]:
        """The accepted tuples, or all, best first."""
        cut, pairs, score = self.relation.cut if cut is None else cut, sorted(self.tuples), self.relation.score
        if not pairs:
            return []
        signs = self.with_rivals(pairs, np.array([self.own_signs(pair) for pair in pairs], dtype=float), score)
        found = []
        for pair, value in zip(pairs, logistic(signs @ weights_of(score) + score.bias).round(6).tolist(), strict=True):
            judged = self._judgments.get(pair)
            value, accepted = (float(judged.verdict), judged.verdict) if judged else (value, value >= cut)
            if accepted or all:
                found.append(self._described(pair, value, accepted, judged.origin if judged else "extracted"))
        return sorted(found, key=lambda item: (-item.score, not item.accepted))

    def _described(self, pair: Pair, score: float, accepted: bool, origin: Origin) -> Scored:
        patterns = self.relation.patterns

        def order(sighting: Sighting) -> tuple[object, ...]:
            weight = round(sum(patterns[place].weight for place in sighting.patterns), 6)
            return -weight, len(sighting.sentence), sighting

        precisions = [patterns[place].precision for place in patterns_of(self.tuples[pair])] or [0.0]
        (x, *x_aliases), (y, *y_aliases) = map(self._spellings, pair)
        precision, sightings = round(sum(precisions) / len(precisions), 6), sorted(self.tuples[pair], key=order)
        return Scored(x, y, score, accepted, origin, precision, tuple(x_aliases), tuple(y_aliases), sightings)

    def _spellings(self, key: str) -> list[str]:
        """The most usual first."""
        usual: Counter[str] = Counter()
        for filler, count in self._mentions[key].items():
            usual[filler.text] += count
            usual[filler.said or filler.text] += 0
        ranked = sorted(usual, key=lambda text: (-usual[text], text.isupper(), -len(text), text))
        first = {text.casefold(): text for text in reversed(ranked)}
        return [text for text in ranked if first[text.casefold()] == text][: MOST_ALIASES + 1]

    def _label_weight(self, key: str, side: int) -> float:
        ratios = self.relation.slots[side].labels
        votes = [(filler.label, count) for filler, count in self._mentions[key].items() if filler.label != "NORP"]
        if not ratios or not votes:
            return 1.0
        weight = sum(ratios.get(label, ratios.get("OTHER", 0.0)) * count for label, count in sorted(votes))
        return max(weight / sum(count for _, count in votes), LABEL_FLOOR)
