"""JSON: a record, a list of records, or an object that holds them."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from prdual.errors import InputError
from prdual.files.formats import json_lines
from prdual.files.limits import LARGEST_WHOLE_FILE
from prdual.files.records import TOO_DEEP, Record, has_text, read_records
from prdual.files.source import Fields, Items, Source, printable
from prdual.files.streams import in_memory

_LINES = re.compile(rb"[^\[{]{0,9}\{.*[^\s,\[{:][ \t\r]*\n\s*\{")
"""A second object starts where no object or list is waiting for a value."""


def read(source: Source) -> Items:
    if _is_lines(source.head()):
        return json_lines.read(source)
    data = source.whole(LARGEST_WHOLE_FILE)
    try:
        value = json.loads(data, strict=False)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.lineno == 2:  # The first line was too long to be seen whole.
            return json_lines.read(replace(source, stream=in_memory(data)))
        reason = f"{error.msg.removesuffix(' at')}, line {error.lineno}, column {error.colno}"
        raise InputError(f"it is not valid JSON ({reason})") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except UnicodeError:
        raise InputError(json_lines.NOT_UTF8) from None
    return read_records(source, _records(value, source.fields))


def _is_lines(head: bytes) -> bool:
    """JSON Lines are often named .json, and on standard input have no name."""
    return bool(_LINES.match(head.replace(b"\0", b"")))


def _records(value: object, fields: Fields) -> Iterator[Record]:
    if isinstance(value, list):
        yield from ((f"record {number}", record) for number, record in enumerate(value, 1))
    elif not isinstance(value, dict) or _is_record(value, fields):
        yield "record 1", value
    elif lists := [part for part in value.values() if isinstance(part, list) and _holds_records(part, fields)]:
        yield from _records([record for part in lists for record in part], fields)
    elif _holds_records(list(value.values()), fields):
        for key, record in value.items():
            yield f'record "{printable(key)}"', {"id": key, **record} if isinstance(record, dict) else record
    elif len(value) == 1 and isinstance(only := next(iter(value.values())), list):
        yield from _records(only, fields)
    else:
        yield "record 1", value


def _is_record(value: object, fields: Fields) -> bool:
    if not isinstance(value, dict):
        return False
    # In {"content": [{...}, {...}]} the name of a text field stands for a list of records.
    names = [
        name for name, part in value.items() if not (isinstance(part, list) and part and isinstance(part[0], dict))
    ]
    return has_text(names, fields) or any(path.partition(".")[0] in names for path in fields.text)


def _holds_records(values: list[object], fields: Fields) -> bool:
    return any(_is_record(value, fields) for value in values)
