"""Excel and OpenDocument workbooks: one document a row, from every sheet."""

from prdual.errors import InputError
from prdual.files.formats.delimited import ROWS_ABOVE_HEADER, table_records
from prdual.files.limits import LARGEST_WHOLE_FILE
from prdual.files.records import has_text, read_records
from prdual.files.rows import sheet_rows
from prdual.files.source import Items, Source

COVER_ROWS = 3
"""Beside a sheet of documents, a sheet of so few rows and no column of text is a cover note."""


def read(source: Source) -> Items:
    sheets = sheet_rows(source.whole(LARGEST_WHOLE_FILE))
    if not sheets:
        raise InputError("it is empty")
    headed = [any(has_text(row.cells, source.fields) for row in rows[:ROWS_ABOVE_HEADER]) for rows in sheets]
    for number, rows in enumerate(sheets, 1):
        if any(headed) and not headed[number - 1] and len(rows) <= COVER_ROWS:
            continue
        try:
            yield from read_records(source, table_records(rows, source.fields, f"sheet {number}, "))
        except InputError as error:
            yield source.unreadable(str(error), f"sheet {number}")
