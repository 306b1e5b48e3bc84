"""True pairs, to measure a ranking against."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from prdual.files.tables.header import layout_of
from prdual.files.tables.table import column_named, load_wide, spellings
from prdual.files.tables.verdicts import verdict_in


@dataclass(frozen=True, slots=True)
class GoldPair:
    """Each side has its usual name first, then its aliases."""

    x: tuple[str, ...]
    y: tuple[str, ...]
    place: str = field(default="", compare=False)
    further: tuple[tuple[str, ...], ...] = ()
    """For each further slot. A cell with no spelling is unknown."""


def read_gold(path: str | Path, slots: Sequence[str]) -> tuple[GoldPair, ...]:
    """Aliases follow a name after `|`, or stand in a column such as `capital_aliases`."""
    table = load_wide(path)
    layout = layout_of(table, slots)
    header, rows = layout.header, list(layout.body)
    if header and layout.doubtful:
        rows.insert(0, header)
        header = None
    if header and (verdicts := column_named(header, "verdict")) is not None:
        rows = [row for row in rows if verdict_in(table, row, verdicts)]
    aliases = [
        column_named(
            header, *(f"{name} {word}" for name in (header.cells[column], side) for word in ("aliases", "alias"))
        )
        if header
        else None
        for column, side in zip(layout.columns, "xy", strict=True)
    ]
    pairs = []
    for row in rows:
        x, y = (
            spellings(name, "" if column is None else row.cells[column]) or (name,)
            for name, column in zip(table.pair(row, layout.columns), aliases, strict=True)
        )
        pairs.append(GoldPair(x, y, table.place(row), tuple(map(spellings, layout.cells(table, row)[2:]))))
    if not pairs:
        raise table.error("it has no true pairs. Add them, one a row.")
    return tuple(dict.fromkeys(pairs))
