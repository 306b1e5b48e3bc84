"""Parquet: one document a row."""

from collections.abc import Iterator
from typing import Any

from arro3.core import Array, DataType, RecordBatch
from arro3.io import read_parquet

from prdual.files.records import read_records
from prdual.files.source import Items, Source

BATCH_ROWS = 500
"""Rows turned into Python objects at a time: memory against calls."""


def read(source: Source) -> Items:
    with source.seekable() as stream:
        rows = (row for batch in read_parquet(stream, batch_size=BATCH_ROWS) for row in _rows(batch))
        yield from read_records(source, ((f"row {number}", row) for number, row in enumerate(rows, 1)))


def _rows(batch: RecordBatch) -> Iterator[dict[str, Any]]:
    names = batch.column_names
    return (dict(zip(names, cells, strict=True)) for cells in zip(*map(_cells, batch.columns), strict=True))


def _cells(column: Array) -> list[Any]:
    try:
        return list(column.to_pylist())
    except (ValueError, OverflowError):  # Python has no date past the year 9999, which databases use for "never".
        if len(column) > 1:
            return [cell for at in range(len(column)) for cell in _cells(column.slice(at, 1))]
        return list(column.cast(DataType.string()).to_pylist()) if DataType.is_temporal(column.type) else [None]
