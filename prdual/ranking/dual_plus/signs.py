"""The signs for or against a tuple that cost nothing to work out: they need neither the encoder nor the patterns."""

from collections.abc import Mapping, Sequence

import numpy as np

from prdual.discovery.batch import Array
from prdual.discovery.candidates import Candidates
from prdual.discovery.labels import slot_entities

TYPICAL_PHRASE = 0.85
"""The quantile of a slot's phrases that fits it as well as a seed's does."""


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


def name_signs(
    candidates: Candidates, slots: Sequence[Mapping[str, float]], earlier: Mapping[str, int]
) -> dict[str, Array]:
    """For every tuple. `earlier` holds the counts that names had when the relation was learned."""
    entities = candidates.entities
    fame = np.log1p(entities.counts + (np.array([earlier.get(key, 0) for key in entities.keys]) if earlier else 0))
    signs = {name: np.zeros(len(candidates)) for name in ("fame", "fame_fit", "x_fit", "y_fit")}
    for side, (slot, names) in enumerate(zip(slots, (candidates.x, candidates.y), strict=True)):
        signs["fame"] += fame[names]
        signs["fame_fit"] -= np.log1p(((fame[names] - slot["fame"]) / slot["fame_spread"]) ** 2)
        if "typical_phrase" in slot:
            signs[f"{'xy'[side]}_fit"] = (_phrase_fits(candidates, side) - slot["typical_phrase"]).clip(-4, 1)[names]
    return signs
