"""Verdicts: the two slots and a `verdict` column, alone or added to a sheet of facts. And corrections."""

from collections.abc import Iterator
from pathlib import Path

from prdual.files.rows import Row
from prdual.files.tables.header import Layout, layout_of
from prdual.files.tables.table import Table, column_named, load_wide
from prdual.model.listings import corrected_columns
from prdual.model.relations import Correction, Judgment, Pair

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


def read_verdicts(path: str | Path, slots: Pair) -> tuple[Judgment, ...]:
    """The rows that have a verdict. A pair that has both is an error."""
    table = load_wide(path)
    layout, column = _layout(table, slots)
    judgments: dict[Pair, Judgment] = {}
    for row in _plain_rows(table, layout, column, slots):
        if (verdict := verdict_in(table, row, column)) is not None:
            pair = table.pair(row, layout.columns)
            earlier = judgments.setdefault(pair, Judgment(*pair, verdict, "judged", table.place(row)))
            if earlier.verdict != verdict:
                raise table.error(f"the same pair has the opposite verdict in {earlier.place}. Delete one.", row)
    return tuple(judgments.values())


def read_skipped(path: str | Path, slots: Pair) -> tuple[Pair, ...]:
    """The pairs that have a word such as `skip`. An empty cell says nothing: the user may not have come that far."""
    table = load_wide(path)
    layout, column = _layout(table, slots)
    x, y = layout.columns
    marked = (row for row in _plain_rows(table, layout, column, slots) if row.cells[column])
    rows = (row.cells for row in marked if verdict_in(table, row, column) is None)
    return tuple(dict.fromkeys((cells[x], cells[y]) for cells in rows if cells[x] and cells[y]))


def read_corrections(path: str | Path, slots: Pair) -> tuple[Correction, ...]:
    """The rows that have a corrected cell, or `swap`, `merge` or `split` for their verdict."""
    table = load_wide(path)
    layout, column = _layout(table, slots)
    return tuple(item for row in layout.body for item in _corrections(table, layout, column, slots, row))


def _plain_rows(table: Table, layout: Layout, column: int, slots: Pair) -> Iterator[Row]:
    return (row for row in layout.body if not _corrections(table, layout, column, slots, row))


def _corrections(table: Table, layout: Layout, column: int, slots: Pair, row: Row) -> list[Correction]:
    word, names = row.cells[column].casefold(), corrected_columns(slots)
    places = [column_named(layout.header, name) if layout.header else None for name in names]
    typed = ["" if place is None else row.cells[place] for place in places]
    changes = [
        (row.cells[at], new) for at, new in zip(layout.columns, typed, strict=True) if new and new != row.cells[at]
    ]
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
    old = table.pair(row, layout.columns)
    kept = old[::-1] if word == "swap" else old
    return [Correction("row", old, tuple(new or cell for new, cell in zip(typed, kept, strict=True)))]


def verdict_in(table: Table, row: Row, column: int) -> bool | None:
    word = row.cells[column].casefold().rstrip(".!")
    if word not in _VERDICTS:
        raise table.error(f'"{row.cells[column]}" is no verdict. Write yes or no, or leave it empty.', row)
    return _VERDICTS[word]


def _layout(table: Table, slots: Pair) -> tuple[Layout, int]:
    first = table.rows[0]
    if len(first.cells) == 3 and first.cells[2] and first.cells[2].casefold() in (*_VERDICTS, "swap"):
        return Layout((0, 1), None, table.rows), 2
    layout = layout_of(table, slots)
    column = column_named(layout.header, "verdict") if layout.header else None
    if column is None or column in layout.columns:
        raise table.error(f'it needs the columns "{slots[0]}", "{slots[1]}" and "verdict", with yes or no in the last.')
    return layout, column
