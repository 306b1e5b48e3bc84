"""Lays what the user gave to `learn` over the stored relation. What they left out stays as it was."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from prdual.columns.hints import cut_down, pair_relation
from prdual.errors import InputError, UsageError
from prdual.files.tables import Seeds, read_seeds, read_terms, slot_names
from prdual.files.tables.seeds import UNNAMED_SLOTS
from prdual.model.relations import MOST_SLOTS, Cells, Judgment, Relation, Term, padded
from prdual.patterns.hints import hint_keys
from prdual.patterns.keys import tag_of
from prdual.reader.choice import reader_setting, switched
from prdual.settings import DEFAULT_READER, default_reader

File = str | os.PathLike[str]
SeedSource = File | Iterable[Sequence[object]]
TermSource = File | Iterable[str | Sequence[str]] | None

LONGEST_NAME = 200
_SLOT_IN_HINT = re.compile(r"#([^\W\d]\w*)")


@dataclass(frozen=True, slots=True)
class Request:
    """Checked, and with its files read, so that a mistake shows before any long work."""

    name: str
    seeds: Seeds | None
    hints: tuple[str, ...] | None
    terms: Mapping[str, tuple[Term, ...]]
    """By slot name. The terms' own slot numbers are not set yet."""
    settings: Mapping[str, object]
    exclusions: tuple[str, ...] | None = None
    reader: str | bool | None = None


def make_request(
    name: str,
    seeds: SeedSource | None,
    slots: Sequence[str] | None,
    hints: Iterable[str] | None,
    terms: Mapping[str, TermSource] | None,
    *,
    exclusions: Iterable[str] | None = None,
    reader: str | bool | None = None,
    **settings: object,
) -> Request:
    if not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
        raise UsageError(f"A relation's name is 1 to {LONGEST_NAME} printable characters, such as `capital`.")
    if isinstance(budget := settings.get("budget"), int) and budget < 0:
        raise UsageError("The budget is a number of sentences, or 0 for no limit.")
    if isinstance(questions := settings.get("reader_budget"), int) and questions < 0:
        raise UsageError("The reader's budget is a number of questions, from 0 up.")
    return Request(
        name,
        None if seeds is None else _seeds(seeds, slots),
        _phrases(hints),
        {slot: _terms(slot, source) for slot, source in (terms or {}).items()},
        {key: value for key, value in settings.items() if value is not None},
        _phrases(exclusions),
        reader_setting(reader) if isinstance(reader, str) else reader,
    )


def _phrases(given: Iterable[str] | None) -> tuple[str, ...] | None:
    if given is None:
        return None
    return tuple(dict.fromkeys(filter(None, map(str.strip, [given] if isinstance(given, str) else given))))


def cells_of(row: object, place: str, most: int = MOST_SLOTS) -> Cells:
    """Two names and any further cells from the caller's own data, where a year may well be a number."""
    cells = list(row) if isinstance(row, Iterable) and not isinstance(row, str) else [row]
    # A data frame holds whole numbers as floats once their column has a gap.
    cells = [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in cells]
    names = tuple("" if cell is None or cell != cell else str(cell).strip() for cell in cells)
    if not 2 <= len(names) <= most or not all(names[:2]):
        further = f" Up to {most - 2} further cells may follow." if most > 2 else ""
        raise InputError(f'{place} is {row!r}, but a pair is two names, such as ("France", "Paris").{further}')
    return names


def _seeds(source: SeedSource, slots: Sequence[str] | None) -> Seeds:
    if isinstance(source, str | os.PathLike):
        seeds = read_seeds(Path(source))
    else:
        given = source.items() if isinstance(source, Mapping) else source
        rows = [cells_of(row, f"Seed {number}") for number, row in enumerate(given, 1)]
        judgments = tuple(Judgment.of_row(row, place=f"seed {number}") for number, row in enumerate(rows, 1))
        seeds = Seeds(UNNAMED_SLOTS[: max(map(len, rows), default=2)], judgments, None)
    if not slots:
        return seeds
    if not all(names := cells_of(slots, "`slots`")) or len(names) < len(seeds.slots):
        raise InputError(f"`slots` is {slots!r}, but the seeds have {len(seeds.slots)} columns. Name each of them.")
    return replace(seeds, slots=slot_names(names))


