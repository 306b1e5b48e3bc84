"""Excel and OpenDocument workbooks: one document a row, from every sheet."""

from prdual.errors import InputError
from prdual.files.formats.delimited import table_records
from prdual.files.limits import LARGEST_WHOLE_FILE
from prdual.files.records import read_records
from prdual.files.rows import sheet_rows
from prdual.files.source import Items, Source


def read(source: Source) -> Items:
    sheets = sheet_rows(source.whole(LARGEST_WHOLE_FILE))
    if not sheets:
        raise InputError("it is empty")
    for number, rows in enumerate(sheets, 1):
        try:
            yield from read_records(source, table_records(rows, source.fields, f"sheet {number}, "))
        except InputError as error:
            yield source.unreadable(str(error), f"sheet {number}")
