"""A statement's further cells, as lists on its `STATED_IN` edge."""

from collections.abc import Sequence
from typing import Any

from prdual.model.results import Cell
from prdual.store.database import Database, Row

Further = list[list[Cell]]
"""For each slot after the first two."""


def cell_properties(further: Sequence[Sequence[Cell]]) -> Row:
    """Slots are numbered from 0, so the first here is 2."""
    rows = [(slot, cell.text, *cell.span, cell.score) for slot, cells in enumerate(further, 2) for cell in cells]
    names = "cell_slots", "cell_texts", "cell_starts", "cell_ends", "cell_scores"
    return dict(zip(names, map(list, zip(*rows, strict=True)), strict=False))


def stored_cells(lists: Sequence[Any], width: int) -> Further:
    """The reverse of `cell_properties`, for a relation with so many slots."""
    further: Further = [[] for _ in range(width - 2)]
    for slot, text, start, end, score in zip(*(own or () for own in lists), strict=True):
        further[slot - 2].append(Cell(text, (start, end), score))
    return further


def graph_cells(database: Database, graph: str, width: int) -> dict[str, list[Further]]:
    """By tuple key, the cells of each statement, whether or not the graph is published."""
    rows = database.read("learn/graph_cells", graph=graph)
    return {row["key"]: [stored_cells(lists, width) for lists in row["statements"]] for row in rows}
