"""Rows as a table for people. Rich's own tables take minutes over 50,000 rows, so this only borrows its measures."""

import os
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len, chop_cells

from prdual.cli.formats import as_text
from prdual.cli.terminal import printable

GAP = "  "
NARROWEST = 8
"""No column is squeezed below this: the terminal wraps the line instead."""
TALLEST = 6
"""The lines of one cell on a terminal, past which an ellipsis stands for the rest."""
WIDTH_IN_A_FILE = 200

BOLD, DIM, MARKED = "1", "2", "1;36"


def styled(text: str, style: str) -> str:
    """For a terminal. The text must be printable already."""
    return text if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else f"\x1b[{style}m{text}\x1b[0m"


def lines(columns: Sequence[str], rows: Sequence[Sequence[Any]], on_terminal: bool) -> Iterator[str]:
    header, *cells = [[_shown(cell) for cell in row] for row in [columns, *rows]]
    numeric = [_is_numeric([row[place] for row in rows]) for place in range(len(columns))]
    natural = [max(map(_width, column)) or 1 for column in zip(header, *cells, strict=True)]
    room = shutil.get_terminal_size().columns if on_terminal else WIDTH_IN_A_FILE
    widths = _fitted(natural, numeric, room - len(GAP) * (len(columns) - 1))
    tallest = TALLEST if on_terminal else None
    rule = GAP.join("─" * width for width in widths)
    for line in _row_lines(header, widths, numeric, tallest):
        yield (styled(line, BOLD) if on_terminal else line) + "\n"
    yield (styled(rule, DIM) if on_terminal else rule) + "\n"
    for row in cells:
        yield from (line + "\n" for line in _row_lines(row, widths, numeric, tallest))


def _shown(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}" if cell == 0 or abs(cell) >= 0.001 else f"{cell:.0e}"
    return printable(" ".join(as_text(cell).split()))


def _is_numeric(cells: list[Any]) -> bool:
    return {type(cell) for cell in cells if cell is not None} in ({int}, {float}, {int, float})


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _fitted(natural: list[int], numeric: list[bool], room: int) -> list[int]:
    """Narrows the widest columns of text until all fit."""
    for cap in range(room, NARROWEST - 1, -1):
        widths = [width if fixed else min(width, cap) for width, fixed in zip(natural, numeric, strict=True)]
        if sum(widths) <= room:
            return widths
    return [width if fixed else min(width, NARROWEST) for width, fixed in zip(natural, numeric, strict=True)]


def _wrapped(text: str, width: int, tallest: int | None) -> list[str]:
    if _width(text) <= width:
        return [text]
    parts = textwrap.wrap(text[: tallest * (width + 1) + 1] if tallest else text, width)
    if not text.isascii():
        parts = [piece for part in parts for piece in chop_cells(part, width)]
    if tallest and len(parts) > tallest:
        return [*parts[: tallest - 1], chop_cells(parts[tallest - 1], width - 1)[0] + "…"]
    return parts


def _row_lines(row: list[str], widths: list[int], numeric: list[bool], tallest: int | None) -> Iterator[str]:
    wrapped = [_wrapped(cell, width, tallest) for cell, width in zip(row, widths, strict=True)]
    for parts in zip_longest(*wrapped, fillvalue=""):
        yield GAP.join(map(_padded, parts, widths, numeric)).rstrip()


def _padded(text: str, width: int, right: bool) -> str:
    space = " " * (width - _width(text))
    return space + text if right else text + space
