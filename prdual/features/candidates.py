"""Features that are cheap enough for every candidate: its seeds' patterns, its names, and its rivals."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from prdual.candidates.batch import column, key_codes
from prdual.candidates.labels import label_weights
from prdual.features import links
from prdual.model.arrays import Array
from prdual.model.records import Number, Record, Share
from prdual.patterns.cues import CUES

if TYPE_CHECKING:
    from prdual.candidates.tuples import Candidates

MEANINGS = {
    "seed_patterns": "the patterns that it shares with the seeds",
    "best_seed_patterns": "the most telling of those patterns",
    "sentence_patterns": "those of them that match this very sentence",
    "patterns_to_seeds": "those patterns, against what the seeds share with each other",
    "keywords": "words between the two that the seeds have too, in any form",
    "seed_overlap": "how alike the seeds are worded",
    "corpus_size": "how many candidates the corpus has",
    "term_slots": "how many slots hold terms rather than names",
    "value_slots": "whether a slot holds values",
    "support": "the number of its sentences",
    "label_fit": "the names' entity labels, against the seeds'",
    "frequency": "how common its names are, since common names meet by chance",
    "term_frequency": "how common its terms are",
    "subject_frequency": "how common its subject is, against its object",
    "frequency_fit": "whether its names are about as common as the seeds'",
    "rarer_term": "how common its rarer term is, since true terms recur and chance spans do not",
    "worse_typicality": "how often the seeds' patterns put its names in these slots elsewhere: the worse of the two",
    "better_typicality": "the same for the better of the two",
    "adjective": 'whether a name is only an adjective here, such as "Kenyan"',
    "former": "whether it is only said to have held once, where the seeds hold now",
    "early_rivals": "pairs with one of its names that the seeds' patterns favour",
    "early_subject_rivals": "such pairs with its subject",
    "early_reverse": "whether the seeds' patterns favour the pair the other way round",
    "odd_structure": "what speaks against the link in the sentence's structure, and is in no seed's sentence",
    "odd_argument": "whether, unlike the seeds, it is said of something else, only planned, or past",
    "listed": "names that are among the slot's terms",
}
FLOOR, LEAST_TYPICALITY = 0.05, 0.003
"""They keep logarithms finite."""
USUAL_CUE = 4
"""A cue that one seed in so many has is the relation's own way of being said."""
_ARGUMENT_CUES = ("possessor", "other_person", "other_object", "intended", "in_brackets", "topic_displaced")


class SeedProfile(Record):
    """What the seeds show of a relation, before the reader is asked."""

    patterns: dict[str, tuple[Number, Number]] = {}
    """By key, the pattern's weight for any tuple, and for a seed that it matches."""
    keywords: dict[str, Number] = {}
    """The weight of each stem on the seeds' dependency paths."""
    labels: tuple[list[Share], list[Share]]
    """For each slot, how much each entity label speaks for a name."""
    frequencies: tuple[tuple[Number, Number], tuple[Number, Number]] = ((0.0, 1.0), (0.0, 1.0))
    """For each slot, the mean and the spread of the log counts of the seeds' names."""
    lean: Number = 0.0
    """From 1 where the first slot holds the subjects, each with few objects, to -1 where the second does."""
    present: Number = 0.0
    """From 0 to 1, how clearly the seeds hold now."""
    evidence: Number = 0.0
    overlap: Number = 0.0
    candidates: int = 1
    cues: dict[str, Number] = {}
    """The share of the seeds whose best sentence has each cue."""
    typicality: tuple[dict[str, Number], dict[str, Number]] = ({}, {})
    """Of the commoner names in each slot, once the corpus is read."""


