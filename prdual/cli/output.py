"""The options that every listing command takes, and where its rows go."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from prdual.cli import formats, sheet, table
from prdual.cli.terminal import printable
from prdual.errors import UsageError
from prdual.outputs import File, destination, replacing


class Format(StrEnum):
    table = "table"
    csv = "csv"
    tsv = "tsv"
    jsonl = "jsonl"
    parquet = "parquet"
    xlsx = "xlsx"


_PANEL = "Output"
FormatOption = Annotated[
    Format | None,
    typer.Option(
        "--format",
        case_sensitive=False,
        help="Default: what the name of --out says; else a table on a terminal and CSV in a pipe.",
        rich_help_panel=_PANEL,
    ),
]
LimitOption = Annotated[
    int | None, typer.Option("--limit", metavar="N", min=0, help="Only the first N rows.", rich_help_panel=_PANEL)
]
OutOption = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write to this file.", rich_help_panel=_PANEL)
]

_BINARY = {Format.parquet: formats.write_parquet, Format.xlsx: sheet.write_xlsx}
_EXTENSIONS = {f".{format}": format for format in Format} | {".ndjson": Format.jsonl}
_MISLEADING = {".json", ".xls", ".ods", ".html", ".gz", ".zip"}
"""A file with such a name and CSV inside would fail in the program that opens it."""


class Output:
    """Make it before the work starts: it refuses a wrong call at once."""

    def __init__(
        self,
        format: Format | None = None,
        limit: int | None = None,
        out: Path | None = None,
        inputs: Iterable[File | None] = (),
    ) -> None:
        self.out = None if out is None or str(out) == "-" else destination(out, inputs)
        self.on_terminal = self.out is None and sys.stdout.isatty()
        self.format = Format(format) if format else self._implied_format()
        self.limit = limit
        if self.out is None and self.format in _BINARY:
            raise UsageError(f"--format {self.format} writes a file. Name it with --out.")

    def _implied_format(self) -> Format:
        if self.out is None:
            return Format.table if self.on_terminal else Format.csv
        extension = self.out.suffix.lower()
        if extension in _MISLEADING:
            raise UsageError(
                f"prdual does not write {extension} files. End the name in .csv, .tsv, .jsonl, .parquet or .xlsx, "
                "or give --format."
            )
        return _EXTENSIONS.get(extension, Format.csv)

    def write(self, columns: Sequence[str], rows: Iterable[Sequence[Any]], brief: Sequence[str] = ()) -> None:
        """Writes the rows. A table, which is for reading, has only the `brief` columns if those are given."""
        rows = islice(rows, self.limit and min(self.limit, sys.maxsize))
        if self.out and self.format in _BINARY:
            with replacing(self.out) as draft:
                _BINARY[self.format](draft, columns, list(rows))
            return
        with self._stream() as stream:
            stream.writelines(self._lines(columns, rows, brief))

    def _lines(self, columns: Sequence[str], rows: Iterable[Sequence[Any]], brief: Sequence[str]) -> Iterator[str]:
        if self.format == Format.table:
            places = [columns.index(column) for column in brief] or range(len(columns))
            shown = [[row[place] for place in places] for row in rows]
            return table.lines(brief or columns, shown, self.on_terminal)
        if self.format == Format.jsonl:
            lines = formats.json_lines(columns, rows)
        else:
            lines = formats.csv_lines(columns, rows, "\t" if self.format == Format.tsv else ",")
        return map(printable, lines) if self.on_terminal else lines

    @contextmanager
    def _stream(self) -> Iterator[TextIO]:
        if self.out is None:
            yield sys.stdout
            return
        with (
            replacing(self.out) as draft,
            draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        ):
            yield file
