"""Rows as CSV, JSON Lines and Parquet. In none of them does a user's text become a formula."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from importlib import import_module
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Rows = Sequence[Sequence[Any]]

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-(?:\d[\d,]*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=lambda cell: as_text(cell)).encode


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
    if isinstance(cell, date):
        return cell.isoformat()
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
    arrow, parquet = import_module("arro3.core"), import_module("arro3.io")
    arrays = [_arrow_array(arrow, _of_one_type([row[place] for row in rows])) for place in range(len(columns))]
    with path.open("wb") as file:
        parquet.write_parquet(arrow.Table.from_arrays(arrays, names=list(columns)), file, compression="snappy")


def _arrow_array(arrow: Any, cells: list[Any]) -> Any:
    kinds, types = arrow.DataType, set(map(type, cells))
    if types & {date, datetime}:
        zoned = any(getattr(cell, "tzinfo", None) for cell in cells)
        kind = kinds.date32() if date in types else kinds.timestamp("us", tz="+00:00" if zoned else None)
        return arrow.Array([cell and cell.isoformat() for cell in cells], kinds.string()).cast(kind)
    plain = {bool: kinds.bool(), float: kinds.float64(), int: kinds.int64()}
    return arrow.Array(cells, next((kind for each, kind in plain.items() if each in types), kinds.string()))


def _of_one_type(cells: list[Any]) -> list[Any]:
    types = {type(cell) for cell in cells if cell is not None}
    if types <= {int, float}:
        # Arrow refuses an integer that it cannot hold exactly.
        if all(abs(cell) < 2**53 for cell in cells if isinstance(cell, int)):
            return cells
    elif types in ({bool}, {str}, {date}, {datetime}):
        return cells
    return [None if cell is None else as_text(cell) for cell in cells]
