"""Finds dates, years, amounts and codes, and tells the kind of a value that a user wrote."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import get_args

from prdual.nlp.dates import LANGUAGES, date_key, find_dates
from prdual.nlp.mention import AMOUNT_KINDS, AmountKind, Dimension, Kind, Mention
from prdual.nlp.parse import Parse
from prdual.nlp.quantities import Amount, find_amounts, read_amount, with_english_marks

MOST_SEEDS = 0.85
"""A slot has the narrowest kind that takes this share of its seeds, so one slip in ten does not widen it."""

_YEAR = re.compile(r"(?<![\w.,$£€#])(?:1\d|20)\d\d(?![\w%]|[.,]\d)")
_EARLY_YEAR = re.compile(r"(?<![\w.,$£€#])[1-9]\d\d(?![\w%]|[.,]\d)")
_CODE = re.compile(
    r"(?<![\w-])(?=[\w./-]{0,60}\d)(?=[\w./-]{0,60}[A-Za-z]|\d+[-./]\d+[-./]\d)\w{1,40}(?:[-./]\w{1,40}){0,8}"
)
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|s)\b")
_DURATION = re.compile(r"year|month|week|day")
_AMOUNTS = ("CARDINAL", "QUANTITY", "MONEY")
_DIGIT = re.compile(r"\d")

_Reading = tuple[int, int, Kind, str]
"""The start, end, kind and name of a value."""


def kind_of_value(text: str) -> Kind | None:
    """The kind of a seed's value, if its spelling settles it. "5m" and "20 pounds" are just a `number`."""
    if date_key(text):
        return "date"
    if _YEAR.fullmatch(text.strip()):
        return "year"
    for language in LANGUAGES if _DIGIT.match(text) else LANGUAGES[:2]:
        if amount := read_amount(text, language):
            counted = read_amount(text, language, ["count"])
            return amount.kind if counted and counted.kind == amount.kind else "number"
    return "code" if _CODE.fullmatch(text.strip()) else None


def value_kind(names: Sequence[str]) -> Kind | None:
    """The kind of a slot with these seeds, or None if most are no values."""
    votes = Counter(map(kind_of_value, names))
    if votes.pop(None, 0) * 2 > len(names):
        return None
    amounts = [kind for kind in votes.elements() if kind in AMOUNT_KINDS]
    # Some counts look like years.
    if votes["year"] < 2 * len(amounts) and votes["year"] + len(amounts) > votes["code"]:
        clear = [kind for kind in amounts if kind and kind != "number"]
        takes = Counter(wider for kind in clear for wider in wider_kinds(kind))
        fitting = (kind for kind in get_args(AmountKind) if takes[kind] and takes[kind] >= MOST_SEEDS * len(clear))
        return next(fitting, "number")
    return max(filter(None, votes), key=lambda kind: (votes[kind], kind), default=None)


def wider_kinds(kind: Kind) -> tuple[Kind, ...]:
    """The kinds of slot that take an amount of this kind, the narrowest first."""
    return (kind, "measure", "number") if kind in get_args(Dimension) else (kind, "number")


def _mention(parse: Parse, start: int, end: int, kind: Kind, name: str) -> Mention:
    first, last = max(bisect_right(parse.starts, start) - 1, 0), bisect_left(parse.starts, end)
    return Mention(first, last, kind, name, kind.upper(), span=(start, end))


def find_values(parse: Parse, kinds: frozenset[Kind]) -> Iterator[Mention]:
    """Dates and years always, since patterns speak of them; other values if a slot holds them.

    A date counts as its year unless a slot holds dates. Each span counts from the start of the sentence.
    """
    if _DIGIT.search(parse.text) or kinds & AMOUNT_KINDS:
        covered: set[int] = set()
        for start, end, kind, name in _readings(parse, kinds):
            if covered.isdisjoint(range(start, end)):
                covered.update(range(start, end))
                yield _mention(parse, start, end, kind, name)


def _readings(parse: Parse, kinds: frozenset[Kind]) -> Iterator[_Reading]:
    """What may be a value. Of two that overlap, the better comes first."""
    text = parse.text
    for start, end, key in find_dates(text):
        yield (start, end, "date", text[start:end]) if "date" in kinds else (start, end, "year", key.split("-")[0])
    amounts = find_amounts(text, parse.language, kinds) if kinds & AMOUNT_KINDS else []
    yield from (_as_reading(parse, a, kinds) for a in amounts if a.unit and not _is_year_and_word(parse, a))
    if "code" in kinds:
        yield from ((*code.span(), "code", code[0]) for code in _CODE.finditer(text) if not _ORDINAL.match(code[0]))
    counting = not kinds.isdisjoint(wider_kinds("count"))
    for year in _YEAR.finditer(text):
        if not _counts(parse, year.end()) and (
            not counting or "year" in kinds or _is_dated(parse, year.start(), kinds)
        ):
            yield *year.span(), "year", year[0]
    if counting:
        yield from (_as_reading(parse, amount, kinds) for amount in amounts if not amount.unit)
    else:
        yield from ((*year.span(), "year", year[0]) for year in _early_years(parse))


def _as_reading(parse: Parse, amount: Amount, kinds: Collection[Kind]) -> _Reading:
    kind = next((kind for kind in wider_kinds(amount.kind) if kind in kinds), amount.kind)
    return amount.start, amount.end, kind, with_english_marks(parse.text[amount.start : amount.end], parse.language)


def _is_year_and_word(parse: Parse, amount: Amount) -> bool:
    """As in "who in 1990 won" and "1990 marks the end", where a verb is spelled like a currency."""
    last = bisect_left(parse.starts, amount.end) - 1
    return parse.parts[last] == "VERB" and bool(_YEAR.match(parse.text, amount.start))


def _is_dated(parse: Parse, start: int, kinds: Collection[Kind]) -> bool:
    """Whether digits that could be a count are a date to the pipeline. A slot for any number takes them even so."""
    word = bisect_right(parse.starts, start) - 1
    return "count" in kinds and any(first <= word < last and label == "DATE" for first, last, label in parse.entities)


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
