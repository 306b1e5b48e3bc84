"""Seeds: two to five columns, under a header that names the slots."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from prdual.files.records import field_key
from prdual.files.tables.header import OUTPUT_COLUMNS, layout_of
from prdual.files.tables.table import column_named, load_wide
from prdual.files.tables.verdicts import verdict_in
from prdual.model.relations import Judgment

UNNAMED_SLOTS = ("x", "y", "z", "v", "w")


@dataclass(frozen=True, slots=True)
class Seeds:
    slots: tuple[str, ...]
    judgments: tuple[Judgment, ...]
    doubtful: Judgment | None = None
    """The row that was taken for the header, when it looks just like the pairs below it."""

    @property
    def unnamed(self) -> bool:
        return self.slots == UNNAMED_SLOTS[: len(self.slots)]

    def without_header(self) -> "Seeds":
        """The same file, with the doubtful row as its first pair."""
        return Seeds(UNNAMED_SLOTS[: len(self.slots)], (self.doubtful, *self.judgments)) if self.doubtful else self


def read_seeds(path: str | Path) -> Seeds:
    """Each row once. In a table with a `verdict` column, a "no" makes its pair a counter-example."""
    table = load_wide(path)
    layout = layout_of(table)
    header, columns = layout.header, layout.columns
    verdicts = column_named(header, "verdict") if header else None
    judgments = [
        Judgment.of_row(
            layout.cells(table, row),
            verdict=verdicts is None or verdicts in columns or verdict_in(table, row, verdicts) is not False,
            place=table.place(row),
        )
        for row in layout.body
        if not header or row.cells != header.cells
    ]
    if not judgments:
        raise table.error("it has a header and no pairs. Add about ten, one a row.")
    if not header:
        return Seeds(UNNAMED_SLOTS[: len(judgments[0].cells)], tuple(dict.fromkeys(judgments)))
    names = layout.cells(table, header)
    doubtful = Judgment.of_row(names, place=table.place(header)) if layout.doubtful else None
    return Seeds(slot_names(names), tuple(dict.fromkeys(judgments)), doubtful)


def slot_names(names: Sequence[str]) -> tuple[str, ...]:
    """Gives a suffix to a name that repeats, or that equals a column of the output or a published edge's property.

    Among three slots or more, `title` keeps its name, and the document's gives way.
    """
    keys = [field_key(name) for name in names]
    taken = set(OUTPUT_COLUMNS) - ({"title"} if len(names) > 2 else set())
    return tuple(
        f"{name}_{at}" if key in taken or keys.count(key) > 1 or (at > 2 and key.startswith("prdual")) else name
        for at, (name, key) in enumerate(zip(names, keys, strict=True), 1)
    )
