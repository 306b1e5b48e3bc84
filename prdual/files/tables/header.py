"""Tells a header from a first pair, and finds the columns that hold the slots."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prdual.files.records import field_key
from prdual.files.rows import Row
from prdual.files.tables.table import Table, column_named, filled
from prdual.model.relations import MOST_SLOTS, Cells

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
    further: tuple[int | None, ...] = ()
    """The columns of the slots after the first two, with None for one that the table lacks."""

    def cells(self, table: Table, row: Row) -> Cells:
        return *table.pair(row, self.columns), *("" if at is None else row.cells[at] for at in self.further)


def layout_of(table: Table, slots: Sequence[str] = ()) -> Layout:
    """The columns named after `slots`, in whatever order, or else those that can hold the slots."""
    for at, row in enumerate(table.rows[:ROWS_ABOVE_HEADER] if slots else ()):
        x, y, *named = (column_named(row, slot) for slot in slots)
        if x is not None and y is not None and x != y:
            return Layout((x, y), row, table.rows[at + 1 :], further=tuple(named))
    rows = _below_caption(table.rows)
    first, body = rows[0], rows[1:]
    found = _slot_columns(table, first, body, len(slots) or MOST_SLOTS)
    columns = found[0], found[1]
    further = (*found[2:], *[None] * (len(slots) - len(found)))
    table.pair(first, columns)
    if any(column_named(first, slot) is not None for slot in slots):
        named = [column_named(first, slot) for slot in slots[2:]]
        if lacking := [slot for slot in slots[:2] if column_named(first, slot) is None and set(named) & set(columns)]:
            raise table.error(f'it has no column "{lacking[0]}". Add it.', first)
        return Layout(_by_one_name(table, first, columns, slots[:2]), first, body, further=tuple(named))
    cells = {at: [row.cells[at] for row in body if row.cells[at] and row.cells != first.cells] for at in found}
    telling = [at for at in found if at in columns or (cells[at] and first.cells[at])]
    names, below = [first.cells[at] for at in telling], [cells[at] for at in telling]
    beside = [cell for column, cell in enumerate(first.cells) if column not in found]
    if any(cell and not cell.isdigit() for cell in beside) or _are_labels(names, below, Path(table.name).stem):
        return Layout(columns, first, body, further=further)
    if not body or any(_shape(first.cells[at]) == "number" or not first.cells[at] for at in found):
        return Layout(columns, None, rows, further=further)
    return Layout(columns, first, body, doubtful=True, further=further)


def _by_one_name(table: Table, header: Row, columns: tuple[int, int], slots: Sequence[str]) -> tuple[int, int]:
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


def _slot_columns(table: Table, first: Row, body: Sequence[Row], most: int) -> list[int]:
    for row in body:
        if any(row.cells[max(column for column, cell in enumerate(first.cells) if cell) + 1 :]):
            raise table.error("it has more cells than the first row. Put quotes around a name with a comma.", row)
    columns = [column for column in range(len(first.cells)) if any(row.cells[column] for row in (first, *body))]
    keys = [field_key(cell) for cell in first.cells]
    # In a listing of facts, the slots come before the score.
    if "score" in keys and len(before := [column for column in columns if column < keys.index("score")]) > 1:
        columns = before
    # By itself, a title is more often a person's than a document's.
    outputs = set(keys).intersection(OUTPUT_COLUMNS)
    outputs -= {"title"} if most > 2 and outputs <= {"title", "verdict"} else set()
    for is_aside in (
        lambda column: _is_counter([row.cells[column] for row in body]),
        lambda column: keys[column] in ("verdict", "label") or _ASIDE.fullmatch(keys[column]),
        lambda column: keys[column] in outputs,
        lambda column: (column in columns[:2] or len(columns) > most) and not any(row.cells[column] for row in body),
    ):
        for column in reversed(columns):
            if len(columns) > 2 and is_aside(column):
                columns.remove(column)
    if len(columns) > most and "score" not in keys:
        listed = ", ".join(f'"{first.cells[column][:40]}"' for column in columns[:8])
        raise table.error(f"it has {len(columns)} columns ({listed}). Keep only the slots, at most {most}.", first)
    return columns[:most]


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