def _terms(slot: str, source: TermSource) -> tuple[Term, ...]:
    if isinstance(source, str | os.PathLike):
        return read_terms(Path(source), 0, slot)
    rows = ([row] if isinstance(row, str) else row for row in source or ())
    return tuple(Term(0, row[0], tuple(row[1:])) for row in rows)


def revise(stored: Relation | None, request: Request) -> tuple[Relation, Relation | None]:
    """The relation to learn, and what it would be if a doubtful first row of the seeds turns out to be a pair."""
    seeds = request.seeds
    relation = _revised(stored, request, seeds)
    if seeds is None or seeds.doubtful is None:
        return relation, None
    named = {slot.casefold() for slot in (*_known_slots(stored, request), *request.terms)}
    if any(slot.casefold() in named for slot in seeds.slots):
        return relation, None
    return relation, _revised(stored, request, seeds.without_header())


def _revised(stored: Relation | None, request: Request, seeds: Seeds | None) -> Relation:
    slots, pairs = _slots_and_seeds(stored, request, seeds)
    slots = _with_hinted(slots, request)
    old = stored or Relation(request.name, (slots[0], slots[1]))
    _check_further(old, slots)
    verdicts = tuple(judgment for judgment in old.judgments if judgment.origin == "judged")
    relation = replace(
        old,
        slots=(slots[0], slots[1]),
        further_slots=slots[2:],
        judgments=pairs + verdicts,
        hints=_renamed(old.hints, old.all_slots, slots) if request.hints is None else request.hints,
        exclusions=_renamed(old.exclusions, old.all_slots, slots) if request.exclusions is None else request.exclusions,
        reader=_reader(stored, request.reader),
        terms=_merged_terms(old.terms, request.terms, slots),
        **request.settings,  # type: ignore[arg-type]
    )
    if not relation.hints and not any(judgment.verdict for judgment in relation.judgments):
        raise _no_seeds(request.name)
    relation = replace(
        relation, hints=_suffixed(relation.hints, slots), exclusions=_suffixed(relation.exclusions, slots)
    )
    _check_exclusions(pair_relation(relation))
    return replace(relation.widened(), budget=relation.budget or None)


def _with_hinted(slots: tuple[str, ...], request: Request) -> tuple[str, ...]:
    """A hint that names the first two slots may add further ones."""
    for hint in _suffixed(request.hints or (), slots):
        named = {name.casefold(): name for name in _SLOT_IN_HINT.findall(hint)}
        # A slot's name may have several words, of which a hint's tag shows the first or all.
        known = [{tag_of(slot)[1:].casefold(), slot.split()[0].casefold()} for slot in slots]
        if all(own & named.keys() for own in known[:2]):
            added = [name for key, name in named.items() if not any(key in own for own in known)]
            slots += slot_names((*slots, *added))[len(slots) :]
    if len(slots) > MOST_SLOTS:
        raise UsageError(f"A relation has at most {MOST_SLOTS} slots, and these are {len(slots)}: {', '.join(slots)}.")
    return slots


def _suffixed(hints: tuple[str, ...], slots: Sequence[str]) -> tuple[str, ...]:
    """`#score` in a hint means the slot that had to be called `score_2`."""
    return _renamed(hints, [slot.removesuffix(f"_{at}") for at, slot in enumerate(slots, 1)], slots)


def _check_further(old: Relation, slots: tuple[str, ...]) -> None:
    """Verdicts and corrections hold their cells by place, so a slot that they fill may be renamed but not moved."""
    rows = [item.cells for item in old.judgments if item.origin == "judged"]
    rows += [cells for item in old.corrections for cells in (item.old, item.new)]
    for at, slot in enumerate(old.further_slots, 2):
        renamed = len(slots) == len(old.all_slots) and slot not in slots and slots[at] not in old.all_slots
        if any(row[at] for row in rows) and not renamed and slot.casefold() != "".join(slots[at : at + 1]).casefold():
            raise UsageError(
                f'Your verdicts on "{old.name}" have {slot} in column {at + 1}. '
                "Keep that column, even if it is empty, or learn under another name."
            )


