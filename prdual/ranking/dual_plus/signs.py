"""The signs for or against a tuple that cost nothing to work out: they need neither the encoder nor the patterns."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from prdual.candidates.labels import slot_entities
from prdual.candidates.tuples import Candidates
from prdual.model.arrays import Array

TYPICAL_PHRASE = 0.85
"""The quantile of a slot's phrases that fits it as well as a seed's does."""
PHRASE_FIT, PHRASE_FAME = 1.6, 0.5
"""What a phrase's fit and its count weigh against a name's. Being common is also a sign of being a term."""
CLEAR_LEAD = 0.75
"""How much better the seeds must fare against rivals in the second slot for that to be taken as the subject's."""


def present_tense(candidates: Candidates, seeds: Array) -> float:
    """From 0 to 1, how clearly the seeds are facts that hold now. Only then does "the former capital" count less."""
    tenses = np.maximum.reduceat(candidates.reading.rows["tense"][candidates.rows], candidates.bounds[:-1])[seeds]
    return float(np.clip(3 * ((tenses > 0).mean() - 3 * (tenses < 0).mean()), 0, 1))


def statement_signs(candidates: Candidates, statements: Array | slice, present: float) -> dict[str, Array]:
    rows = candidates.reading.rows[candidates.rows[statements]]
    adjectives = candidates.entities.adjectives
    return {
        "nearness": -np.log1p(rows["skipped"] + 2.0 * (1 - rows["in_sentence"])),
        "main": rows["main"].astype(float),
        "plain": 1.0 - (adjectives[rows["first"]] | adjectives[rows["second"]]),
        "current": np.where(rows["tense"] < 0, -present, 0.0),
    }


def learn_slots(candidates: Candidates, seeds: Array) -> list[dict[str, float]]:
    """For each slot, how common the seeds' names are and, if it holds phrases, how well a typical one fits."""
    slots = []
    for side, kind in enumerate(candidates.reading.matching.kinds):
        fame = np.log1p(candidates.entities.counts[slot_entities(candidates, seeds, side)])
        slots.append({"fame": float(fame.mean()), "fame_spread": float(fame.std()) + 0.7})
        if kind == "phrase":
            fits = _phrase_fits(candidates, side)[np.unique(slot_entities(candidates, slice(None), side))]
            slots[-1]["typical_phrase"] = float(np.quantile(fits, TYPICAL_PHRASE))
    return slots


def _phrase_fits(candidates: Candidates, side: int) -> Array:
    """For each entity, the best of its spellings."""
    phrases, entities = candidates.reading.phrases, candidates.entities
    table = phrases.state["fits"] if phrases else {}
    fits = np.zeros(len(entities.keys))
    np.maximum.at(
        fits, entities.of, [table.get(spelling.name.lower(), (0, 0))[side] for spelling in entities.spellings]
    )
    return fits


def name_signs(candidates: Candidates, state: Mapping[str, Any]) -> dict[str, Array]:
    """For every tuple. A name's count includes the one that it had when the relation was learned."""
    entities, earlier = candidates.entities, state.get("fame")
    fame = np.log1p(entities.counts + (np.array([earlier.get(key, 0) for key in entities.keys]) if earlier else 0))
    fames, kinds = [fame[names] for names in candidates.sides], candidates.reading.matching.kinds
    misfits = [
        np.log1p(((own - slot["fame"]) / slot["fame_spread"]) ** 2)
        for own, slot in zip(fames, state["slots"], strict=True)
    ]
    fames = [own * (PHRASE_FAME if kind == "phrase" else 1) for own, kind in zip(fames, kinds, strict=True)]
    if candidates.symmetric:
        fames = [(fames[0] + fames[1]) / 2] * 2
    subject = state["subject"]
    return {"subject_fame": fames[subject], "object_fame": fames[1 - subject], "fame_fit": -misfits[0] - misfits[1]}


def phrase_fit(candidates: Candidates, state: Mapping[str, Any], side: int) -> Array:
    """For every tuple, about 0 for a phrase that fits its slot as well as a seed's, and for all that is no phrase."""
    if (typical := state["slots"][side].get("typical_phrase")) is None:
        return np.zeros(len(candidates))
    fits: Array = PHRASE_FIT * (_phrase_fits(candidates, side) - typical).clip(-4, 1)[candidates.sides[side]]
    return fits


def share(names: Array, strength: Array) -> Array:
    """As `plus_rivals.cypher` has it, for tuples with these names and log strengths."""
    best = np.full(names.max() + 1, -np.inf)
    np.maximum.at(best, names, strength)
    shares: Array = -np.sqrt(best[names] - strength)
    return shares


def subject_side(candidates: Candidates, seeds: Array, strength: Array) -> int:
    """The slot whose names each have few partners: the first, unless it holds values or the seeds clearly deny it."""
    named = [kind in ("name", "phrase") for kind in candidates.reading.matching.kinds]
    if candidates.symmetric or named[0] != named[1]:
        return int(not candidates.symmetric and named[1])
    first, second = (share(names, strength)[seeds].mean() for names in candidates.sides)
    return int(second - first > CLEAR_LEAD)
