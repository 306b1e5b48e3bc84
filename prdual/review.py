"""Chooses what to ask the user."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from operator import neg

from prdual.model.results import Fact

HIGHEST, LOWEST = 1.8, 0.3
"""Questions are spread evenly over the scores between these multiples of the cut. Outside, answers seldom surprise."""

SHORTLIST = 10
"""Tuples whose evidence is fetched, for each question. More gives more variety and a slower start."""


def shortlist(scores: Sequence[float], cut: float, count: int) -> list[int]:
    """The places of the tuples worth a closer look, spread evenly in score around the cut. `scores` fall."""
    size = min(SHORTLIST * count, max(3 * count, sum(score >= LOWEST * cut for score in scores)), len(scores))
    highest = min(HIGHEST * cut, scores[0]) if size else 0
    lowest = highest * LOWEST / HIGHEST
    places: list[int] = []
    for step in range(size):
        place = bisect_left(scores, -(highest - (highest - lowest) * step / size), key=neg)
        places.append(min(max(place, places[-1] + 1 if places else 0), len(scores) - size + step))
    return places


def choose_questions(candidates: Sequence[Fact], cut: float, count: int) -> list[Fact]:
    """One from each of `count` bands of score: the one whose subject, object and pattern were asked about least.

    Between equals it takes the one nearest the cut. The candidates come best first, and none was asked before.
    """
    count = min(count, len(candidates))
    asked: Counter[str] = Counter()
    chosen = []
    for band in range(count):
        members = candidates[band * len(candidates) // count : (band + 1) * len(candidates) // count]
        fact = min(members, key=lambda f: (2 * asked[f.x] + asked[f.y] + asked[f.pattern], abs(f.score - cut)))
        asked.update((fact.x, fact.y, fact.pattern))
        chosen.append(fact)
    return chosen
