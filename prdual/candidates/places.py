"""Finds the other ways in which a corpus names its places: by an adjective, an acronym or a formal style."""

from collections.abc import Mapping
from os.path import commonprefix

import numpy as np

from prdual.candidates.entities import Entities, cached_key
from prdual.candidates.pairs import MentionPairs
from prdual.nlp.lang import LANGUAGES, rules_for
from prdual.nlp.lang.common import PARTICLES

PLACES = 1_200
"""How many of the commonest places an adjective such as "Kenyan" is compared with."""
SAME_PLACE, SAME_STEM = 0.71, 0.025
"""The likeness at which an adjective stands for a place, and what each of up to five shared first letters adds."""
RARER = 0.03
"""What a place loses for the log of how much rarer it is than its adjective: "Brazilian" is not of Brasília."""
SAME_ACRONYM = 0.5

# Names are compared across the corpus, where no sentence says which language they are in.
_STYLES = tuple(style for language in LANGUAGES for style in rules_for(language).formal_styles)
_LINKS = PARTICLES.union(*(rules_for(language).title_links for language in LANGUAGES))


def with_places(reading: MentionPairs, given: Mapping[str, str]) -> dict[str, str]:
    """Adds the renames that take "Kenyan" for Kenya, "UK" for the United Kingdom, and "Republic of Mali" for Mali."""
    if "name" not in reading.kinds:
        return dict(given)
    entities = Entities(reading, given)
    common = np.argsort(-entities.counts, kind="stable")
    places = common[(entities.labelled("PLACE") & (entities.counts > 0))[common]].tolist()
    places = [place for place in places if f"~{entities.keys[place]}" not in entities.numbers]
    bodies = common[((entities.labelled("PLACE") | entities.labelled("ORG")) & (entities.counts > 1))[common]].tolist()
    styles = _styles(entities, places)
    found = styles | _acronyms(reading, entities, bodies) | _adjectives(reading, entities, places[:PLACES])
    for _ in range(2):  # From "USA" to the United States of America, and from there to the United States.
        found = {key: found.get(cached_key(name), name) for key, name in found.items()}
    return found | entities.renames


def _styles(entities: Entities, places: list[int]) -> dict[str, str]:
    known, counts = {entities.keys[place]: place for place in places}, entities.counts
    renames = {}
    for key, entity in entities.numbers.items():
        style, _, rest = key.partition(" of ")
        if key.startswith(_STYLES) and (place := known.get(rest.removeprefix("the "))) is not None:
            renames[key] = entities.name(place).text
        elif " " in style and known.keys() >= {key, style, rest} and counts[known[style]] > 5 * counts[entity] > 10:
            # Far better known by its beginning, which is thus no mere kind of place.
            renames[key] = entities.name(known[style]).text
    return renames


def _acronyms(reading: MentionPairs, entities: Entities, bodies: list[int]) -> dict[str, str]:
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
    vectors = reading.context.vectors([text for _, *texts in pairs for text in texts])
    alike = (vectors[0::2] * vectors[1::2]).sum(axis=1) > SAME_ACRONYM
    return {key: long for (key, _, long), same in zip(pairs, alike, strict=True) if same}


def _adjectives(reading: MentionPairs, entities: Entities, places: list[int]) -> dict[str, str]:
    adjectives = [entity for entity in np.flatnonzero(~entities.usable).tolist() if entities.counts[entity]]
    words, names = ([entities.name(entity).text for entity in some] for some in (adjectives, places))
    if not words or not names:
        return {}
    likeness = reading.context.vectors(words) @ reading.context.vectors(names).T
    likeness -= 0.015 * np.log1p(np.arange(len(names)) / 10)
    rarer = RARER * np.log(np.maximum(entities.counts[adjectives, None] / entities.counts[places], 1))
    renames = {}
    for adjective, word, row, rarity in zip(adjectives, words, likeness, rarer, strict=True):
        near = np.argsort(-row, kind="stable")[:8]
        stems = [min(len(commonprefix([word, names[at]])), 5) for at in near]
        scores = row[near] - rarity[near] + SAME_STEM * np.array(stems)
        if scores.max() > SAME_PLACE and not word.endswith("ns"):
            renames[entities.keys[adjective]] = names[near[scores.argmax()]]
    return renames
