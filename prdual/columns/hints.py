"""Cuts a hint with further slots down to some of them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from prdual.errors import UsageError
from prdual.model.relations import Relation
from prdual.patterns.hints import alternatives
from prdual.patterns.keys import tag_of

CELLS_SHARE = 0.25
"""Of the reader's budget. More fills the cells of less likely pairs, and leaves less for ranking them."""


def pair_relation(relation: Relation) -> Relation:
    """The relation as a method sees it, with the first two slots alone."""
    if not relation.further_slots:
        return relation
    budget = relation.reader_budget
    return replace(
        relation,
        further_slots=(),
        hints=tuple(cut_down(hint, relation.all_slots, (0, 1)) for hint in relation.hints),
        exclusions=tuple(cut_down(hint, relation.all_slots, (0, 1)) for hint in relation.exclusions),
        terms=tuple(term for term in relation.terms if term.slot < 2),
        reader_budget=budget and budget - int(CELLS_SHARE * budget),
    )


def cut_down(hint: str, slots: Sequence[str], kept: Sequence[int]) -> str:
    """A slot at either end goes with the words that tie it on. One in the middle leaves a gap."""
    places = _places(hint, slots)
    inside = [places[slot] for slot in kept if slot in places]
    for start, end in sorted((places[slot] for slot in places if slot not in kept and inside), reverse=True):
        if start > max(inside)[0]:
            hint = hint[: max(inside)[1]]
        elif start > min(inside)[0]:
            hint = f"{hint[:start]}…{hint[end:]}"
        else:
            return hint[min(inside)[0] :]
    return hint


def phrase_for(hints: Sequence[str], slots: Sequence[str], slot: int) -> str:
    """The first hint that has this slot, with `#x` and `#y` for the pair and `#z` for the slot. Or nothing."""
    for hint in hints:
        if {0, 1, slot} <= (places := _places(hint, slots)).keys():
            for number in sorted(places, key=places.__getitem__, reverse=True):
                (start, end), marks = places[number], {0: "#x", 1: "#y", slot: "#z"}
                hint = hint[:start] + marks.get(number, "some " + slots[number].replace("_", " ")) + hint[end:]
            return " ".join(re.sub(r"…|\.{3,}|\*", " ", alternatives(hint)[0]).split()).rstrip(".!")
    return ""


def _places(hint: str, slots: Sequence[str]) -> dict[int, tuple[int, int]]:
    places: dict[int, tuple[int, int]] = {}
    for number in sorted(range(len(slots)), key=lambda number: -len(slots[number])):
        tag = "[ _]".join(map(re.escape, tag_of(slots[number]).split("_")))
        taken = {start for start, _ in places.values()}
        found = [own.span() for own in re.finditer(rf"{tag}(?!\w)", hint, re.IGNORECASE) if own.start() not in taken]
        if len(found) > 1:
            raise UsageError(f'The hint "{hint}" may hold {tag_of(slots[number])} only once.')
        if found:
            places[number] = found[0]
    return places
