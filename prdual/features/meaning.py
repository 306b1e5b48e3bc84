"""Features from the sentence encoder: how like the seeds' or the likely facts' its names and wording are."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from prdual.candidates.terms.tagger import Likeness
from prdual.model.arrays import Array
from prdual.nlp.encoder import unit

if TYPE_CHECKING:
    from prdual.candidates.tuples import Candidates

MEANINGS = {
    "worse_name": "how like the seeds' names its less fitting name is",
    "better_name": "how like the seeds' names its better fitting name is",
    "swapped_names": "whether its names are more like the seeds' as they stand than swapped",
    "slot_names": "how well its names go with the slots' names",
    "wording": "how like the seeds' wording its wording is",
    "question_wording": "how like the reader's questions its wording is",
    "worse_learned_name": "how like the names of the likely facts its less fitting name is",
    "better_learned_name": "the same for its better fitting name",
    "learned_wording": "how like the wording of the likely facts its wording is",
}
SHARPNESS = 12.0
"""How strongly a seed's sentences that resemble other seeds' sentences outweigh its chance meetings."""
RIDGE = 8.0
Directions = Mapping[str, Likeness]


class Meanings:
    """The vectors of some statements' names and wordings. A value has none, since its spelling says nothing."""

    def __init__(self, candidates: "Candidates", statements: Array) -> None:
        self._tuples, self._symmetric = candidates.tuple[statements], candidates.symmetric
        self._encode = candidates.reading.context.vectors
        self._parts = {"wording": self._vectors(candidates.reading.matches.gists(candidates.links[statements]))}
        for part, kind, names in zip("xy", candidates.reading.kinds, candidates.sides, strict=True):
            if kind in ("name", "phrase"):
                self._parts[part] = self._vectors(
                    [candidates.entities.name(e).text for e in names[self._tuples].tolist()]
                )

    def _vectors(self, texts: list[str]) -> tuple[Array, Array]:
        distinct, inverse = np.unique(np.array(texts, dtype=object), return_inverse=True)
        return self._encode(distinct.tolist()).astype(float), inverse

    def seed_directions(self, seeds: Array, slots: tuple[str, str], phrases: list[str]) -> dict[str, Likeness]:
        own, found = np.flatnonzero(np.isin(self._tuples, seeds)), {}
        for part, slot in zip("xy", slots, strict=True):
            if part in self._parts:
                parts = [self._parts[each] for each in ("xy" if self._symmetric else part)]
                usual = np.vstack([vectors for vectors, _ in parts])
                examples = np.vstack([vectors[np.unique(inverse[own])] for vectors, inverse in parts])
                found[part] = Likeness.of(unit(examples - usual.mean(axis=0)).mean(axis=0), usual)
                found[f"{part}_slot"] = Likeness.of(self._encode([slot])[0] - usual.mean(axis=0), usual)
        vectors, inverse = self._parts["wording"]
        centre = vectors[inverse].mean(axis=0)
        found["wording"] = Likeness.of(_typical(unit(vectors[inverse[own]] - centre), self._tuples[own]), vectors)
        asked = [phrase.replace("#x", "").replace("#y", "") for phrase in phrases[:1]] or slots
        return found | {"question": Likeness.of(self._encode(asked).mean(axis=0) - centre, vectors)}

    def learned_directions(self, labels: Array, weights: Array) -> dict[str, Likeness]:
        """Ridge regressions from each name and wording to the mean label of its statements."""
        found = {}
        for part, (vectors, inverse) in self._parts.items():
            counts = np.bincount(inverse, weights) + 1e-9
            targets, counts = np.bincount(inverse, weights * labels) / counts, np.sqrt(counts)
            centred = vectors - counts @ vectors / counts.sum()
            weighted = centred.T * counts
            direction = np.linalg.solve(weighted @ centred + RIDGE * np.eye(len(weighted)), weighted @ targets)
            found[f"learned_{part}"] = Likeness.of(direction, vectors)
        return found

    def features(self, directions: Directions) -> dict[str, Array]:
        def along(part: str, direction: str) -> Array:
            vectors, inverse = self._parts[part]
            return np.clip(directions[direction](vectors), -4, 5)[inverse]

        sides = [part for part in "xy" if part in self._parts]
        found: dict[str, Array] = {}
        if "wording" in directions:
            found |= {"wording": along("wording", "wording"), "question_wording": along("wording", "question")}
        if sides and sides[0] in directions:
            names = [along(part, part) for part in sides]
            found |= {"worse_name": np.min(names, axis=0), "better_name": np.max(names, axis=0)}
            found["slot_names"] = np.mean([along(part, f"{part}_slot") for part in sides], axis=0)
            if len(sides) == 2:
                found["swapped_names"] = np.minimum(names[0] + names[1] - along("x", "y") - along("y", "x"), 3)
        if "learned_wording" in directions:
            found["learned_wording"] = along("wording", "learned_wording")
            if names := [along(part, f"learned_{part}") for part in sides]:
                found |= {"worse_learned_name": np.min(names, axis=0), "better_learned_name": np.max(names, axis=0)}
        return found


def _typical(wordings: Array, tuples: Array) -> Array:
    """The mean over the seeds of the wordings that each has in common with the others."""
    _, seed = np.unique(tuples, return_inverse=True)
    shares = 1 / np.bincount(seed)[seed]
    for _ in range(3):
        each = np.zeros((seed.max() + 1, wordings.shape[1]))
        np.add.at(each, seed, wordings * shares[:, None])
        shares = np.exp(SHARPNESS * (wordings * (each.sum(axis=0) - each[seed])).sum(axis=1) / max(seed.max(), 1))
        shares /= np.bincount(seed, shares)[seed]
    typical: Array = each.mean(axis=0)
    return typical
