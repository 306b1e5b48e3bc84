"""Finds one company under several names: "Acme Systems Inc.", "Acme Systems", "Acme" and "ASI"."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from prdual.candidates.entities import Entities
from prdual.model.arrays import Array
from prdual.nlp.lang import LANGUAGES, rules_for
from prdual.nlp.lang.common import LEGAL_FORMS

LONGEST_EXTENSION = 2
"""How many words a name may have beyond its short form. More are rather a product or a division."""

_LINKS = frozenset().union(*(rules_for(language).title_links for language in LANGUAGES))
_KINDS = frozenset().union(*(rules_for(language).heads for language in LANGUAGES)) - {"bank", *LEGAL_FORMS}
_FORMS = LEGAL_FORMS | {form: form for form in ("sa", "ag", "nv", "bv", "ab", "spa")}


class _Name(NamedTuple):
    core: tuple[str, ...]
    form: frozenset[str]
    """Its legal form, in short spelling."""

    @classmethod
    def of(cls, key: str) -> "_Name":
        words = key.split()
        end = len(words)
        while end > 1 and words[end - 1] in _FORMS:
            end -= 1
        return cls(tuple(words[:end]), frozenset(_FORMS[word] for word in words[end:]))


def company_repeats(entities: Entities, names: Array, partners: Array) -> Iterator[tuple[int, int]]:
    """The place of each pair that gives way to one with a fuller name and the same partner, and that one's place."""
    parsed = {entity: _Name.of(entities.keys[entity]) for entity in np.union1d(names, partners).tolist()}
    others = entities.labelled("PLACE") | entities.labelled("WORK")
    fuller = _fuller_cores(entities, {entity: name for entity, name in parsed.items() if not others[entity]})
    pairs = list(zip(names.tolist(), partners.tolist(), strict=True))
    # A parent and its subsidiary share partners too, but they are also named side by side.
    together = {(parsed[name].core, parsed[partner].core) for name, partner in pairs}
    groups: dict[tuple[tuple[str, ...], ...], list[int]] = defaultdict(list)
    for place, (name, partner) in enumerate(pairs):
        if not others[name]:
            core, long = parsed[name].core, fuller.get(parsed[name].core, ())
            apart = not long or (core, long) in together or (long, core) in together
            theirs = parsed[partner].core
            groups[core if apart else long, fuller.get(theirs, theirs)].append(place)
    for group in groups.values():
        if len(group) > 1:
            yield from _merged(entities, {place: pairs[place][0] for place in group}, parsed)


def _merged(entities: Entities, group: dict[int, int], parsed: dict[int, _Name]) -> Iterator[tuple[int, int]]:
    """All take the fullest name, unless legal forms tell them apart, as with "Acme GmbH" and "Acme plc"."""
    if len({parsed[entity].form for entity in group.values()} - {frozenset()}) <= 1:
        keys = entities.keys
        best = max(
            group, key=lambda place: (len(parsed[group[place]].core), len(keys[group[place]]), keys[group[place]])
        )
        yield from ((place, best) for place in group if group[place] != group[best])


def _fuller_cores(entities: Entities, parsed: dict[int, _Name]) -> dict[tuple[str, ...], tuple[str, ...]]:
    """For a name's first words or its initials, the whole name, if only one fits."""
    people = entities.labelled("PERSON")
    found: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
    capitals = {name.core for entity, name in parsed.items() if _is_acronym(entities, entity, name)}
    barred = set()
    for entity, (core, form) in parsed.items():
        for size in range(max(len(core) - LONGEST_EXTENSION, 1), len(core)):
            found[core[:size]].add(core)
            rest = core[size:]
            plain = all(word.isalpha() and len(word) > 3 and word not in _KINDS for word in rest)
            if not plain or (people[entity] and not form and not core[-1].endswith("s")):
                barred.add(core[:size])
        words = [word for word in core if word not in _LINKS]
        for initials in ("".join(word[0] for word in each) for each in (words, [*words, *sorted(form)])):
            if (initials,) in capitals and len(words) > 1:
                found[initials,].add(core)
    return {short: min(cores) for short, cores in found.items() if len(cores) == 1 and short not in barred}


def _is_acronym(entities: Entities, entity: int, name: _Name) -> bool:
    return len(name.core) == 1 and 1 < len(name.core[0]) <= 6 and entities.name(entity).text.isupper()
