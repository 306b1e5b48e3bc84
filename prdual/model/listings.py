"""Results as sequences of records that also know their layout as a table."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from importlib import import_module
from typing import Any, Self, TypeVar, overload

from prdual.errors import PrdualError
from prdual.model.columns import Cell, FactColumns
from prdual.model.relations import NO_CELL, Correction, Judgment
from prdual.model.results import Fact, Pattern

T = TypeVar("T")

VERDICT_WORDS = {True: "yes", False: "no", None: ""}


class Listing(Sequence[T]):
    def __init__(self, items: Iterable[T], columns: Sequence[str]) -> None:
        self._items = tuple(items)
        self.columns = tuple(columns)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._items == tuple(other)

    def __repr__(self) -> str:
        rest = [f"... {len(self) - 10:,} more"] if len(self) > 10 else []
        return f"{type(self).__name__}([" + ",\n  ".join([*map(repr, self._items[:10]), *rest]) + "])"

    @abstractmethod
    def row(self, item: T) -> tuple[Any, ...]:
        """One item's cells, in the order of `columns`."""

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return map(self.row, self._items)

    def to_pandas(self) -> Any:
        """A pandas data frame with the same columns as the CSV."""
        try:
            pandas = import_module("pandas")
        except ImportError as error:
            raise PrdualError("Data frames need pandas. Install it with `pip install pandas`.") from error
        return pandas.DataFrame(list(self.rows()), columns=list(self.columns))


class Facts(Listing[Fact]):
    """Tuples of one ranking. `kinds` tells what each slot holds, where that is known."""

    def __init__(
        self, items: Iterable[Fact], slots: Sequence[str], cut: float, method: str, kinds: Sequence[str] = ()
    ) -> None:
        super().__init__(items, ())
        self.slots, self.cut, self.method = tuple(slots), cut, method
        self._available = FactColumns(self.slots, kinds)
        self._choose(self._available.usual)

    def _choose(self, cells: Mapping[str, Cell]) -> None:
        self.columns, self._cells = tuple(cells), tuple(cells.values())

    def row(self, item: Fact) -> tuple[Any, ...]:
        return tuple([cell(item) for cell in self._cells])

    def typed(self, items: Iterable[Fact], kinds: Sequence[str]) -> Self:
        """The same listing with facts that have their `values`, and with the typed columns of these kinds."""
        facts = copy(self)
        Facts.__init__(facts, items, self.slots, self.cut, self.method, kinds)
        return facts

    def select(self, columns: Iterable[str]) -> Self:
        """The same facts with these columns, in this order. They may be fields of the documents' metadata."""
        return self._with(self._available.chosen(columns, self._items))

    def for_sheet(self, accepted: bool = False) -> Self:
        """The same facts with the columns that a reader of a spreadsheet needs."""
        return self._with(self._available.for_sheet(self._items, accepted))

    def _with(self, cells: Mapping[str, Cell]) -> Self:
        facts = copy(self)
        facts._choose(cells)
        return facts

    def details(self, item: Fact) -> tuple[Any, Any]:
        """What a flat row has no room for: the aliases by slot, and all the evidence."""
        return self._available.further["aliases"](item), self._available.further["evidence"](item)


class Patterns(Listing[Pattern]):
    def __init__(self, items: Iterable[Pattern]) -> None:
        columns = "pattern", "score", "precision", "recall", "f", "support", "view", "verdict", "example"
        super().__init__(items, columns)

    def row(self, item: Pattern) -> tuple[Any, ...]:
        scores = item.score, item.precision, item.recall, round(item.f, 10)
        return item.name, *scores, item.support, item.view, VERDICT_WORDS[item.verdict], item.example


def corrected_columns(slots: Sequence[str]) -> tuple[str, ...]:
    """Where a sheet has a row's cells as they should be."""
    return tuple(f"{slot}_corrected" for slot in slots)


class Judgments(Listing[Judgment]):
    """Seeds and verdicts, laid out as `judge` takes them back. The table has the corrections below them."""

    def __init__(self, items: Iterable[Judgment], slots: Sequence[str], corrections: Sequence[Correction] = ()) -> None:
        self.slots, self.corrections = tuple(slots), tuple(corrections)
        self._corrected = corrected_columns(slots) if corrections else ()
        super().__init__(items, (*slots, "verdict", "origin", *self._corrected))

    def row(self, item: Judgment) -> tuple[Any, ...]:
        return *item.cells, VERDICT_WORDS[item.verdict], item.origin, *[""] * len(self._corrected)

    def rows(self) -> Iterator[tuple[Any, ...]]:
        yield from super().rows()
        for item in self.corrections:
            yield *item.old, "corrected" if item.kind == "row" else item.kind, "judged", *_typed(item)


def _typed(item: Correction) -> tuple[str, ...]:
    return tuple(new or NO_CELL * bool(old) for old, new in zip(item.old, item.new, strict=True))
