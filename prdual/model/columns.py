"""The columns that a table of facts can have, each as a function of the fact."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from difflib import get_close_matches
from functools import partial
from operator import attrgetter
from typing import Any

from prdual.errors import UsageError
from prdual.model.results import Evidence, Fact, value_parts

Cell = Callable[[Fact], Any]

METADATA = "metadata."
"""Before a field's name, it says that the documents' field is meant."""

_OF_FACT = ("score", "accepted", "precision", "recall", "origin", "support", "pattern", "sentence")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class FactColumns:
    def __init__(self, slots: Sequence[str], kinds: Sequence[str]) -> None:
        self._slots: dict[str, Cell] = {slot: partial(_name, at) for at, slot in enumerate(slots)}
        self._years = [slot for slot, kind in zip(slots, kinds, strict=False) if kind == "year"]
        self._typed: dict[str, Cell] = {
            name: partial(_part, at, kind, part)
            for at, (slot, kind) in enumerate(zip(slots, kinds, strict=False))
            for part in value_parts(kind)
            if (name := f"{slot}_{part}") not in slots
        }
        own: dict[str, Cell] = {name: attrgetter(name) for name in _OF_FACT}
        self._title = "document_title" if "title" in slots else "title"
        about = {"document": "document", self._title: "title", "url": "url"}
        source: dict[str, Cell] = {column: partial(_of_source, name, "") for column, name in about.items()}
        self.usual = self._slots | own | source | self._typed
        """The typed columns come last, so that the others have the same place in every relation."""
        self.further: dict[str, Cell] = {
            "source": partial(_of_source, "source", ""),
            "page": partial(_of_source, "page", None),
            "aliases": lambda fact: dict(zip(slots, fact.aliases, strict=True)),
            "evidence": lambda fact: [_evidence_record(item, slots) for item in fact.evidence],
        }

    def chosen(self, names: Iterable[str], facts: Sequence[Fact]) -> dict[str, Cell]:
        """`all` stands for the usual columns. Case does not matter, unless two names differ in nothing else."""
        fields = sorted({field for fact in facts for item in fact.evidence for field in item.metadata})
        known = {field: partial(_metadata, field) for field in fields} | self.further | self.usual
        folded = {name.casefold(): name for name in known}
        cells: dict[str, Cell] = {}
        for name in filter(None, map(str.strip, names)):
            if found := (name if name in known else folded.get(name.casefold())):
                cells[found] = known[found]
            elif name == "all":
                cells |= self.usual
            elif name.startswith(METADATA) or not facts:
                cells[name] = partial(_metadata, name.removeprefix(METADATA))
            else:
                close = get_close_matches(name, known, n=1)
                remedy = f'Did you mean "{close[0]}"?' if close else f"There are: {', '.join(known)}."
                raise UsageError(f'These facts have no column "{name}", and their documents no such field. {remedy}')
        if not cells:
            raise UsageError(f"Name at least one column, such as {','.join(self._slots)},score.")
        return cells

    def for_sheet(self, facts: Sequence[Fact], accepted: bool) -> dict[str, Cell]:
        """The slots, the score, the sentence and what is known of its source."""
        cells = self._slots | {slot: partial(_year, self._slots[slot]) for slot in self._years} | self._typed
        cells |= {name: self.usual[name] for name in ("score", *["accepted"] * accepted, "sentence")}
        about = "source", "document", self._title, "page", "metadata.date", "url"
        for name, cell in self.chosen(about, facts).items():
            if any(map(cell, facts)):
                cells.setdefault(name.removeprefix(METADATA), cell)
        return cells


def _name(slot: int, fact: Fact) -> str:
    return fact.cells[slot]


def _part(slot: int, kind: str, part: str, fact: Fact) -> Any:
    value = fact.values[slot] if fact.values else None
    return value.parts(kind)[part] if value else None


def _year(cell: Cell, fact: Fact) -> Any:
    return int(text) if re.fullmatch(r"[0-9]{1,4}", text := cell(fact)) else text


def _of_source(name: str, missing: Any, fact: Fact) -> Any:
    return getattr(fact.evidence[0], name) if fact.evidence else missing


def _metadata(field: str, fact: Fact) -> Any:
    """From the document of the sentence that the row shows. JSON holds dates as ISO 8601 text."""
    cell = _of_source("metadata", {}, fact).get(field)
    if isinstance(cell, str) and _ISO_DATE.match(cell):
        with suppress(ValueError):
            return date.fromisoformat(cell) if _ISO_DATE.fullmatch(cell) else datetime.fromisoformat(cell)
    return cell


def _evidence_record(evidence: Evidence, slots: Sequence[str]) -> dict[str, Any]:
    offsets = dict(zip(("x_start", "x_end", "y_start", "y_end"), (*evidence.x, *evidence.y), strict=True))
    about = {name: getattr(evidence, name) for name in ("document", "source", "title", "url", "page", "metadata")}
    if evidence.further:
        about["cells"] = {
            slot: {"text": cell.text, "start": cell.span[0], "end": cell.span[1], "score": cell.score}
            for slot, cell in zip(slots[2:], evidence.further, strict=True)
            if cell.text
        }
    return {"sentence": evidence.sentence, "start": evidence.start, **offsets, "patterns": evidence.patterns, **about}
