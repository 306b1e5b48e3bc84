"""Lays what the user gave to `learn` over the stored relation. What they left out stays as it was."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from prdual.errors import InputError, UsageError
from prdual.files.tables import Seeds, read_seeds, read_terms, slot_names
from prdual.files.tables.seeds import UNNAMED_SLOTS
from prdual.model.relations import Judgment, Pair, Relation, Term
from prdual.patterns.hints import hint_keys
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


def pair_of(row: object, place: str) -> Pair:
    """Two names from the caller's own data, where a year may well be a number."""
    cells = list(row) if isinstance(row, Iterable) and not isinstance(row, str) else [row]
    names = ["" if cell is None or cell != cell else str(cell).strip() for cell in cells]
    if len(names) != 2 or not all(names):
        raise InputError(f'{place} is {row!r}, but a pair is two names, such as ("France", "Paris").')
    return names[0], names[1]


def _seeds(source: SeedSource, slots: Sequence[str] | None) -> Seeds:
    if isinstance(source, str | os.PathLike):
        seeds = read_seeds(Path(source))
    else:
        rows = source.items() if isinstance(source, Mapping) else source
        pairs = [pair_of(row, f"Seed {number}") for number, row in enumerate(rows, 1)]
        judgments = tuple(Judgment(x, y, place=f"seed {number}") for number, (x, y) in enumerate(pairs, 1))
        seeds = Seeds(UNNAMED_SLOTS, judgments, None)
    return replace(seeds, slots=slot_names(pair_of(slots, "`slots`"))) if slots else seeds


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
    old = stored or Relation(request.name, slots)
    verdicts = tuple(judgment for judgment in old.judgments if judgment.origin == "judged")
    relation = replace(
        old,
        slots=slots,
        judgments=pairs + verdicts,
        hints=_renamed(old.hints, old.slots, slots) if request.hints is None else request.hints,
        exclusions=_renamed(old.exclusions, old.slots, slots) if request.exclusions is None else request.exclusions,
        reader=_reader(stored, request.reader),
        terms=_merged_terms(old.terms, request.terms, slots),
        **request.settings,  # type: ignore[arg-type]
    )
    if not relation.hints and not any(judgment.verdict for judgment in relation.judgments):
        raise _no_seeds(request.name)
    _check_exclusions(relation)
    return replace(relation, budget=relation.budget or None)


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
) -> tuple[Pair, tuple[Judgment, ...]]:
    known = _known_slots(stored, request)
    if seeds is None:
        if not known:
            raise _bad_hint(request.hints[0]) if request.hints else _no_seeds(request.name)
        kept = stored.judgments if stored else ()
        return (known[0], known[1]), tuple(judgment for judgment in kept if judgment.origin == "seed")
    if known and seeds.slots == UNNAMED_SLOTS:
        return (known[0], known[1]), seeds.judgments
    # The stored verdicts and terms have the old order of columns, so the new seeds take it too.
    if stored and [slot.casefold() for slot in seeds.slots[::-1]] == [slot.casefold() for slot in stored.slots]:
        return stored.slots, tuple(replace(seed, x=seed.y, y=seed.x) for seed in seeds.judgments)
    return seeds.slots, seeds.judgments


def _known_slots(stored: Relation | None, request: Request) -> tuple[str, ...]:
    """The slots' names as the stored relation or the first hint has them, or nothing."""
    if stored:
        return stored.slots
    names = _SLOT_IN_HINT.findall(request.hints[0]) if request.hints else []
    return slot_names((names[0], names[1])) if len(names) == 2 else ()


def _bad_hint(hint: str) -> UsageError:
    return UsageError(f'The hint "{hint}" must name two slots, each once, as in "#person studied at #school".')


def _renamed(hints: tuple[str, ...], old: Pair, new: Pair) -> tuple[str, ...]:
    names = dict(zip(old, new, strict=True))
    return tuple(_SLOT_IN_HINT.sub(lambda slot: "#" + names.get(slot[1], slot[1]), hint) for hint in hints)


def _merged_terms(old: tuple[Term, ...], given: Mapping[str, tuple[Term, ...]], slots: Pair) -> tuple[Term, ...]:
    numbers = {slot.casefold(): number for number, slot in enumerate(slots)}
    by_slot = [[term for term in old if term.slot == number] for number in (0, 1)]
    for slot, terms in given.items():
        if (number := numbers.get(slot.casefold())) is None:
            raise UsageError(f'There is no slot "{slot}" to give terms for. The slots are {slots[0]} and {slots[1]}.')
        by_slot[number] = [replace(term, slot=number) for term in terms]
    return (*by_slot[0], *by_slot[1])