def _reader(stored: Relation | None, given: str | bool | None) -> str:
    if given is None:
        return stored.reader if stored else reader_setting(default_reader())
    return switched(stored.reader if stored else DEFAULT_READER, given)


def _check_exclusions(relation: Relation) -> None:
    keys = partial(hint_keys, slots=relation.slots, symmetric=relation.symmetric)
    for exclusion in relation.exclusions:
        if not set(keys([exclusion])).isdisjoint(keys(relation.hints)):
            raise UsageError(f'"{exclusion}" is both a hint and what the relation is not. Give it as one of the two.')


def _no_seeds(name: str) -> UsageError:
    return UsageError(
        f'"{name}" has nothing to learn from. Give example pairs with --seeds FILE, '
        'or a pattern such as --hint "#person studied at #school".'
    )


def _slots_and_seeds(
    stored: Relation | None, request: Request, seeds: Seeds | None
) -> tuple[tuple[str, ...], tuple[Judgment, ...]]:
    known = _known_slots(stored, request)
    if seeds is None:
        if not known:
            raise _bad_hint(request.hints[0]) if request.hints else _no_seeds(request.name)
        kept = stored.judgments if stored else ()
        return known, tuple(judgment for judgment in kept if judgment.origin == "seed")
    if known and seeds.unnamed:
        return (*known, *seeds.slots[len(known) :]), seeds.judgments
    # The stored verdicts and terms have the old order of columns, so the new seeds take it too.
    given, old = ([slot.casefold() for slot in slots] for slots in (seeds.slots, stored.all_slots if stored else ()))
    if given != old and set(old) <= set(given) and set(given[:2]) == set(old[:2]):
        order = [*map(given.index, old), *(at for at, slot in enumerate(given) if slot not in old)]
        rows = ((padded(seed.cells, len(given)), seed) for seed in seeds.judgments)
        turned = (Judgment.of_row([row[at] for at in order], seed.verdict, place=seed.place) for row, seed in rows)
        return (*known, *(seeds.slots[at] for at in order[len(known) :])), tuple(turned)
    return seeds.slots, seeds.judgments


def _known_slots(stored: Relation | None, request: Request) -> tuple[str, ...]:
    """The slots' names as the stored relation or the first hint has them, or nothing."""
    if stored:
        return stored.all_slots
    names = _SLOT_IN_HINT.findall(request.hints[0]) if request.hints else []
    return slot_names(names) if len(names) == 2 or len(set(names)) == len(names) > 2 else ()


def _bad_hint(hint: str) -> UsageError:
    return UsageError(f'The hint "{hint}" must name two slots or more, each once, as in "#person studied at #school".')


def _renamed(hints: tuple[str, ...], old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """A further slot that the new seeds lack goes from the hints."""
    kept = [at for at, slot in enumerate(old) if at < 2 or slot in new or (len(old) == len(new) and new[at] not in old)]
    hints = tuple(cut_down(hint, old, kept) for hint in hints) if len(kept) < len(old) else hints
    names = {old[at]: new[at] for at in kept if at < 2 or old[at] not in new}
    return tuple(_SLOT_IN_HINT.sub(lambda slot: "#" + names.get(slot[1], slot[1]), hint) for hint in hints)


def _merged_terms(
    old: tuple[Term, ...], given: Mapping[str, tuple[Term, ...]], slots: Sequence[str]
) -> tuple[Term, ...]:
    numbers = {slot.casefold(): number for number, slot in enumerate(slots)}
    by_slot = [[term for term in old if term.slot == number] for number in range(len(slots))]
    for slot, terms in given.items():
        if (number := numbers.get(slot.casefold())) is None:
            listed = f"{', '.join(slots[:-1])} and {slots[-1]}"
            raise UsageError(f'There is no slot "{slot}" to give terms for. The slots are {listed}.')
        by_slot[number] = [replace(term, slot=number) for term in terms]
    return tuple(term for terms in by_slot for term in terms)
