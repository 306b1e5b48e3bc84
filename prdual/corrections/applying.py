"""Lays corrections over facts as they are listed, so that they show at once, whatever the method made of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from prdual.columns.rows import chance_of_cells
from prdual.model.relations import Correction, Relation, padded
from prdual.model.results import Cell, Evidence, Fact
from prdual.nlp.folding import name_key
from prdual.nlp.values import value_in
from prdual.store.corrections import Merges
from prdual.store.graphs import Graph, judged_keys
from prdual.store.relations import standing_rows
from prdual.store.results import SlotKinds, TupleRow

_Keys = tuple[str, ...]


class Corrector:
    """Splits come first, then merges, then the corrections of single rows, and verdicts last."""

    def __init__(self, relation: Relation, graph: Graph, slots: SlotKinds) -> None:
        self._slots, self._merges = slots, Merges(relation.corrections, relation.symmetric)
        self._splits = [item.names for item in relation.corrections if item.kind == "split"]
        rows = [item for item in relation.corrections if item.kind == "row"]
        self._by_names = {self._merges.keys(item.old): item for item in rows}
        self._by_tuple = {
            (key, *self._merges.keys(item.old)[2:]): item
            for item in rows
            for key in judged_keys(graph, item.old[0], item.old[1], relation.symmetric)
        }
        self.keys = {key for key, *_ in self._by_tuple}
        """Those of the tuples that the corrections speak of."""
        self._spellings = {self._merges.keys(item.new): tuple(map(self._merges, item.new)) for item in rows}
        self.names = {name_key(name) for item in relation.corrections for name in (*item.old, *item.new) if name}
        """The keys of all the names in the corrections."""
        ordered = sorted(standing_rows(relation), key=lambda item: (item.origin == "judged", not item.verdict))
        self._judgments = {self._merges.keys(judgment.cells): judgment for judgment in ordered}

    def touches(self, row: TupleRow | Fact) -> bool:
        """Whether a correction may change this tuple, or give it more evidence."""
        cells = row.cells if isinstance(row, Fact) else (row.x, row.y)
        return row.key in self.keys or not self.names.isdisjoint(map(name_key, cells))

    def __call__(self, facts: Iterable[Fact]) -> list[Fact]:
        """Give it all the facts that it touches, best first."""
        alike: dict[_Keys, list[Fact]] = defaultdict(list)
        for fact in facts:
            for part in self._split(fact):
                part = self._corrected(self._merged(part))
                alike[self._merges.keys(part.cells)].append(part)
        return [self._judged(keys, _united(group)) for keys, group in alike.items()]

    def _split(self, fact: Fact) -> list[Fact]:
        parts = [fact]
        for entity, other in self._splits:
            for slot in range(len(fact.cells)):
                parts = [piece for part in parts for piece in self._split_at(part, slot, entity, other)]
        return parts

    def _split_at(self, fact: Fact, slot: int, entity: str, other: str) -> Iterator[Fact]:
        if name_key(self._merges(fact.cells[slot])) != name_key(self._merges(entity)):
            yield fact
            return
        apart = tuple(item for item in fact.evidence if name_key(item.written(slot)) == name_key(other))
        if rest := tuple(item for item in fact.evidence if item not in apart):
            aliases = tuple(alias for alias in fact.aliases[slot] if name_key(alias) != name_key(other))
            yield replace(fact.with_cell(slot, fact.cells[slot], aliases), evidence=rest)
        if apart:
            yield replace(fact.with_cell(slot, other), evidence=apart, origin="extracted", key="")

    def _merged(self, fact: Fact) -> Fact:
        for slot, name in enumerate(fact.cells):
            if (into := self._merges(name)) != name:
                fact = fact.with_cell(slot, into, (name, *fact.aliases[slot]))
        return fact

    def _corrected(self, fact: Fact) -> Fact:
        keys = self._merges.keys(fact.cells)
        if correction := self._correction(fact.key, keys):
            fact = self._rewritten(fact, correction.new)
        elif (correction := self._correction(fact.key, padded(keys[:2], len(keys)))) and not any(correction.new[2:]):
            # A correction of the pair alone holds for each of its rows. It does not vouch for their other cells.
            if keys not in self._judgments or self._judgments[keys].verdict:
                fact = replace(fact, score=round(chance_of_cells(fact), 6), accepted=True, origin="extracted")
            fact = self._rewritten(fact, (*correction.new[:2], *fact.further))
        elif keys in self._spellings and tuple(map(name_key, fact.cells)) == tuple(
            map(name_key, self._spellings[keys])
        ):
            for slot, name in enumerate(self._spellings[keys]):
                if not (fact.values and fact.values[slot]):
                    fact = fact.with_cell(slot, name, fact.aliases[slot])
        return fact

    def _correction(self, tuple_key: str, keys: _Keys) -> Correction | None:
        # A method may take the old row for another spelling of the new one, which must then stay as it is.
        by_tuple = None if keys in self._spellings else self._by_tuple.get((tuple_key, *keys[2:]))
        return self._by_names.get(keys) or by_tuple

    def _rewritten(self, fact: Fact, cells: Sequence[str]) -> Fact:
        new = tuple(map(self._merges, cells))
        # A name that moved to the other slot takes its offsets along.
        if any(name_key(name) == name_key(cell) for name, cell in zip(new[:2], (fact.y, fact.x), strict=True)):
            evidence = tuple(replace(item, x=item.y, y=item.x) for item in fact.evidence)
            fact = replace(fact, x=fact.y, y=fact.x, x_aliases=fact.y_aliases, y_aliases=fact.x_aliases)
            fact = replace(fact, evidence=evidence, values=())
        for slot, name in enumerate(new):
            if name != fact.cells[slot]:
                evidence = tuple(_pointing_at(item, slot, name) for item in fact.evidence)
                fact = replace(fact.with_cell(slot, name), evidence=evidence)
        kinds, language = self._slots
        values = (value_in(name, (0, len(name)), kind, language) for name, kind in zip(new, kinds, strict=False))
        return replace(fact, values=tuple(values), key="")

    def _judged(self, keys: _Keys, fact: Fact) -> Fact:
        if judgment := self._judgments.get(keys):
            return replace(fact, score=float(judgment.verdict), accepted=judgment.verdict, origin=judgment.origin)
        return fact


def _pointing_at(evidence: Evidence, slot: int, name: str) -> Evidence:
    """Moves a slot's offsets to the nearest place where the sentence has the corrected name, if it has it."""
    places = re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", evidence.sentence, re.IGNORECASE)
    spans = [(evidence.start + place.start(), evidence.start + place.end()) for place in places]
    span = min(spans, key=lambda span: abs(span[0] - evidence.spans[slot][0]), default=evidence.spans[slot])
    if slot > 1:
        cell = Cell(name, span, 1.0) if name and spans else Cell()
        return replace(evidence, further=(*evidence.further[: slot - 2], cell, *evidence.further[slot - 1 :]))
    return replace(evidence, y=span) if slot else replace(evidence, x=span)


def _united(facts: Sequence[Fact]) -> Fact:
    """The first fact, with the evidence and aliases of all."""
    fact = facts[0]
    if len(facts) == 1:
        return fact
    for slot, name in enumerate(fact.cells):
        aliases = dict.fromkeys(alias for other in facts for alias in other.aliases[slot])
        fact = fact.with_cell(slot, name, tuple(aliases))
    evidence: dict[tuple[str, str, int], Evidence] = {}
    for item in (item for other in facts for item in other.evidence):
        evidence.setdefault((item.source, item.document, item.start), item)
    return replace(fact, evidence=tuple(evidence.values()))
