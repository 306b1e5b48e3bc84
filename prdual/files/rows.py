"""The rows of a table, as spreadsheets save it in any locale."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from zipfile import BadZipFile

from prdual.errors import InputError
from prdual.files.limits import LONGEST_DOCUMENT, checked_zip

SEPARATORS = "\t;,|"
"""In a tie the earlier wins, since names hold commas more often than tabs or semicolons."""

SAMPLED_ROWS = 50

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""How .xls and .doc files start, and every Office file that has a password."""

_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_QUOTED_BREAK = re.compile(r'(?<![^\t\r\n])"(?:[^"\t\r\n]++|"")*+[\t\r\n](?:[^"]++|"")*+"(?![^\t\r\n])')
_DECLARED = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE | re.MULTILINE)


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]


def delimited_rows(lines: Iterable[str], sample: str, separators: str = SEPARATORS) -> Iterator[Row]:
    """The rows that are not empty. `sample` is the start of the text, from which the separator is told."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_DOCUMENT))
    declared = _DECLARED.match(sample)
    separator = declared.group(1) if declared else max(separators, key=lambda each: _regularity(sample, each))
    ended: list[bool] = []
    number = 0
    lines = _noting_end(lines, ended)
    rows = _tab_rows(lines) if separator == "\t" and not _needs_quotes(sample) else _reader(lines, separator)
    try:
        for number, cells in enumerate(rows, 1):
            if ended:
                raise InputError(f"row {number} opens a quotation mark that is never closed")
            if any(map(str.strip, cells)) and not (declared and number == 1):
                yield Row(number, cells)
    except csv.Error as error:
        raise InputError(f"row {number + 1} is malformed ({error})") from None


def sheet_rows(data: bytes) -> list[list[Row]]:
    """The rows of each visible sheet of a workbook that has any."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        if data.startswith(b"PK"):
            checked_zip(io.BytesIO(data))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False) for name in names
        ]
    except PasswordError:
        raise InputError("it is encrypted. Save a copy without a password") from None
    except (CalamineError, BadZipFile) as error:
        raise InputError(f"it is damaged or encrypted, or not a workbook ({error})") from None
    tables = [[Row(number, list(map(_shown, cells))) for number, cells in enumerate(sheet, 1)] for sheet in sheets]
    return [filled for rows in tables if (filled := [row for row in rows if any(map(str.strip, row.cells))])]


def _shown(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    return str(cell)


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _needs_quotes(sample: str) -> bool:
    """Whether tab-separated text quotes cells that hold a tab or a line end, as Excel does and most programs don't."""
    return bool(_QUOTED_BREAK.search(sample))


def _tab_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Here a quotation mark that does not enclose its whole cell is part of the text."""
    for line in lines:
        cells = line.rstrip("\r\n").split("\t")
        yield [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]


def _noting_end(lines: Iterable[str], ended: list[bool]) -> Iterator[str]:
    """The csv module reads past the last line for a row only when a quotation is open, and does not say so."""
    yield from lines
    ended.append(True)


def _regularity(sample: str, separator: str) -> int:
    """How many rows the separator cuts into the same number of cells."""
    rows = list(islice(_reader(io.StringIO(sample, newline=""), separator), SAMPLED_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0)
