"""Gathers spellings into entities. The merges belong to the relation, and rest on what it chose to read."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from os.path import commonprefix

import numpy as np

from prdual.discovery.batch import Array, Spelling
from prdual.discovery.reading import Reading
from prdual.model.graph import Name
from prdual.text import lexicon
from prdual.text.folding import name_key, term_key

LABELS = ("PERSON", "PLACE", "ORG", "WORK", "NORP", "PRODUCT", "EVENT", "")
"""The entity labels that are told apart. The last stands for all others."""
PLACES = 1_200
"""How many of the commonest places an adjective such as "Kenyan" is compared with."""
SAME_PLACE, SAME_STEM = 0.74, 0.025
"""The likeness at which an adjective stands for a place, and what each of up to five shared first letters adds."""
SAME_ACRONYM = 0.5
MOST_ALIASES = 10

_STYLES = ("republic of ", "kingdom of ", "state of ", "city of ", "federal republic of ", "islamic republic of ")
_LINKS = lexicon.TITLE_LINKS | lexicon.PARTICLES

cached_key = lru_cache(maxsize=500_000)(name_key)


def merge_key(name: str, kind: str) -> str:
    """Spellings with the same one are the same entity."""
    return term_key(name) if kind == "phrase" else cached_key(name)


def spelling_key(spelling: Spelling) -> str:
    return "~" * (spelling.label == "NORP") + merge_key(spelling.name, spelling.kind)


class Entities:
    """`renames` gives the name that stands for a spelling's key. An adjective's key starts with `~`."""

    def __init__(self, reading: Reading, renames: Mapping[str, str]) -> None:
        self.numbers: dict[str, int] = {}
        self.spellings = list(reading.spellings)
        self._counts, self._renames = reading.counts, renames
        self._fixed: dict[int, str] = {}
        self.of: Array = np.array([self._number(spelling, renames) for spelling in self.spellings], dtype=np.int64)
        """Each spelling's entity."""
        self.keys = list(self.numbers)
        size = len(self.keys)
        self.counts = np.bincount(self.of, reading.counts, size)
        self.adjectives: Array = np.array([spelling.label == "NORP" for spelling in self.spellings], dtype=bool)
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

    def _number(self, spelling: Spelling, renames: Mapping[str, str]) -> int:
        key = spelling_key(spelling)
        if key not in renames:
            return self.numbers.setdefault(key, len(self.numbers))
        number = self.numbers.setdefault(merge_key(renames[key], spelling.kind), len(self.numbers))
        self._fixed[number] = renames[key]
        return number

    def labelled(self, label: str) -> Array:
        """Whether each entity has this label more often than not."""
        return self.labels[:, LABELS.index(label)] > 0.5

    def number_of(self, name: str, kind: str) -> int | None:
        """The entity that a name stands for, if it was read."""
        key = merge_key(name, kind)
        return self.numbers.get(merge_key(self._renames[key], kind) if key in self._renames else key)

    def name(self, entity: int) -> Name:
        """Under its most usual spelling."""
        if entity not in self._names:
            usual: Counter[str] = Counter()
            short: set[str] = set()
            for member in self._members[self._bounds[entity] : self._bounds[entity + 1]].tolist():
                spelling = self.spellings[member]
                if spelling.label != "NORP" or not self.usable[entity]:
                    usual[" ".join(spelling.name.split())] += self._counts[member]
                    short.add(spelling.said)
            ranked = sorted(usual, key=lambda text: (-usual[text], text.isupper(), -len(text), text))
            text = self._fixed.get(entity) or ranked[0]
            others = {cached_key(other): other for other in reversed([*ranked, *sorted(short - {""})])}
            others.pop(cached_key(text), None)
            self._names[entity] = Name(cached_key(text), text, tuple(reversed(others.values()))[:MOST_ALIASES])
        return self._names[entity]


def find_renames(reading: Reading, entities: Entities) -> dict[str, str]:
    """Takes "Kenyan" for Kenya, "UK" for the United Kingdom, and "Republic of Mali" for Mali."""
    common = np.argsort(-entities.counts, kind="stable")
    places = common[(entities.labelled("PLACE") & (entities.counts > 0))[common]].tolist()
    bodies = common[((entities.labelled("PLACE") | entities.labelled("ORG")) & (entities.counts > 1))[common]].tolist()
    renames = _acronyms(reading, entities, bodies)
    known = {entities.keys[place]: place for place in places}
    for key in entities.keys:
        if key.startswith(_STYLES) and (rest := key.partition(" of ")[2].removeprefix("the ")) in known:
            renames[key] = entities.name(known[rest]).text
    adjectives = _adjectives(reading, entities, places[:PLACES])
    return renames | {key: renames.get(cached_key(name), name) for key, name in adjectives.items()}


def _acronyms(reading: Reading, entities: Entities, bodies: list[int]) -> dict[str, str]:
    """A place's acronym holds throughout a corpus. Others hold only in the document that defines them."""
    initials: dict[str, int] = {}
    for body in bodies:
        if len(words := [word for word in entities.keys[body].split() if word not in _LINKS]) > 1:
            initials.setdefault("".join(word[0] for word in words), body)
    place = entities.labelled("PLACE")
    pairs = [
        (entities.keys[short], entities.name(short).text, entities.name(initials[entities.keys[short]]).text)
        for short in bodies
        if place[short] and entities.keys[short] in initials and entities.name(short).text.isupper()
    ]
    vectors = reading.desk.vectors([text for _, *texts in pairs for text in texts])
    alike = (vectors[0::2] * vectors[1::2]).sum(axis=1) > SAME_ACRONYM
    return {key: long for (key, _, long), same in zip(pairs, alike, strict=True) if same}


def _adjectives(reading: Reading, entities: Entities, places: list[int]) -> dict[str, str]:
    adjectives = [entity for entity in np.flatnonzero(~entities.usable).tolist() if entities.counts[entity]]
    words = [entities.name(adjective).text for adjective in adjectives]
    names = [
        name
        for place in places
        if f"~{entities.keys[place]}" not in entities.numbers
        if (name := entities.name(place).text)
    ]
    if not words or not names:
        return {}
    likeness = reading.desk.vectors(words) @ reading.desk.vectors(names).T
    # Commoner places come first, and are likelier: "Brazilian" is of Brazil rather than of Brasília.
    likeness -= 0.015 * np.log1p(np.arange(len(names)) / 10)
    renames = {}
    for adjective, word, row in zip(adjectives, words, likeness, strict=True):
        near = np.argsort(-row, kind="stable")[:5]
        scores = [row[at] + SAME_STEM * min(len(commonprefix([word, names[at]])), 5) for at in near]
        if max(scores) > SAME_PLACE and not word.endswith("ns"):
            renames[entities.keys[adjective]] = names[near[int(np.argmax(scores))]]
    return renames
