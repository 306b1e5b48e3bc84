"""Makes documents of records: the objects of a JSON file, or the rows of a table."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from prdual.errors import InputError
from prdual.files.limits import DEEPEST_RECORD
from prdual.files.prose import unwrap
from prdual.files.source import Fields, Item, Items, Source, printable

_TEXT: tuple[str, ...] = (
    "text",
    "content",
    "contents",
    "body",
    "fulltext",
    "bodytext",
    "pagecontent",
    "article",
    "abstract",
)
_TEXT += ("document", "passage", "paragraph", "paragraphs", "sentence", "sentences")
_ID = ("id", "docid", "documentid", "pmid", "uid", "uuid")
_TITLE = ("title", "headline")
_URL = ("url", "link", "uri")

TOO_DEEP = f"it is nested past the limit of {DEEPEST_RECORD} levels"

Record = tuple[str, object]
"""A place in a file, and what is there: a mapping, bare text, or the InputError that says why neither."""


class _Attempt(NamedTuple):
    at: str
    item: Item | None
    reason: str


def read_records(source: Source, records: Iterable[Record]) -> Items:
    """A run of records that fail for one reason is named once. So is a `--text-field` that no record has."""
    unseen, empty, any_read = set(source.fields.text), True, False
    attempts = (_attempt(source, *record, unseen) for record in records)
    for reason, run in groupby(attempts, lambda attempt: attempt.reason):
        empty, any_read = False, any_read or not reason
        if reason:
            yield from _name_run(source, reason, run)
        else:
            yield from (attempt.item for attempt in run if attempt.item)
    if empty:
        raise InputError("it has no records")
    if unseen and any_read:
        yield source.unreadable(f'no record has the field "{min(unseen)}", so only the other text fields were read')


def has_text(names: Iterable[str], fields: Fields) -> bool:
    """Whether a record with these field names says where its text is."""
    return bool(_text_names(tuple(names), fields.text))


def no_text(names: Iterable[str], fields: Fields) -> InputError:
    wanted = " or ".join(f'"{name}"' for name in fields.text or ("text",))
    listed = ", ".join(printable(name[:40]) for name in list(names)[:12]) or "none"
    return InputError(f"it has no field {wanted}. Name the one with the text with --text-field; it has {listed}")


def _name_run(source: Source, reason: str, run: Iterator[_Attempt]) -> Items:
    first = last = next(run).at
    broken = None
    try:
        for attempt in run:
            last = attempt.at
    except Exception as error:  # The file ends badly, which is named after these records are.
        broken = error
    yield source.unreadable(reason, first if first == last else f"{first} to {last}")
    if broken:
        raise broken


def _attempt(source: Source, at: str, record: object, unseen: set[str]) -> _Attempt:
    try:
        return _Attempt(at, _document(source, at, record, unseen), "")
    except InputError as error:
        return _Attempt(at, None, str(error))


def _document(source: Source, at: str, record: object, unseen: set[str]) -> Item:
    if isinstance(record, InputError):
        raise record
    if isinstance(record, str):
        return source.document(unwrap(printable(record)), at=at)
    if not isinstance(record, Mapping):
        raise InputError('it is not a record such as {"text": "..."}')
    _check_depth(record)
    fields = source.fields
    record = {**record, **_nested(record, fields)} if fields.text or fields.id else record
    names = tuple(record)
    unseen -= {name for name in unseen if _find(names, (name,))}
    text_names = _text_names(names, fields.text)
    if not text_names:
        raise no_text(names, fields)
    id_name, title_name, url_name = (
        _find(names, (fields.id,) if fields.id else _ID),
        _find(names, _TITLE),
        _find(names, _URL),
    )
    id, title, url = (_label(record.get(name)) for name in (id_name, title_name, url_name))
    if fields.id and not id:
        raise InputError(f'it has nothing in "{fields.id}", which --id-field names')
    text = "\n".join(filter(None, (_text(name, record[name]) for name in text_names)))
    used = (*text_names, id_name, title_name, url_name)
    metadata = {printable(name): storable(value) for name, value in record.items() if name not in used}
    return source.document(text, id=id or None, title=title, url=url, metadata=metadata, at=at)


def _check_depth(record: Mapping[str, Any]) -> None:
    level: list[Any] = [record]
    for _ in range(DEEPEST_RECORD):
        parts = (part for each in level for part in (each.values() if isinstance(each, Mapping) else each))
        if not (level := [part for part in parts if isinstance(part, dict | list | tuple)]):
            return
    raise InputError(TOO_DEEP)


def _nested(record: Mapping[str, Any], fields: Fields) -> dict[str, object]:
    """The values that names such as `article.body` point to."""
    found = {}
    for path in (*fields.text, fields.id or ""):
        value: Any = record
        for step in path.split("."):
            value = value.get(step) if isinstance(value, Mapping) else None
        if value is not None:
            found[path] = value
    return found


@lru_cache(256)
def _text_names(names: tuple[str, ...], named: tuple[str, ...]) -> tuple[str, ...]:
    if named:
        return tuple(filter(None, (_find(names, (name,)) for name in named)))
    text = _find(names, _TEXT)
    # A paper's title states findings as its abstract does.
    return tuple(filter(None, (_find(names, _TITLE) if text and field_key(text) == "abstract" else None, text)))


@lru_cache(1024)
def _find(names: tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    keys = {field_key(name): name for name in reversed(names)}
    return next((found for name in wanted if (found := name if name in names else keys.get(field_key(name)))), None)


def field_key(name: str) -> str:
    """What `Birth year`, `birth_year` and `birthYear` have in common."""
    return re.sub(r"[\s_\-\ufeff]", "", name).casefold()


def _text(name: str, value: object) -> str:
    if isinstance(value, str):
        return unwrap(printable(value))
    if isinstance(value, list):
        return "\n".join(_text(name, part) for part in value)
    if storable(value) is None:
        return ""
    raise InputError(f'its field "{name}" does not hold text')


def _label(value: object) -> str:
    if isinstance(value, str):
        return printable(value).strip()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if (value := storable(value)) is None else str(value)


def storable(value: object) -> object:
    """The nearest value that strict JSON can hold."""
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {printable(str(name)): storable(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [storable(part) for part in value]
    return printable(str(value))
