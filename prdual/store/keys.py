"""The keys that nodes are indexed by, and the batches that they are written in."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

LONGEST_KEY = 200
"""Longer keys are hashed. An index entry holds about 8 KB, and short keys are easier to read in Browser."""

BATCH = 20_000
"""Nodes or edges in one transaction: more saves round trips and costs the server's heap."""


def index_key(key: str) -> str:
    return key if len(key) <= LONGEST_KEY else blake2b(key.encode(), digest_size=16).hexdigest()


def tuple_key(x_key: str, y_key: str) -> str:
    return index_key(f"{x_key}\t{y_key}")


def bin_key(graph: str) -> str:
    """Where a graph's tuples and patterns wait, once nothing states them, for the next ranking to withdraw them."""
    return f"{graph.removesuffix('/bin')}/bin"


def batches(
    items: Iterable[T], weight: Callable[[T], int] = lambda item: 1, size: int | None = None
) -> Iterator[list[T]]:
    """Each batch ends with the item that brings its weight to `size`, or else to `BATCH`."""
    batch: list[T] = []
    load = 0
    for item in items:
        batch.append(item)
        load += weight(item)
        if load >= (size or BATCH):
            yield batch
            batch, load = [], 0
    if batch:
        yield batch
