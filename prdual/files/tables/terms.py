"""Known names for a slot: one a row, with any aliases after it."""

import re
from pathlib import Path

from prdual.files.records import field_key
from prdual.files.rows import Row
from prdual.files.tables.table import is_comment, load, spellings
from prdual.model.relations import Term

_NAME = re.compile(r"(?:preferred|canonical)?(?:name|term|label|entity)s?")
_ALIAS = re.compile(r".*(?:alias(?:es)?|synonyms?)\d*")
_ROWS_ABOVE_HEADER = 5


def read_terms(path: str | Path, slot: int, slot_name: str = "") -> tuple[Term, ...]:
    """Aliases stand in further columns or follow `|`. Under a header, only the columns named for aliases hold any."""
    # A plain list may hold names such as "1,2-dichloroethane".
    table = load(path, "\t" if Path(path).suffix.lower() in (".txt", "") else "\t;,")[0]
    rows, columns = table.rows, list(range(len(table.rows[0].cells)))
    for at, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        if named := _named_columns(row, slot_name):
            rows, columns = rows[at + 1 :], named
            break
    terms: dict[str, tuple[str, ...]] = {}
    for row in rows:
        if (names := spellings(*(row.cells[column] for column in columns))) and not is_comment(row):
            terms[names[0]] = spellings(*terms.get(names[0], ()), *names[1:])
    if not terms:
        raise table.error("it has a header and no names. Add them, one a row.")
    return tuple(Term(slot, name, aliases) for name, aliases in terms.items())


def _named_columns(row: Row, slot_name: str) -> list[int]:
    """The column of names and then those of aliases, if this row is a header."""
    keys, slot = [field_key(cell) for cell in row.cells], field_key(slot_name)
    names = [at for at, key in enumerate(keys) if key and (key in (slot, f"{slot}s") or _NAME.fullmatch(key))]
    aliases = [at for at, key in enumerate(keys) if _ALIAS.fullmatch(key)]
    if not names and not aliases:
        return []
    name = names[0] if names else 0
    return [name, *aliases, *(at for at, key in enumerate(keys) if not key and at > name)]
