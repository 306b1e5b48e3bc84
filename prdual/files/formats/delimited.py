"""CSV and TSV: one document a row."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from prdual.errors import InputError
from prdual.files.decoding import OTHER_ENCODING, encoding_of
from prdual.files.prose import tidy
from prdual.files.records import Record, has_text, no_text, read_records
from prdual.files.rows import SEPARATORS, Row, delimited_rows
from prdual.files.source import Fields, Items, Source, printable

ROWS_ABOVE_HEADER = 10
"""Room for a title and notes. More would let a cell that says "text" pass for a header."""

_FENCE = re.compile(r"```\w*")
"""What stands around a table that was copied from Markdown."""


def read(source: Source) -> Items:
    head = source.head()
    encoding = encoding_of(head)
    lines = io.TextIOWrapper(source.stream, encoding, errors="surrogateescape", newline="")
    sample = head.decode(encoding, "ignore")
    # Under a header of one word, semicolons are part of the text.
    separators = "," if has_text([sample.partition("\n")[0]], source.fields) else SEPARATORS
    return read_records(source, table_records(delimited_rows(lines, sample, separators), source.fields))


def table_records(rows: Iterable[Row], fields: Fields, sheet: str = "") -> Iterator[Record]:
    rows = (row for row in rows if len(row.cells) > 1 or not _FENCE.fullmatch(row.cells[0]))
    top: list[Row] = []
    for row in islice(rows, ROWS_ABOVE_HEADER):
        if has_text(row.cells, fields):
            header = _distinct(row.cells)
            yield from ((f"{sheet}row {row.number}", _record(header, row.cells)) for row in rows)
            return
        top.append(row)
    if top and (fields.text or any(len(row.cells) > 1 for row in top)):
        raise no_text(max(top, key=lambda row: len(row.cells)).cells, fields)
    yield from ((f"{sheet}row {row.number}", _record(["text"], row.cells)) for row in chain(top, rows))


def _distinct(header: list[str]) -> list[str]:
    names = [name.strip() for name in header]
    while not names[-1]:
        names.pop()
    return [name if name and name not in names[:at] else f"{name}_{at + 1}" for at, name in enumerate(names)]


def _record(header: list[str], cells: list[str]) -> object:
    if any(map(str.strip, cells[len(header) :])):
        return InputError("it has more cells than the header. Put quotation marks around text that holds the separator")
    if any(printable(cell) != cell for cell in cells):
        return InputError(OTHER_ENCODING)
    return dict(zip(header, chain(map(tidy, cells), [""] * len(header)), strict=False))
