"""Finds pairs that repeat another under a shorter or longer name. The same partner is what shows them to be one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from prdual.candidates.aliases import company_repeats
from prdual.candidates.entities import Entities
from prdual.model.arrays import Array

PER_WORD = 1.5
"""What a further word adds to a phrase's fit when repeats are merged. A bare "syndrome" fits well and says little."""


def repeats(
    entities: Entities, names: Array, partners: Array, kind: str, fits: Mapping[str, tuple[float, int]]
) -> Iterator[tuple[int, int]]:
    """The place of each pair whose name gives way, and the place of the pair whose name it takes.

    "Chaucer" gives way to Geoffrey Chaucer, unless there is another Chaucer. Of "renal failure" and "acute renal
    failure", the one that fits its slot best stays.
    """
    if kind not in ("name", "phrase"):
        return
    endings = dict(_phrase_endings(entities, names) if kind == "phrase" else _surnames(entities, names))
    places = np.flatnonzero(np.isin(names, [*endings, *endings.values()]))
    pairs = np.column_stack([names[places], partners[places], places]).tolist()
    place_of = {(name, partner): place for name, partner, place in pairs}
    if kind == "name":
        yield from company_repeats(entities, names, partners)
    longer: dict[int, list[int]] = defaultdict(list)
    for name, partner, place in pairs:
        if (endings.get(name), partner) in place_of:
            longer[place_of[endings[name], partner]].append(place)
    for short, fulls in longer.items():
        if kind == "phrase":
            group = [short, *fulls]
            best = max(group, key=lambda place: _worth(entities.name(int(names[place])).text, fits))
            yield from ((place, best) for place in group)
        elif len(fulls) == 1:
            yield short, fulls[0]


def _worth(phrase: str, fits: Mapping[str, tuple[float, int]]) -> float:
    return fits.get(phrase.lower(), (0, 0))[0] + PER_WORD * phrase.count(" ")


def _surnames(entities: Entities, names: Array) -> Iterator[tuple[int, int]]:
    places = entities.labelled("PLACE")
    for person in np.unique(names[entities.labelled("PERSON")[names]]).tolist():
        given, _, surname = entities.keys[person].rpartition(" ")
        if given and (short := entities.number_of(surname, "name")) is not None and not places[short]:
            yield person, short


def _phrase_endings(entities: Entities, names: Array) -> Iterator[tuple[int, int]]:
    for phrase in np.unique(names).tolist():
        words = entities.name(phrase).text.split()
        endings = (entities.number_of(" ".join(words[at:]), "phrase") for at in range(1, len(words)))
        if (short := next((ending for ending in endings if ending is not None), None)) is not None:
            yield phrase, short
