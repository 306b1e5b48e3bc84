"""Loads a table and clears away what surrounds it: titles, notes, empty rows and columns, row numbers."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from prdual.errors import InputError
from prdual.files.decoding import decode
from prdual.files.limits import LONGEST_DOCUMENT, too_large
from prdual.files.prose import tidy
from prdual.files.records import field_key
from prdual.files.rows import OLD_OFFICE, SEPARATORS, Row, delimited_rows, sheet_rows

_GUARD = re.compile(r"^'(?='*[=+\-@])")
"""The apostrophe that keeps a spreadsheet from running an exported cell as a formula."""


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of one width, with no white space around their cells."""

    name: str
    rows: Sequence[Row]

    def place(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"

    def error(self, message: str, row: Row | None = None) -> InputError:
        return InputError(f"{self.place(row) if row else self.name}: {message}")

    def pair(self, row: Row, columns: Sequence[int]) -> tuple[str, str]:
        x, y = (row.cells[column] for column in columns)
        if not x or not y:
            raise self.error(f'"{x or y}" has no partner. Give each row two names, or delete it.', row)
        return x, y


def load(path: str | Path, separators: str = SEPARATORS) -> list[Table]:
    """One table for each sheet."""
    try:
        with Path(path).open("rb") as file:
            sheets = _sheets(file.read(LONGEST_DOCUMENT + 1), separators)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the path.") from None
    except OSError as error:
        raise InputError(f"{path}: it cannot be opened: {error.strerror}. Name a CSV, TSV or xlsx file.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    if not (tables := [Table(str(path), rows) for sheet in sheets if (rows := _clean(sheet))]):
        raise InputError(f"{path}: the file is empty. Put the table in it and save it again.")
    return tables


def load_wide(path: str | Path) -> Table:
    """The first table that has two columns or more, from its first row that does."""
    tables = load(path)
    for table in tables:
        below_title = dropwhile(lambda row: filled(row) < 2 or is_comment(row), table.rows)
        rows = [row for row in below_title if filled(row) > 1 or not is_comment(row)]
        if rows:
            return Table(table.name, _clean(rows))
    raise tables[0].error("it has one column, and needs two. Put a comma, a semicolon or a tab between the names.")


def filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def column_named(header: Row, *names: str) -> int | None:
    keys = [field_key(cell) for cell in header.cells]
    return next((keys.index(key) for name in names if (key := field_key(name)) in keys), None)


def spellings(*cells: str) -> tuple[str, ...]:
    """The distinct names in cells such as `Beijing|Peking`."""
    return tuple(dict.fromkeys(filter(None, (name.strip() for cell in cells for name in cell.split("|")))))


def _sheets(data: bytes, separators: str) -> list[list[Row]]:
    if len(data) > LONGEST_DOCUMENT:
        raise InputError(too_large(LONGEST_DOCUMENT))
    if data.startswith((b"PK\x03\x04", OLD_OFFICE)):
        return sheet_rows(data)
    text = decode(data)
    return [list(delimited_rows(io.StringIO(text, newline=""), text, separators))]


def _clean(rows: Sequence[Row]) -> list[Row]:
    cleaned = [Row(number, [_GUARD.sub("", " ".join(tidy(cell).split())) for cell in cells]) for number, cells in rows]
    columns = sorted({at for row in cleaned for at, cell in enumerate(row.cells) if cell})
    return [
        Row(number, [cells[at] if at < len(cells) else "" for at in columns]) for number, cells in cleaned if any(cells)
    ]


def is_comment(row: Row) -> bool:
    return row.cells[0].startswith(("# ", "```"))
