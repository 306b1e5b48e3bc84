"""Rows as CSV, JSON Lines, Parquet and xlsx. In none of them does a user's text become a formula."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from prdual.cli.terminal import counted, notice
from prdual.errors import PrdualError

Rows = Sequence[Sequence[Any]]

XLSX_ROWS, XLSX_CELL = 1_048_576, 32_767
"""What a sheet and a cell can hold."""

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-(?:\d[\d,]*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=str).encode


def as_json(value: Any) -> str:
    try:
        text = _encode(value)
    except ValueError:
        # JSON has no NaN or infinity.
        text = _encode(json.loads(json.dumps(value, default=str), parse_constant=lambda name: None))
    # Many readers end a line at these.
    return text.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool | list | tuple | dict):
        return as_json(cell)
    return "" if cell is None else str(cell)


def defused(cell: Any) -> str:
    """A cell that a spreadsheet shows as it is: an apostrophe goes before what would run."""
    if not isinstance(cell, str):
        return as_text(cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell


def csv_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]], separator: str) -> Iterator[str]:
    # Left with its own line ending, the writer quotes both of those characters inside a cell.
    writer = csv.writer(SimpleNamespace(write=lambda line: line[:-2] + "\n"), delimiter=separator)
    return (writer.writerow(map(defused, row)) for row in chain([columns], rows))


def json_lines(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    return (as_json(dict(zip(columns, row, strict=True))) + "\n" for row in rows)


def write_parquet(path: Path, columns: Sequence[str], rows: Rows) -> None:
    arrow, parquet = import_module("pyarrow"), import_module("pyarrow.parquet")
    arrays = [arrow.array(_of_one_type([row[place] for row in rows])) for place in range(len(columns))]
    with path.open("wb") as file:
        parquet.write_table(arrow.Table.from_arrays(arrays, names=list(columns)), file)


def _of_one_type(cells: list[Any]) -> list[Any]:
    types = {type(cell) for cell in cells if cell is not None}
    if types <= {int, float} or types in ({bool}, {str}):
        return cells
    return [None if cell is None else as_text(cell) for cell in cells]


def write_xlsx(path: Path, columns: Sequence[str], rows: Rows) -> None:
    if len(rows) >= XLSX_ROWS:
        raise PrdualError(f"{len(rows):,} rows do not fit in a sheet. Write CSV or Parquet, or give --limit.")
    content = io.BytesIO()
    with import_module("xlsxwriter").Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([columns, *rows]):
            for place, cell in enumerate(row):
                _write_cell(sheet, number, place, cell)
        _lay_out(sheet, book.add_format({"bold": True}), columns, rows)
    path.write_bytes(content.getvalue())
    if long := sum(isinstance(cell, str) and len(cell) > XLSX_CELL for row in rows for cell in row):
        notice(
            f"{path.name}: cut {counted(long, 'cell')} to the {XLSX_CELL:,} characters that xlsx allows. "
            "CSV has no limit."
        )


def _write_cell(sheet: Any, row: int, column: int, cell: Any) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif isinstance(cell, int | float) and math.isfinite(cell):
        sheet.write_number(row, column, cell)
    elif text := as_text(cell)[:XLSX_CELL]:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy such a string into the file as markup, but escapes the parts of a rich one.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)


def _lay_out(sheet: Any, bold: Any, columns: Sequence[str], rows: Rows) -> None:
    sheet.set_row(0, None, bold)
    sheet.freeze_panes(1, 0)
    for place in range(len(columns)):
        longest = max(len(as_text(row[place])) for row in [columns, *rows[:200]])
        sheet.set_column(place, place, min(longest + 2, 60))
