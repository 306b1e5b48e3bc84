"""Seeds: two columns, under a header that names the slots."""

from dataclasses import dataclass
from pathlib import Path

from prdual.files.records import field_key
from prdual.files.tables.header import OUTPUT_COLUMNS, layout_of
from prdual.files.tables.table import column_named, load_wide
from prdual.files.tables.verdicts import verdict_in
from prdual.model.relations import Judgment, Pair

UNNAMED_SLOTS = ("x", "y")


@dataclass(frozen=True, slots=True)
class Seeds:
    slots: Pair
    judgments: tuple[Judgment, ...]
    doubtful: Judgment | None = None
    """The row that was taken for the header, when it looks just like the pairs below it."""

    def without_header(self) -> "Seeds":
        """The same file, with the doubtful row as its first pair."""
        return Seeds(UNNAMED_SLOTS, (self.doubtful, *self.judgments)) if self.doubtful else self


def read_seeds(path: str | Path) -> Seeds:
    """Each pair once. In a table with a `verdict` column, a "no" makes its pair a counter-example."""
    table = load_wide(path)
    layout = layout_of(table)
    header, columns = layout.header, layout.columns
    verdicts = column_named(header, "verdict") if header else None
    judgments = [
        Judgment(
            *table.pair(row, columns),
            verdict=verdicts is None or verdicts in columns or verdict_in(table, row, verdicts) is not False,
            place=table.place(row),
        )
        for row in layout.body
        if not header or row.cells != header.cells
    ]
    if not judgments:
        raise table.error("it has a header and no pairs. Add about ten, one a row.")
    if not header:
        return Seeds(UNNAMED_SLOTS, tuple(dict.fromkeys(judgments)))
    names = table.pair(header, columns)
    doubtful = Judgment(*names, place=table.place(header)) if layout.doubtful else None
    return Seeds(slot_names(names), tuple(dict.fromkeys(judgments)), doubtful)


def slot_names(names: Pair) -> Pair:
    """Gives a suffix to a name that repeats, or that equals a column of the output."""
    x, y = names
    if field_key(x) == field_key(y):
        return f"{x}_1", f"{y}_2"
    x, y = (f"{name}_{at}" if field_key(name) in OUTPUT_COLUMNS else name for at, name in enumerate(names, 1))
    return x, y
