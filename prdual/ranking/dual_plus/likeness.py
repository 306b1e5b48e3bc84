"""Weighs tuples and statements by their likeness to the seeds. A seed is always weighed against the other seeds.

What is learned here is kept as JSON, so that `ingest` weighs new tuples on the same scale.
"""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

import numpy as np

from prdual.candidates.labels import slot_entities
from prdual.candidates.tuples import Candidates
from prdual.model.arrays import Array
from prdual.nlp.encoder import unit

BACKGROUND = 600
"""How many names show what is usual. Each costs a run of the encoder."""
MOST_EXAMPLES = 1_500
SHARPNESS = 12.0
"""How strongly a seed's sentences that resemble other seeds' sentences outweigh its chance meetings."""

Model = dict[str, Any]


def _stored(vector: Array) -> list[float]:
    numbers: list[float] = vector.astype(float).round(5).tolist()
    return numbers


def _texts(candidates: Candidates, entities: Array) -> list[str]:
    return [candidates.entities.name(entity).text for entity in entities.tolist()]


def _centred(candidates: Candidates, texts: list[str], model: Mapping[str, Any]) -> Array:
    return unit(candidates.reading.context.vectors(texts) - np.array(model["centre"], np.float32))


def learn_names(candidates: Candidates, seeds: Array, side: int) -> Model:
    """In which direction a slot's proper names lie from the usual."""
    if candidates.reading.matching.kinds[side] != "name":
        return {}
    own = slot_entities(candidates, seeds, side)[:MOST_EXAMPLES]
    pool = np.unique(slot_entities(candidates, slice(None), side))
    lots = np.array([crc32(candidates.entities.keys[entity].encode()) for entity in pool.tolist()])
    usual = pool[np.argsort(lots, kind="stable")[:BACKGROUND]]
    model: Model = {"centre": _stored(candidates.reading.context.vectors(_texts(candidates, usual)).mean(axis=0))}
    model["direction"] = _stored(_centred(candidates, _texts(candidates, own), model).mean(axis=0))
    model["spread"] = float(_name_likeness(candidates, usual, own, model).std()) + 0.005
    model["typical"] = max(float(_name_likeness(candidates, own, own, model).mean()) / model["spread"], 0.3)
    return model


def _name_likeness(candidates: Candidates, entities: Array, own: Array, model: Mapping[str, Any]) -> Array:
    share = np.bincount(own, minlength=len(candidates.entities.keys))[entities] / max(len(own), 1)
    likeness = _centred(candidates, _texts(candidates, entities), model) @ np.array(model["direction"])
    held_out: Array = np.where(share < 1, (likeness - share) / (1 - share + 1e-9), 1.0)
    return held_out


def name_fit(candidates: Candidates, tuples: Array, seeds: Array, side: int, model: Mapping[str, Any]) -> Array:
    """About 0 for a name as like the seeds' as they are like each other, and less for less."""
    entities, inverse = np.unique(candidates.sides[side][tuples], return_inverse=True)
    own = slot_entities(candidates, seeds, side)[:MOST_EXAMPLES]
    fits: Array = (_name_likeness(candidates, entities, own, model) / model["spread"] - model["typical"]).clip(-4, 1)
    return fits[inverse]


def _gists(candidates: Candidates, statements: Array) -> tuple[list[str], Array]:
    numbers: dict[str, int] = {}
    inverse = [
        numbers.setdefault(gist, len(numbers)) for gist in candidates.reading.matches.gists(candidates.rows[statements])
    ]
    return list(numbers), np.array(inverse, dtype=np.int64)


def learn_meaning(candidates: Candidates, statements: Array, seeds: Array, slot: str) -> tuple[Model, Array]:
    """The direction of the seeds' wordings, and its likeness to each of these statements, which include the seeds'."""
    texts, inverse = _gists(candidates, statements)
    vectors = candidates.reading.context.vectors(texts)
    centre = np.bincount(inverse) @ vectors / len(inverse)
    vectors = unit(vectors - centre.astype(np.float32))
    tuples = candidates.tuple[statements]
    own = np.flatnonzero(np.isin(tuples, seeds[:MOST_EXAMPLES]))
    _, seed = np.unique(tuples[own], return_inverse=True)
    wordings, count = vectors[inverse[own]], seed.max() + 1
    prior = candidates.reading.rows["in_sentence"][candidates.rows[statements[own]]] + 0.3
    shares = 1 / np.bincount(seed)[seed]
    for _ in range(3):
        each = np.zeros((count, vectors.shape[1]))
        np.add.at(each, seed, wordings * shares[:, None])
        held_out = (wordings * (each.sum(axis=0) - each[seed])).sum(axis=1) / max(count - 1, 1)
        shares = np.exp(SHARPNESS * held_out) * prior
        shares /= np.bincount(seed, shares)[seed]
    model: Model = {"centre": _stored(centre)}
    directions = np.array([each.mean(axis=0), _centred(candidates, [slot], model)[0]])
    likeness = (vectors @ directions.T)[inverse]
    likeness[own, 0] = held_out
    spreads = likeness.std(axis=0) + 0.01
    model["directions"] = [_stored(direction / spread) for direction, spread in zip(directions, spreads, strict=True)]
    return model, likeness / spreads


def meaning_fit(candidates: Candidates, statements: Array, model: Mapping[str, Any]) -> Array:
    """For each statement, its likeness to the seeds' wordings and to the name of the object's slot."""
    texts, inverse = _gists(candidates, statements)
    likeness: Array = (_centred(candidates, texts, model) @ np.array(model["directions"]).T)[inverse]
    return likeness
