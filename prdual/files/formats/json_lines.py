"""JSON Lines: one record a line."""

import io
import json
from collections.abc import Iterator
from functools import partial

from prdual.errors import InputError
from prdual.files.limits import LONGEST_DOCUMENT, too_large
from prdual.files.records import TOO_DEEP, Record, read_records
from prdual.files.source import Items, Source, printable

NOT_UTF8 = "it is not UTF-8, as JSON must be. Save the file as UTF-8"

_DECODER = json.JSONDecoder(strict=False)


def read(source: Source) -> Items:
    return read_records(source, _records(source))


def _records(source: Source) -> Iterator[Record]:
    stream = io.TextIOWrapper(source.stream, json.detect_encoding(source.head()), errors="surrogateescape")
    next_line = partial(stream.readline, LONGEST_DOCUMENT)
    for number, line in enumerate(iter(next_line, ""), 1):
        if len(line) == LONGEST_DOCUMENT and not line.endswith("\n"):
            yield f"line {number}", InputError(too_large(LONGEST_DOCUMENT))
            while (rest := next_line()) and not rest.endswith("\n"):
                pass
        elif line := line.lstrip("\ufeff").strip():
            yield f"line {number}", _parse(line)


def _parse(line: str) -> object:
    if printable(line) != line:
        return InputError(NOT_UTF8)
    try:
        return _DECODER.decode(line)
    except json.JSONDecodeError as error:
        return InputError(f"it is not valid JSON ({error.msg.removesuffix(' at')}, column {error.colno})")
    except RecursionError:
        return InputError(TOO_DEEP)
    except ValueError:
        return InputError("it has a number too long to read")
