"""Gathers spellings into entities. The merges belong to the relation, and rest on what it chose to read."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from prdual.candidates.batch import Spelling
from prdual.candidates.pairs import MentionPairs
from prdual.model.arrays import Array
from prdual.model.graph import Name
from prdual.nlp.folding import name_key, term_key

LABELS = ("PERSON", "PLACE", "ORG", "WORK", "NORP", "PRODUCT", "EVENT", "")
"""The entity labels that are told apart. The last stands for all others."""
ADJECTIVAL = 0.5
"""Where this share of a slot's seeds are adjectives, such as parties or languages, adjectives are names too."""
MOST_ALIASES = 10

cached_key = lru_cache(maxsize=500_000)(name_key)


def merge_key(name: str, kind: str) -> str:
    """Spellings with the same one are the same entity."""
    return term_key(name) if kind == "phrase" else cached_key(name)


def spelling_key(spelling: Spelling) -> str:
    return "~" * (spelling.label == "NORP") + merge_key(spelling.name, spelling.kind)


class Entities:
    """`renames` gives the name that stands for a spelling's key. An adjective's key starts with `~`."""

    def __init__(self, reading: MentionPairs, renames: Mapping[str, str]) -> None:
        self.numbers: dict[str, int] = {}
        self.spellings = list(reading.spellings)
        keys = list(map(spelling_key, self.spellings))
        self.renames = {**_adjectives_as_names(reading, keys), **renames}
        self._counts = reading.counts
        self._fixed: dict[int, str] = {}
        self.of: Array = np.array(list(map(self._number, keys, self.spellings)), dtype=np.int64)
        """Each spelling's entity."""
        self.keys = list(self.numbers)
        size = len(self.keys)
        self.counts = np.bincount(self.of, reading.counts, size)
        self.adjectives: Array = np.array([key[0] == "~" and not self._is_name(key) for key in keys], dtype=bool)
        """For each spelling."""
        self.usable: Array = np.array([not key.startswith("~") for key in self.keys], dtype=bool)
        places = {label: place for place, label in enumerate(LABELS)}
        labels = np.array([places.get(spelling.label, len(LABELS) - 1) for spelling in self.spellings], dtype=np.int64)
        votes = (np.array(reading.counts) + 0.01) * ~self.adjectives
        tally = np.bincount(self.of * len(LABELS) + labels, votes, size * len(LABELS)).reshape(size, len(LABELS))
        self.labels: Array = tally / np.maximum(tally.sum(axis=1, keepdims=True), 1e-9)
        """Each entity's share of each label."""
        self._members = np.argsort(self.of, kind="stable")
        self._bounds = np.searchsorted(self.of[self._members], np.arange(size + 1))
        self._names: dict[int, Name] = {}

    def _is_name(self, adjective: str) -> bool:
        return cached_key(self.renames.get(adjective, "")) == adjective[1:]

    def _number(self, key: str, spelling: Spelling) -> int:
        if key not in self.renames:
            return self.numbers.setdefault(key, len(self.numbers))
        number = self.numbers.setdefault(merge_key(self.renames[key], spelling.kind), len(self.numbers))
        if not self._is_name(key):
            self._fixed[number] = self.renames[key]
        return number

    def labelled(self, label: str) -> Array:
        """Whether each entity has this label more often than not."""
        return self.labels[:, LABELS.index(label)] > 0.5

    def number_of(self, name: str, kind: str) -> int | None:
        """The entity that a name stands for, if it was read."""
        key = merge_key(name, kind)
        return self.numbers.get(merge_key(self.renames[key], kind) if key in self.renames else key)

    def name(self, entity: int) -> Name:
        """Under its most usual spelling."""
        if entity not in self._names:
            usual: Counter[str] = Counter()
            short: set[str] = set()
            for member in self._members[self._bounds[entity] : self._bounds[entity + 1]].tolist():
                spelling = self.spellings[member]
                if not self.adjectives[member] or not self.usable[entity]:
                    usual[" ".join(spelling.name.split())] += self._counts[member]
                    short.add(spelling.said)
            ranked = sorted(usual, key=lambda text: (-usual[text], text.isupper(), -len(text), text))
            text = self._fixed.get(entity) or ranked[0]
            others = {cached_key(other): other for other in reversed([*ranked, *sorted(short - {""})])}
            others.pop(cached_key(text), None)
            self._names[entity] = Name(cached_key(text), text, tuple(reversed(others.values()))[:MOST_ALIASES])
        return self._names[entity]


def _adjectives_as_names(reading: MentionPairs, keys: list[str]) -> dict[str, str]:
    """Lets an adjective stand for itself where the seeds are adjectives, or where it is a mislabelled name."""
    counts: dict[str, float] = defaultdict(float)
    for key, count in zip(keys, reading.counts, strict=True):
        counts[key] += count
    adjectival = any(
        sum(counts[f"~{key}"] > counts[key] for key in map(cached_key, names)) > ADJECTIVAL * len(names)
        for names in zip(*reading.seeds, strict=True)
    )
    found = sorted((key, spelling.name) for key, spelling in zip(keys, reading.spellings, strict=True) if key[0] == "~")
    return {key: name for key, name in found if adjectival or counts[key[1:]] > counts[key]}
