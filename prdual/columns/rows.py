"""Turns a scored pair into rows: one for each set of further cells that its sentences give."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from math import prod

from prdual.columns.keys import cell_key, means
from prdual.model.relations import Judgment
from prdual.model.results import Cell, Evidence, Fact
from prdual.nlp.values import with_values

_Keys = tuple[str, ...]


def chance_of_cells(row: Fact, confirmed: Collection[int] = ()) -> float:
    """That a row's further cells are right if its pair is. Each counts as its best sentence has it."""
    due = [at for at, text in enumerate(row.further) if text and at not in confirmed]
    return prod((max(item.further[at].score for item in row.evidence) for at in due), start=1.0)


@dataclass(frozen=True, slots=True)
class RowMaker:
    kinds: Sequence[str]
    """Of all slots."""
    language: str
    cut: float
    judgments: Callable[[Fact], Sequence[Judgment]]
    """Those on any row of a pair."""

    def __call__(self, pairs: Iterable[Fact]) -> list[Fact]:
        """Best first."""
        rows = [with_values(row, self.kinds, self.language) for pair in pairs for row in self._rows(pair)]
        return sorted(rows, key=lambda row: (-row.score, not row.accepted))

    def _rows(self, pair: Fact) -> list[Fact]:
        rows = [self._row(pair, evidence) for evidence in self._grouped(pair.evidence)]
        # A doubtful cell must not cost the user a fact, so the pair is then listed without it.
        if pair.accepted and all(not row.accepted and row.origin == "extracted" for row in rows):
            empty = (Cell(),) * (len(self.kinds) - 2)
            bare = {(e.source, e.document, e.start, e.x, e.y): replace(e, further=empty) for e in pair.evidence}
            rows.append(self._row(pair, list(bare.values())))
        return rows

    def _grouped(self, evidence: Sequence[Evidence]) -> list[list[Evidence]]:
        """A sentence that gives fewer cells joins the row that it agrees with, if there is just one."""
        groups: dict[_Keys, list[Evidence]] = {}
        for item in evidence:
            keys = tuple(cell_key(c.text, k, self.language) for c, k in zip(item.further, self.kinds[2:], strict=True))
            groups.setdefault(keys, []).append(item)
        ordered = sorted(groups, key=lambda keys: keys.count(""))
        if all(len(set(column) - {""}) < 2 for column in zip(*groups, strict=True)):
            return [[item for keys in ordered for item in groups[keys]]] if groups else []
        rows: dict[_Keys, list[Evidence]] = {}
        for keys in ordered:
            fuller = [row for row in rows if all(own in ("", key) for own, key in zip(keys, row, strict=True))]
            if len(fuller) < 2:
                rows.setdefault(fuller[0] if fuller else keys, []).extend(groups[keys])
        return list(rows.values())

    def _row(self, pair: Fact, evidence: list[Evidence]) -> Fact:
        columns = [[item.further[at] for item in evidence] for at in range(len(self.kinds) - 2)]
        texts = tuple(next((cell.text for cell in cells if cell.text), "") for cells in columns)
        row = replace(pair, further=texts, evidence=tuple(evidence))
        said = [(own, self._agreeing(own, texts)) for own in self.judgments(pair)]
        filled = {at for at, text in enumerate(texts) if text}
        for own, agreeing in sorted(said, key=lambda entry: (entry[0].origin == "seed", not entry[0].verdict)):
            if own.verdict and filled <= agreeing:
                return replace(row, score=1.0, accepted=True, origin=own.origin)
            if not own.verdict and len(agreeing) == sum(map(bool, own.further)):
                return replace(row, score=0.0, accepted=False, origin=own.origin)
        if not filled or (pair.origin != "extracted" and not pair.accepted):
            return row
        confirmed = {at for own, agreeing in said if own.verdict for at in agreeing}
        score = round(pair.score * chance_of_cells(row, confirmed), 6)
        return replace(row, score=score, accepted=score >= self.cut, origin="extracted")

    def _agreeing(self, judgment: Judgment, texts: Sequence[str]) -> set[int]:
        cells = zip(judgment.further, texts, self.kinds[2:], strict=False)
        return {at for at, cell in enumerate(cells) if means(*cell, self.language)}
