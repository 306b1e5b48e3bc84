"""Finds dates, years, numbers and codes, and tells the kind of a value that a user wrote."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from prdual.nlp.dates import date_key, find_dates
from prdual.nlp.mention import Kind, Mention
from prdual.nlp.parse import Parse
from prdual.nlp.quantities import NUMBER

_YEAR = re.compile(r"(?<![\w.,$£€#])(?:1\d|20)\d\d(?![\w%]|[.,]\d)")
_EARLY_YEAR = re.compile(r"(?<![\w.,$£€#])[1-9]\d\d(?![\w%]|[.,]\d)")
_CODE = re.compile(
    r"(?<![\w-])(?=[\w./-]{0,60}\d)(?=[\w./-]{0,60}[A-Za-z]|\d+[-./]\d+[-./]\d)\w{1,40}(?:[-./]\w{1,40}){0,8}"
)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|s)\b")
_DURATION = re.compile(r"year|month|week|day")
_AMOUNTS = ("CARDINAL", "QUANTITY", "MONEY")
_DIGIT = re.compile(r"\d")


def kind_of_value(text: str) -> Kind | None:
    """The kind of a seed's value, if its spelling settles it."""
    if date_key(text):
        return "date"
    forms: dict[Kind, re.Pattern[str]] = {"year": _YEAR, "number": NUMBER, "code": _CODE}
    return next((kind for kind, form in forms.items() if form.fullmatch(text.strip())), None)


def _mention(parse: Parse, start: int, end: int, kind: Kind, name: str) -> Mention:
    first, last = max(bisect_right(parse.starts, start) - 1, 0), bisect_left(parse.starts, end)
    return Mention(first, last, kind, name, kind.upper(), span=(start, end))


def find_values(parse: Parse, kinds: frozenset[Kind]) -> Iterator[Mention]:
    """Dates and years always, since patterns speak of them; other values if a slot holds them.

    A date counts as its year unless a slot holds dates. Each span counts from the start of the sentence.
    """
    if _DIGIT.search(parse.text):
        covered: set[int] = set()
        for start, end, kind, name in _readings(parse, kinds):
            if start not in covered and end - 1 not in covered:
                covered.update(range(start, end))
                yield _mention(parse, start, end, kind, name)


def _readings(parse: Parse, kinds: frozenset[Kind]) -> Iterator[tuple[int, int, Kind, str]]:
    """The start, end, kind and name of what may be a value. Of two that overlap, the better comes first."""
    text = parse.text
    for start, end, key in find_dates(text):
        yield (start, end, "date", text[start:end]) if "date" in kinds else (start, end, "year", key.split("-")[0])
    if "code" in kinds:
        yield from ((*code.span(), "code", code[0]) for code in _CODE.finditer(text) if not _ORDINAL.match(code[0]))
    if "number" not in kinds or "year" in kinds:
        yield from ((*year.span(), "year", year[0]) for year in _YEAR.finditer(text) if not _counts(parse, year.end()))
    if "number" in kinds:
        yield from ((*number.span(), "number", number[0]) for number in NUMBER.finditer(text))
    else:
        yield from ((*year.span(), "year", year[0]) for year in _early_years(parse))


def _counts(parse: Parse, end: int) -> bool:
    """Whether the digits that end here count something, as in "1500 metres" but not in "the 1996 elections"."""
    noun = bisect_left(parse.starts, end)
    if not 0 < noun < len(parse.words) or parse.parts[noun] != "NOUN" or parse.heads[noun - 1] != noun:
        return False
    plural = parse.words[noun].endswith("s") or parse.words[noun] in ("people", "men", "feet", "m", "km")
    return plural and any(first < noun <= last and label in _AMOUNTS for first, last, label in parse.entities)


def _early_years(parse: Parse) -> Iterator[re.Match[str]]:
    """Three digits are a year only if the pipeline takes them for a date."""
    for first, last, label in parse.entities:
        if label == "DATE" and not _DURATION.search(parse.slice(first, last)):
            yield from _EARLY_YEAR.finditer(parse.text, *parse.characters(first, last))
