"""Parquet: one document a row."""

from pyarrow.parquet import ParquetFile

from prdual.files.records import read_records
from prdual.files.source import Items, Source

BATCH_ROWS = 500
"""Rows turned into Python objects at a time: memory against calls."""


def read(source: Source) -> Items:
    with source.seekable() as stream, ParquetFile(stream, pre_buffer=False) as file:
        rows = (row for batch in file.iter_batches(BATCH_ROWS, use_threads=False) for row in batch.to_pylist())
        yield from read_records(source, ((f"row {number}", row) for number, row in enumerate(rows, 1)))
