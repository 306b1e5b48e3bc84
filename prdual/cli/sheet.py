"""Rows as an xlsx sheet that is ready to send on. A user's text never becomes a formula in it."""

import io
import math
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from prdual.cli.formats import Rows, as_text
from prdual.cli.terminal import counted, notice
from prdual.errors import PrdualError

MOST_ROWS, LONGEST_CELL = 1_048_576, 32_767
"""What a sheet and a cell can hold."""
FIRST_YEAR = 1900
"""A sheet has no earlier dates."""
WIDEST = 80
"""In characters. Longer text wraps."""
MEASURED_ROWS = 1000
FILTER_BUTTON = 3

_STYLES: Mapping[str, Mapping[str, Any]] = {
    "header": {"bold": True, "bottom": 1, "bg_color": "#EEEEEE"},
    "text": {"text_wrap": True},
    "plain": {},
    "score": {"num_format": "0.000"},
    "whole amount": {"num_format": "#,##0"},
    "amount": {"num_format": "#,##0.00####"},
    "date": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm"},
}


def write_xlsx(path: Path, columns: Sequence[str], rows: Rows) -> None:
    if len(rows) >= MOST_ROWS:
        raise PrdualError(f"{len(rows):,} rows do not fit in a sheet. Write CSV or Parquet, or give --limit.")
    content = io.BytesIO()
    with import_module("xlsxwriter").Workbook(content, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        styles = {name: book.add_format({"valign": "top", **style}) for name, style in _STYLES.items()}
        for place, column in enumerate(columns):
            _write_text(sheet, 0, place, column, styles["header"])
            for number, row in enumerate(rows, 1):
                _write_cell(sheet, number, place, row[place], column, styles)
            longest = max((_width(row[place], column) for row in rows[:MEASURED_ROWS]), default=0)
            sheet.set_column(place, place, min(max(longest, cell_len(column) + FILTER_BUTTON) + 2, WIDEST))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
    path.write_bytes(content.getvalue())
    if long := sum(isinstance(cell, str) and len(cell) > LONGEST_CELL for row in rows for cell in row):
        notice(
            f"{path.name}: cut {counted(long, 'cell')} to the {LONGEST_CELL:,} characters that xlsx allows. "
            "CSV has no limit."
        )


def _write_cell(sheet: Any, row: int, place: int, cell: Any, column: str, styles: Mapping[str, Any]) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, place, cell, styles["plain"])
    elif _is_number(cell):
        sheet.write_number(row, place, cell, styles[_number_style(cell, column)])
    elif isinstance(cell, date) and cell.year >= FIRST_YEAR:
        sheet.write_datetime(row, place, cell, styles["time" if isinstance(cell, datetime) else "date"])
    elif text := as_text(cell)[:LONGEST_CELL]:
        _write_text(sheet, row, place, text, styles["text"])


def _write_text(sheet: Any, row: int, place: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as markup, but escapes the parts of a rich one.
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, place, text, style)


def _is_number(cell: Any) -> bool:
    """A sheet keeps fifteen digits, which would spoil a longer id."""
    return abs(cell) < 10**15 if isinstance(cell, int) else isinstance(cell, float) and math.isfinite(cell)


def _number_style(cell: float, column: str) -> str:
    if column.endswith("_number"):
        return "whole amount" if isinstance(cell, int) else "amount"
    return "score" if column == "score" else "plain"


def _width(cell: Any, column: str) -> int:
    if _is_number(cell) and (style := _number_style(cell, column)) != "plain":
        return len(f"{cell:,}" if style == "whole amount" else f"{cell:,.4f}")
    return cell_len(as_text(cell)[:WIDEST])
