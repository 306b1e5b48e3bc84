"""A relation's corrections, and the verdicts and terms that they amount to for a method."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace

from prdual.model.relations import CORRECTED, Correction, Judgment, Relation, Term
from prdual.nlp.folding import name_key
from prdual.store.database import Database


def load_corrections(database: Database, name: str) -> tuple[Correction, ...]:
    return tuple(item for row in database.read("read/corrections", name=name) for item in parsed(row["corrections"]))


def is_published(database: Database, name: str) -> bool:
    return any(row["published"] for row in database.read("read/corrections", name=name))


def parsed(stored: str | None) -> tuple[Correction, ...]:
    return tuple(Correction(kind, tuple(old), tuple(new)) for kind, old, new in json.loads(stored or "[]"))


def save_corrections(database: Database, name: str, corrections: Sequence[Correction]) -> None:
    database.write("learn/save_corrections", name=name, corrections=json.dumps(list(map(astuple, corrections))))


class Merges:
    """Gives each name as the user's merges have it."""

    def __init__(self, corrections: Iterable[Correction], symmetric: bool = False) -> None:
        self._into = {name_key(item.names[0]): item.names[1] for item in corrections if item.kind == "merge"}
        self._symmetric = symmetric

    def __call__(self, name: str) -> str:
        seen = set()
        while (key := name_key(name)) in self._into and key not in seen:
            seen.add(key)
            name = self._into[key]
        return name

    def keys(self, cells: Iterable[str]) -> tuple[str, ...]:
        """What all spellings of a row have in common."""
        keys = [name_key(self(cell)) for cell in cells]
        return (*sorted(keys[:2]), *keys[2:]) if self._symmetric else tuple(keys)


def with_verdicts(relation: Relation) -> Relation:
    """Adds a no for each row that was corrected, and a yes for what it became."""
    if not relation.corrections:
        return relation
    merges = Merges(relation.corrections, relation.symmetric)
    rows = [item for item in relation.corrections if item.kind == "row"]
    right = {merges.keys(item.new) for item in rows}

    def was_wrong(item: Correction) -> bool:
        """A row that only lacked a cell was not."""
        old, new = merges.keys(item.old), merges.keys(item.new)
        return old not in right and any(key not in ("", other) for key, other in zip(old, new, strict=True))

    judgments = [
        *relation.judgments,
        *(Judgment.of_row(item.new, True, "judged", CORRECTED) for item in rows),
        *(Judgment.of_row(item.old, False, "judged", CORRECTED) for item in rows if was_wrong(item)),
    ]

    def is_merged(judgment: Judgment) -> bool:
        return any(name_key(merges(cell)) != name_key(cell) for cell in judgment.cells)

    # A no for a clipped name must not fell the fact that it was merged into.
    direct = {merges.keys(judgment.cells) for judgment in judgments if not is_merged(judgment)}
    kept = (j for j in judgments if j.origin == "seed" or not (is_merged(j) and merges.keys(j.cells) in direct))
    return replace(relation, judgments=tuple(kept))


def for_reading(relation: Relation) -> Relation:
    """The relation as a method reads with it: merges are aliases of terms, and names that were split off are not."""
    if not relation.corrections:
        return relation
    merges = Merges(relation.corrections)
    apart = {name_key(item.names[1]) for item in relation.corrections if item.kind == "split"}
    aliases: dict[tuple[int, str], list[str]] = defaultdict(list)
    for term in relation.terms:
        aliases[term.slot, merges(term.name)] += [term.name, *(a for a in term.aliases if name_key(a) not in apart)]
    for item in relation.corrections:
        for slot, name in enumerate(item.old):
            if name and item.kind == "merge":
                aliases[slot, merges(name)].append(name)
    terms = (
        Term(slot, name, tuple(other for other in dict.fromkeys(others) if other != name))
        for (slot, name), others in aliases.items()
    )
    # The method may join those names again, and would then apply a verdict on one to the other.
    judgments = (j for j in relation.judgments if j.verdict or apart.isdisjoint(map(name_key, j.cells)))
    return replace(relation, terms=tuple(terms), judgments=tuple(judgments))
