"""Finds dates and gives each one key, however it is spelled."""

import re
from collections.abc import Iterator
from functools import cache

from babel import Locale

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl")
"""Those in which a value that the user wrote is understood."""

_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er|\.)?"


def _compiled(*forms: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![^\W_]){form}(?![^\W_])".replace(" ", r"\s"), re.IGNORECASE) for form in forms]


@cache
def _months() -> dict[str, int]:
    # The short forms of other languages, such as "ago" and "out", are English words.
    widths = [*((language, "wide") for language in LANGUAGES), ("en", "abbreviated"), ("de", "abbreviated")]
    return {
        name.lower().rstrip("."): number
        for language, width in widths
        for number, name in Locale(language).months["format"][width].items()
    }


@cache
def _worded() -> list[re.Pattern[str]]:
    month = rf"(?P<month>{'|'.join(sorted(_months(), key=len, reverse=True))})\.?"
    return _compiled(
        rf"{_DAY}(?: |-)(?:of |de )?{month},?(?: |-)(?:de )?(?P<year>\d{{3,4}})",
        rf"{month} (?:the )?{_DAY}(?:, ?| )(?P<year>\d{{3,4}})",
        rf"{month},? (?:of |de )?(?P<year>\d{{4}})",
    )


# 03/04/1990 is left out, since it names different days in different countries.
_NUMERIC = _compiled(
    r"(?P<year>\d{4})[-/](?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)(?:(?: |T)00:00(?::00)?)?",
    r"(?P<day>[0-3]?\d)\.(?P<month>[01]?\d)\.(?P<year>\d{4})",
    r"(?P<day>1[3-9]|2\d|3[01])[-/](?P<month>[01]?\d)[-/](?P<year>\d{4})",
    r"(?P<month>[01]?\d)/(?P<day>1[3-9]|2\d|3[01])/(?P<year>\d{4})",
    r"(?P<month>[01]?\d)/(?P<day>(?P=month))/(?P<year>\d{4})",
)
_YEAR = re.compile(r"(?<!\d)\d{3,4}(?!\d)")
_LETTERS = re.compile(r"[^\W\d]{3,}")
_SEPARATED = re.compile(r"\d[-/.]\d\d?[-/.]\d")
_BEFORE, _AFTER = 24, 16
"""How many characters of a date can stand before and after the start of its year."""


def _key(date: re.Match[str]) -> str:
    month = int(date["month"]) if date["month"].isdigit() else _months().get(date["month"].casefold(), 0)
    day = date.groupdict().get("day")
    if not 1 <= month <= 12 or (day and not 1 <= int(day) <= 31):
        return ""
    return f"{int(date['year'])}-{month:02}" + (f"-{int(day):02}" if day else "")


def date_key(text: str) -> str:
    """`1963-12-12` or `1963-12` for a text that is a date, else nothing. A bare year is its own key."""
    if _YEAR.search(text) and not text.isdigit():
        for form in (*_worded(), *_NUMERIC):
            if date := form.fullmatch(text.strip()):
                return _key(date)
    return ""


def find_dates(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and key of each date with a month and a year."""
    for year in _YEAR.finditer(text):
        start, end = max(year.start() - _BEFORE, 0), year.start() + _AFTER
        dates = (date for form in _likely_forms(text, start, year.start()) for date in form.finditer(text, start, end))
        if date := next((date for date in dates if date.start("year") == year.start() and _key(date)), None):
            yield date.start(), date.end(), _key(date)


def _likely_forms(text: str, start: int, year: int) -> list[re.Pattern[str]]:
    """Most years stand alone, and these two looks cost less than trying each form."""
    words = _LETTERS.findall(text, start, year)
    worded = _worded() if any(word.lower() in _months() for word in words[-2:]) else []
    return worded + _NUMERIC if _SEPARATED.search(text, max(year - 6, 0), year + 10) else worded