def candidate_features(
    candidates: "Candidates", profile: SeedProfile, seeds: Array, counts: Mapping[str, int], listed: Array
) -> dict[str, Array]:
    """For each statement. `counts` has how often names stood in earlier text, and `listed` is by tuple."""
    rows, entities, owner = candidates.reading.rows[candidates.rows], candidates.entities, candidates.tuple
    evidence, squares, in_sentence = seed_evidence(candidates, profile, seeds)
    frequency = np.log1p(np.maximum(entities.counts, [counts.get(key, 0) for key in entities.keys]))
    x, y = (frequency[names] for names in candidates.sides)
    misfits = [
        np.log1p(((own - mean) / spread) ** 2) for own, (mean, spread) in zip((x, y), profile.frequencies, strict=True)
    ]
    labels = np.log(label_weights(candidates, list(profile.labels)))
    strength = evidence + labels + best_of(candidates, column(rows, "term_fit")) / 2
    shares = [rival_share(names, strength) for names in candidates.sides]
    reverse = candidates.find(candidates.y, candidates.x)
    typical = [
        np.log(own[names] + LEAST_TYPICALITY)
        for own, names in zip(typicality(candidates, strength, profile), candidates.sides, strict=True)
    ]
    terms = [own for own, kind in zip((x, y), candidates.reading.kinds, strict=True) if kind == "phrase"]
    by_tuple = {
        "strength": strength,
        "rarer_term": np.minimum(np.min(terms, axis=0), 3) if terms else np.full(len(x), np.nan),
        "worse_typicality": np.minimum(*typical),
        "better_typicality": np.maximum(*typical),
        "seed_patterns": evidence,
        "best_seed_patterns": squares,
        "patterns_to_seeds": np.clip(evidence - profile.evidence, -3, 1),
        "support": np.log(np.diff(candidates.bounds)),
        "label_fit": labels,
        "frequency": x + y - sum(terms),
        "term_frequency": sum(terms, np.zeros(len(x))),
        "subject_frequency": profile.lean * (x - y),
        "frequency_fit": -misfits[0] - misfits[1],
        "early_rivals": shares[0] + shares[1],
        "early_subject_rivals": shares[0] * max(profile.lean, 0) + shares[1] * max(-profile.lean, 0),
        "early_reverse": np.where(reverse < 0, 0, np.minimum(strength - strength[reverse], 0)),
        "listed": listed,
    }
    kinds = candidates.reading.kinds
    constants = {
        "seed_overlap": profile.overlap,
        "corpus_size": np.log(np.clip(profile.candidates, 100, 30_000)),
        "term_slots": kinds.count("phrase"),
        "value_slots": any(kind not in ("name", "phrase") for kind in kinds),
    }
    features = {name: column(rows, name) for name in links.MEANINGS}
    features |= {name: values.astype(np.float32)[owner] for name, values in by_tuple.items()}
    features |= {name: np.broadcast_to(np.float32(value), len(owner)) for name, value in constants.items()}
    features["former"] = (features["tense"] < 0) * np.float32(profile.present)
    return features | {
        **odd_structure(features, profile.cues),
        "sentence_patterns": in_sentence,
        "keywords": _keywords(candidates, profile.keywords),
        "adjective": (entities.adjectives[rows["first"]] | entities.adjectives[rows["second"]]).astype(np.float32),
    }


def seed_evidence(candidates: "Candidates", profile: SeedProfile, seeds: Array) -> tuple[Array, Array, Array]:
    """The log of the sum of the patterns' weights and of their squares by tuple, and of their sum by statement."""
    codes = key_codes(list(profile.patterns))
    order = np.argsort(codes)
    weights = np.array(list(profile.patterns.values())).reshape(-1, 2)[order]
    by_statement, by_tuple = candidates.matrices(codes[order])
    seeded = np.isin(np.arange(len(candidates)), seeds)
    sums = [
        np.where(own, *(matrix @ values)[:, ::-1].T)
        for matrix, values, own in (
            (by_tuple, weights, seeded),
            (by_tuple, weights**2, seeded),
            (by_statement, weights, seeded[candidates.tuple]),
        )
    ]
    return np.log(sums[0] + FLOOR), np.log(np.sqrt(sums[1]) + FLOOR), np.log(sums[2] + FLOOR).astype(np.float32)


def odd_structure(features: Mapping[str, Array], shares: Mapping[str, float]) -> dict[str, Array]:
    """A possessor is suspect in "bought Acme's depot", but not where the seeds say "Peru's capital is Lima"."""
    odd = {cue.name: features[cue.name] * max(1 - USUAL_CUE * shares.get(cue.name, 0.0), 0) for cue in CUES}
    return {
        "odd_structure": np.minimum(np.sum(list(odd.values()), axis=0), 3),
        "odd_argument": np.max([features["former"], *(odd[name] for name in _ARGUMENT_CUES)], axis=0),
    }


def typicality(candidates: "Candidates", strength: Array, profile: SeedProfile) -> list[Array]:
    """For each slot and entity, its tuples' strength for each time that it is named, here or in earlier text."""
    entities, found = candidates.entities, []
    for names, earlier in zip(candidates.sides, profile.typicality, strict=True):
        own = np.bincount(names, np.minimum(np.exp(strength), 1), len(entities.keys)) / (entities.counts + 3)
        found.append(np.maximum(own, [earlier.get(key, 0) for key in entities.keys]) if earlier else own)
    return found


def _keywords(candidates: "Candidates", weights: Mapping[str, float]) -> Array:
    gists, places = candidates.gists
    sums = np.array([sum(weights.get(stem, 0.0) for stem in stems_of(gist)) for gist in gists])
    found: Array = np.log(sums + FLOOR).astype(np.float32)[places]
    return found


@lru_cache(maxsize=200_000)
def stems_of(gist: str) -> tuple[str, ...]:
    """The words' beginnings, which "inhibits" shares with "inhibition"."""
    return tuple({word[:5]: None for word in gist.split() if len(word) > 3})


def best_of(candidates: "Candidates", by_statement: Array) -> Array:
    """Each tuple's highest value."""
    best: Array = np.maximum.reduceat(by_statement, candidates.bounds[:-1])
    return best


def rival_share(names: Array, strength: Array) -> Array:
    """How far each tuple trails the best with the same name. Equals lose nothing, so a name may have many partners."""
    best = np.full(names.max() + 1, -np.inf)
    np.maximum.at(best, names, strength)
    shares: Array = -np.sqrt(best[names] - strength)
    return shares
