"""Finds pairs that repeat another under a shorter or longer name. The same partner is what shows them to be one."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from prdual.candidates.aliases import company_repeats
from prdual.candidates.entities import Entities
from prdual.model.arrays import Array


def repeats(entities: Entities, names: Array, partners: Array) -> Iterator[tuple[int, int]]:
    """The place of each pair whose name gives way, and the place of the pair whose name it takes.

    "Chaucer" gives way to Geoffrey Chaucer, unless there is another Chaucer.
    """
    endings = dict(_surnames(entities, names))
    places = np.flatnonzero(np.isin(names, [*endings, *endings.values()]))
    pairs = np.column_stack([names[places], partners[places], places]).tolist()
    place_of = {(name, partner): place for name, partner, place in pairs}
    yield from company_repeats(entities, names, partners)
    longer: dict[int, list[int]] = defaultdict(list)
    for name, partner, place in pairs:
        if (endings.get(name), partner) in place_of:
            longer[place_of[endings[name], partner]].append(place)
    for short, fulls in longer.items():
        if len(fulls) == 1:
            yield short, fulls[0]


def _surnames(entities: Entities, names: Array) -> Iterator[tuple[int, int]]:
    places = entities.labelled("PLACE")
    for person in np.unique(names[entities.labelled("PERSON")[names]]).tolist():
        given, _, surname = entities.keys[person].rpartition(" ")
        if given and (short := entities.number_of(surname, "name")) is not None and not places[short]:
            yield person, short
