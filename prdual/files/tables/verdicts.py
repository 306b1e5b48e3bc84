"""Verdicts: the slots and a `verdict` column, alone or added to a sheet of facts. And corrections."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from prdual.files.rows import Row
from prdual.files.tables.header import Layout, layout_of
from prdual.files.tables.table import Table, column_named, load_wide
from prdual.model.listings import corrected_columns
from prdual.model.relations import Cells, Correction, Judgment, overwritten, swapped

# With TRUE and FALSE as Excel writes them in the larger European locales.
_YES = "yes y true t 1 1.0 1,0 ok correct right ✓ ✔ ja j oui si sí sì sim wahr vrai verdadero vero waar verdadeiro"
_YES += " prawda sant истина да"
_NO = "no n false f 0 0.0 0,0 wrong incorrect ✗ ✘ nein non nee não falsch faux falso onwaar fałsz falskt ложь нет"
_SKIP = "skip ? - unsure maybe n/a"
_VERDICTS = {
    "": None,
    **dict.fromkeys(_SKIP.split()),
    **dict.fromkeys(_YES.split(), True),
    **dict.fromkeys(_NO.split(), False),
}
CORRECTION_WORDS = ("corrected", "swap", "merge", "split")


def read_verdicts(path: str | Path, slots: Sequence[str]) -> tuple[Judgment, ...]:
    """The rows that have a verdict. A pair that has both is an error."""
    table = load_wide(path)
    layout, column = _layout(table, slots)
    judgments: dict[Cells, Judgment] = {}
    for row in _plain_rows(table, layout, column, slots):
        if (verdict := verdict_in(table, row, column)) is not None:
            cells = layout.cells(table, row)
            earlier = judgments.setdefault(cells, Judgment.of_row(cells, verdict, "judged", table.place(row)))
            if earlier.verdict != verdict:
                raise table.error(f"the same pair has the opposite verdict in {earlier.place}. Delete one.", row)
    return tuple(judgments.values())


def read_skipped(path: str | Path, slots: Sequence[str]) -> tuple[Cells, ...]:
    """The pairs that have a word such as `skip`. An empty cell says nothing: the user may not have come that far."""
    table = load_wide(path)
    layout, column = _layout(table, slots)
    x, y = layout.columns
    marked = (row for row in _plain_rows(table, layout, column, slots) if row.cells[column])
    rows = (row for row in marked if verdict_in(table, row, column) is None and row.cells[x] and row.cells[y])
    return tuple(dict.fromkeys(layout.cells(table, row) for row in rows))


def read_corrections(path: str | Path, slots: Sequence[str]) -> tuple[Correction, ...]:
    """The rows that have a corrected cell, or `swap`, `merge` or `split` for their verdict."""
    table = load_wide(path)
    layout, column = _layout(table, slots)
    return tuple(item for row in layout.body for item in _corrections(table, layout, column, slots, row))


def _plain_rows(table: Table, layout: Layout, column: int, slots: Sequence[str]) -> Iterator[Row]:
    return (row for row in layout.body if not _corrections(table, layout, column, slots, row))


def _corrections(table: Table, layout: Layout, column: int, slots: Sequence[str], row: Row) -> list[Correction]:
    word, names = row.cells[column].casefold(), corrected_columns(slots)
    places = [column_named(layout.header, name) if layout.header else None for name in names]
    typed = ["" if place is None else row.cells[place] for place in places]
    now = ["" if at is None else row.cells[at] for at in (*layout.columns, *layout.further)]
    changes = [(old, new) for old, new in zip(now, typed, strict=True) if new and new != old]
    if not changes and word != "swap":
        if word in CORRECTION_WORDS:
            raise table.error(f'"{word}" needs the other name, in the column "{names[0]}" or "{names[1]}".', row)
        return []
    if word in ("merge", "split"):
        if not all(old for old, _ in changes):
            raise table.error(f'"{word}" needs the name as it is now, in the column of the same slot.', row)
        return [Correction.of_names("merge" if word == "merge" else "split", *change) for change in changes]
    if word not in CORRECTION_WORDS:
        verdict_in(table, row, column)
    old = layout.cells(table, row)
    return [Correction("row", old, overwritten(swapped(old) if word == "swap" else old, typed))]


def verdict_in(table: Table, row: Row, column: int) -> bool | None:
    word = row.cells[column].casefold().rstrip(".!")
    if word not in _VERDICTS:
        raise table.error(f'"{row.cells[column]}" is no verdict. Write yes or no, or leave it empty.', row)
    return _VERDICTS[word]


def _layout(table: Table, slots: Sequence[str]) -> tuple[Layout, int]:
    first = table.rows[0]
    last = len(first.cells) - 1
    if 2 <= last <= len(slots) and first.cells[last] and first.cells[last].casefold() in (*_VERDICTS, "swap"):
        further = tuple(at if at < last else None for at in range(2, len(slots)))
        return Layout((0, 1), None, table.rows, further=further), last
    layout = layout_of(table, slots)
    column = column_named(layout.header, "verdict") if layout.header else None
    if column is None or column in layout.columns:
        raise table.error(f'it needs the columns "{slots[0]}", "{slots[1]}" and "verdict", with yes or no in the last.')
    return layout, column
