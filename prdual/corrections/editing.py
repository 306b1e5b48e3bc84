"""Checks a correction against the rows that it speaks of, and gives it its place among the earlier ones."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from prdual.errors import InputError
from prdual.model.relations import Correction, Relation, padded
from prdual.model.results import Fact, value_parts
from prdual.nlp.folding import name_key
from prdual.store.corrections import Merges

RowsNaming = Callable[[Relation, Collection[str]], Sequence[Fact]]
"""Gives a relation's corrected rows, or at least those that have one of these names."""


def with_correction(relation: Relation, new: Correction, rows_naming: RowsNaming, kinds: Sequence[str]) -> Relation:
    """Raises an error that names the cause if the correction speaks of nothing."""
    if any(_gist(new) == _gist(old) for old in relation.corrections):
        return relation
    rows = rows_naming(relation, [name for name in (*new.old, *new.new) if name])
    add = {"row": _with_row, "merge": _with_merge, "split": _with_split}[new.kind]
    return replace(relation, corrections=tuple(add(relation, new, rows, kinds)))


def without(relation: Relation, cells: Sequence[str]) -> Relation:
    """Takes back the corrections from or to this row, and the merge or split of these two names."""
    keys = Merges((), relation.symmetric).keys

    def is_meant(item: Correction) -> bool:
        if item.kind == "row":
            return keys(padded(cells, len(item.old))) in (keys(item.old), keys(item.new))
        return set(keys(cells[:2])) == set(keys(item.names)) and not any(cells[2:])

    return replace(relation, corrections=tuple(item for item in relation.corrections if not is_meant(item)))


def without_confirmed(relation: Relation, confirmed: Collection[Sequence[str]]) -> Relation:
    """A yes for a row as it was takes the place of its correction."""
    keys = Merges((), relation.symmetric).keys
    right = set(map(keys, confirmed))
    kept = (i for i in relation.corrections if i.kind != "row" or keys(i.old) not in right or keys(i.new) in right)
    return replace(relation, corrections=tuple(kept))


def _gist(item: Correction) -> tuple[object, ...]:
    return (item.kind, item.old, item.new) if item.kind == "row" else (item.kind, item.names)


def _same(one: Correction, other: Correction, symmetric: bool) -> bool:
    keys = Merges((), symmetric).keys
    return one.kind == other.kind and keys(one.old) == keys(other.old)


def _with_row(relation: Relation, new: Correction, rows: Sequence[Fact], kinds: Sequence[str]) -> list[Correction]:
    keys = Merges(relation.corrections, relation.symmetric).keys
    if len(set(keys(new.new[:2]))) < 2:
        raise InputError(f'"{", ".join(new.new)}" has one name twice. Give the whole row as it should be.')
    if new.is_swap and relation.symmetric:
        raise InputError(f'"{relation.name}" is symmetric, so the order of its names does not matter.')
    if new.is_swap and len({kind in ("name", "phrase") for kind in kinds[:2]}) > 1:
        raise InputError(f"The slots {' and '.join(relation.slots)} hold a name and a value, which cannot be swapped.")
    others = [item for item in relation.corrections if not _same(item, new, relation.symmetric)]
    width = len(new.old) if any((*new.old[2:], *new.new[2:])) else 2
    if len(others) == len(relation.corrections) and all(keys(f.cells[:width]) != keys(new.old[:width]) for f in rows):
        shown = [", ".join(filter(None, fact.cells)) for fact in rows]
        raise _absent(relation, "row", ", ".join(filter(None, new.old)), shown)
    # A row that is corrected again keeps its first source, and one that is changed back needs no correction.
    earlier = [item for item in others if item.kind == "row" and keys(item.new) == keys(new.old)]
    moved = [replace(item, new=new.new) for item in earlier] or [new]
    return [item for item in others if item not in earlier] + [item for item in moved if item.old != item.new]


def _with_merge(relation: Relation, new: Correction, rows: Sequence[Fact], kinds: Sequence[str]) -> list[Correction]:
    name, into = new.names
    if name == into:
        raise InputError(f'"{name}" cannot be merged with itself. Give the name to keep second.')
    others = without(relation, new.names).corrections
    earlier = [
        item for item in relation.corrections if item.kind == "merge" and name_key(item.names[0]) == name_key(name)
    ]
    slots = _slots_with(rows, name) or {slot for item in earlier for slot, cell in enumerate(item.old) if cell}
    if not slots:
        raise _absent(relation, "name", name, [cell for fact in rows for cell in fact.cells])
    _refuse_values(name, slots, kinds)
    others = tuple(item for item in others if item not in earlier)
    if name_key(into) != name_key(name) == name_key(Merges(others)(into)):
        raise InputError(f'"{into}" is already merged into "{name}". Take that back first, with --clear.')
    return [*others, Correction.of_names("merge", name, into, slots, len(relation.all_slots))]


def _with_split(relation: Relation, new: Correction, rows: Sequence[Fact], kinds: Sequence[str]) -> list[Correction]:
    entity, other = new.names
    if not (slots := _slots_with(rows, entity)):
        raise _absent(relation, "name", entity, [cell for fact in rows for cell in fact.cells])
    _refuse_values(entity, slots, kinds)
    written = {
        name_key(text): text
        for fact in rows
        for slot, cell in enumerate(fact.cells)
        for text in (item.written(slot) for item in fact.evidence)
        if text and name_key(text) != name_key(cell) == name_key(entity)
    }
    others = without(relation, new.names).corrections
    if name_key(other) not in written and others == relation.corrections:
        listed = ", ".join(f'"{text}"' for text in sorted(written.values())[:10])
        offer = f"Its other spellings are {listed}." if written else "It has no other spelling."
        raise InputError(f'"{entity}" is nowhere written as "{other}". {offer}')
    return [*others, Correction.of_names("split", entity, other, slots, len(relation.all_slots))]


def _slots_with(rows: Sequence[Fact], name: str) -> set[int]:
    return {slot for fact in rows for slot, cell in enumerate(fact.cells) if name_key(cell) == name_key(name)}


def _refuse_values(name: str, slots: Collection[int], kinds: Sequence[str]) -> None:
    if any(value_parts(kind) or kind == "year" for slot, kind in enumerate(kinds) if slot in slots):
        raise InputError(f'"{name}" is a value, and only names are merged or split. Correct its row instead.')


def _absent(relation: Relation, what: str, wanted: str, near: Sequence[str]) -> InputError:
    close = get_close_matches(wanted, near, n=1)
    remedy = f'Did you mean "{close[0]}"?' if close else f"`prdual facts {relation.name} --all` lists the rows."
    return InputError(f'"{relation.name}" has no {what} "{wanted}". {remedy}')
