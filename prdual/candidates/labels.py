"""Weighs names by how well their entity labels agree with the seeds'. Only a weight: small models often mislabel."""

import numpy as np

from prdual.candidates.entities import LABELS
from prdual.candidates.tuples import Candidates
from prdual.model.arrays import Array

LEAST_WEIGHT = 0.05


def slot_entities(candidates: Candidates, tuples: Array | slice, side: int) -> Array:
    """What fills a slot in these tuples. The slots of a symmetric relation are one."""
    sides = [names[tuples] for names in candidates.sides]
    return np.concatenate(sides) if candidates.symmetric else sides[side]


def label_ratios(candidates: Candidates, seeds: Array) -> list[list[float]]:
    """For each slot, how much each label speaks for it, up to 1."""
    ratios = []
    for side, kind in enumerate(candidates.reading.kinds):
        ratio = np.ones(len(LABELS))
        if kind == "name" and len(seeds):
            labels = candidates.entities.labels
            usual = labels[np.unique(slot_entities(candidates, slice(None), side))].mean(axis=0)
            own = labels[slot_entities(candidates, seeds, side)]
            ratio = (own.sum(axis=0) + usual) / (len(own) + 1) / (usual + 0.02)
        ratios.append((ratio / max(ratio.max(), 1e-9)).round(4).tolist())
    return ratios


def label_weights(candidates: Candidates, ratios: list[list[float]]) -> Array:
    """For each tuple, the product over its slots."""
    x, y = (np.maximum(candidates.entities.labels @ np.array(ratio), LEAST_WEIGHT) for ratio in ratios)
    weights: Array = x[candidates.x] * y[candidates.y]
    return weights
