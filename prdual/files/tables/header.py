"""Tells a header from a first pair, and finds the two columns that hold the pairs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prdual.files.records import field_key
from prdual.files.rows import Row
from prdual.files.tables.table import Table, column_named, filled
from prdual.model.relations import Pair

OUTPUT_COLUMNS: tuple[str, ...] = (
    "score",
    "accepted",
    "precision",
    "recall",
    "origin",
    "support",
    "pattern",
    "sentence",
    "document",
)
OUTPUT_COLUMNS += ("title", "url", "page", "aliases", "evidence", "verdict")

ROWS_ABOVE_HEADER = 5

_GENERIC = re.compile(r"x|y|subject|object|head|tail|source|target|key|value|name|(?:entity|slot|arg|col|column|e)\d?")
_ASIDE = re.compile(r"|#|id|no\.?|nr\.?|index|row|unnamed:\d+|notes?|comments?|remarks?|sources?|.*alias(?:es)?")


@dataclass(frozen=True, slots=True)
class Layout:
    columns: tuple[int, int]
    header: Row | None
    body: Sequence[Row]
    doubtful: bool = False
    """Whether the header might be a pair."""


def layout_of(table: Table, slots: Pair | None = None) -> Layout:
    """The columns named after `slots`, in whatever order, or else the two that can hold the pairs."""
    for at, row in enumerate(table.rows[:ROWS_ABOVE_HEADER] if slots else ()):
        x, y = (column_named(row, slot) for slot in slots or ())
        if x is not None and y is not None and x != y:
            return Layout((x, y), row, table.rows[at + 1 :])
    rows = _below_caption(table.rows)
    first, body = rows[0], rows[1:]
    columns = _pair_columns(table, first, body)
    names = table.pair(first, columns)
    if slots and any(column_named(first, slot) is not None for slot in slots):
        return Layout(_by_one_name(table, first, columns, slots), first, body)
    below = [
        [row.cells[column] for row in body if row.cells[column] and row.cells != first.cells] for column in columns
    ]
    beside = [cell for column, cell in enumerate(first.cells) if column not in columns]
    if any(cell and not cell.isdigit() for cell in beside) or _are_labels(names, below, Path(table.name).stem):
        return Layout(columns, first, body)
    if not body or any(_shape(name) == "number" for name in names):
        return Layout(columns, None, rows)
    return Layout(columns, first, body, doubtful=True)


def _by_one_name(table: Table, header: Row, columns: tuple[int, int], slots: Pair) -> tuple[int, int]:
    """The order of the columns when the header names just one of the slots."""
    x, y = (column_named(header, slot) for slot in slots)
    if any(field_key(header.cells[column]) in OUTPUT_COLUMNS for column in columns if column not in (x, y)):
        raise table.error(f'it has no column "{slots[0 if x is None else 1]}". Add it.', header)
    return (columns[1], columns[0]) if x == columns[1] or y == columns[0] else columns


def _below_caption(rows: Sequence[Row]) -> Sequence[Row]:
    """A caption such as `Exported, 3 May` fills two cells too. An empty row and then a plain header give it away."""
    for at in range(1, min(ROWS_ABOVE_HEADER, len(rows) - 1)):
        stands_apart = rows[at].number > rows[at - 1].number + 1 and filled(rows[at]) > 1
        if stands_apart and (at == 1 or any(re.search(r":|\d", cell) for row in rows[:at] for cell in row.cells)):
            columns = [column for column, cell in enumerate(rows[at].cells) if cell]
            below = [[row.cells[column] for row in rows[at + 1 :]] for column in columns]
            if _are_labels([rows[at].cells[column] for column in columns], below, ""):
                return rows[at:]
    return rows


def _pair_columns(table: Table, first: Row, body: Sequence[Row]) -> tuple[int, int]:
    for row in body:
        if any(row.cells[max(column for column, cell in enumerate(first.cells) if cell) + 1 :]):
            raise table.error("it has more cells than the first row. Put quotes around a name with a comma.", row)
    columns = [column for column in range(len(first.cells)) if any(row.cells[column] for row in (first, *body))]
    for is_aside in (
        lambda column: _is_counter([row.cells[column] for row in body]),
        lambda column: (
            field_key(first.cells[column]) in ("verdict", "label") or _ASIDE.fullmatch(field_key(first.cells[column]))
        ),
        lambda column: field_key(first.cells[column]) in OUTPUT_COLUMNS,
        lambda column: not any(row.cells[column] for row in body),
    ):
        for column in reversed(columns):
            if len(columns) > 2 and is_aside(column):
                columns.remove(column)
    if len(columns) > 2 and column_named(first, "score") is None:
        listed = ", ".join(f'"{first.cells[column][:40]}"' for column in columns[:8])
        raise table.error(f"it has {len(columns)} columns ({listed}). Keep only the two that hold the pairs.", first)
    return columns[0], columns[1]


def _is_counter(cells: Sequence[str]) -> bool:
    return bool(cells) and any(list(cells) == [str(at + start) for at in range(len(cells))] for start in (0, 1, 2))


def _shape(cell: str) -> str:
    if re.match(r"[-+$€£]?\d", cell):
        return "number"
    return "lower" if cell.islower() else "name"


def _are_labels(names: Sequence[str], below: Sequence[Sequence[str]], stem: str) -> bool:
    keys = [field_key(name) for name in names]
    if any(_shape(name) == "number" for name in names):
        return False
    if all(map(_GENERIC.fullmatch, keys)) or len(set(keys)) == 1:
        return True
    if not all(below):
        return all(name.islower() for name in names) and field_key(stem).removesuffix("s") in keys
    shapes = [{_shape(cell) for cell in cells} for cells in below]
    if all(name.islower() for name in names) and any("lower" not in each for each in shapes):
        return True
    return any(
        each == {"number"} and len(cells) > 1 or "_" in name and not any("_" in cell for cell in cells)
        for name, each, cells in zip(names, shapes, below, strict=True)
    ) or any(f"{key}s" == field_key(stem) for key in keys)
