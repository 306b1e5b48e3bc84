"""Reads amounts: a number with its scale and its currency or unit, such as "3.4bn Danish kroner" or "20 mg"."""

import re
from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from typing import NamedTuple, TypeVar

from text_to_num import text2num

from prdual.nlp.mention import Kind
from prdual.nlp.units import POUNDS, Unit, Vocabulary, vocabulary

T = TypeVar("T")

LONGEST = 60
"""In characters. Anything longer is no amount."""

_DIGITS = r"\d{1,3}(?:[ '’\u00a0\u2009\u202f]\d{3}(?!\d))++(?:[.,]\d++)?|\d++(?:[.,]\d++)*+"
_NUMBER = re.compile(rf"(?<![\d.,])(?:{_DIGITS})|(?<=[^\W\d]\.)\d++(?:[.,]\d++)*+|(?<=[$£€])\.\d++")
_UPPER_END = re.compile(rf"[-–]({_DIGITS})")
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?")
_CONTINENTAL = re.compile(r"\d{1,3}(?:\.\d{3})+(?:,\d+)?|\d+,\d+")
_AMBIGUOUS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)")
_SWAPPED = str.maketrans(".,", ",.")
_PREFIX = re.compile(r"(?<![^\W\d])(?P<currency>[A-Z]{0,3}[^\w\s.,()\[\]-]|[A-Z]{2,3}|Rs)(?:(?<=Rs)\.)?\s?[-−]?$")
_MINUS = re.compile(r"(?<![^\s(])[-−]$")
_GAP = re.compile(r"\s{0,2}(?:de |d['’])?(?=[^\s-])|-")
_WORD_END = re.compile(r"[^\W_](?![^\W_])|[^\w\s]")
_WORD = re.compile(r"[^\W\d_]+")
_LETTER_SCALES = {"k": 3, "m": 6, "mm": 6, "b": 9}
"""Scales beside a currency. Elsewhere most are units."""
_SPELLED_OUT = ("da", "de", "en", "es", "fr", "it", "nl", "pt")
"""The languages whose number words text2num reads."""
_LONGEST_UNIT = 40
_LONGEST_GLUED = 2
"""A longer scale seldom follows its digits without a space."""
_MOST_NUMBER_WORDS = 8


class Amount(NamedTuple):
    start: int
    end: int
    kind: Kind
    digits: str
    """The number in full, with a point for its decimals. A range has both ends, as in `3..5`."""
    unit: str = ""

    @property
    def key(self) -> str:
        return f"{self.digits} {self.unit}".rstrip()

    @property
    def number(self) -> Decimal | None:
        """None for a range."""
        return None if ".." in self.digits else Decimal(self.digits)


def find_amounts(text: str, language: str = "en", wanted: Collection[Kind] = ()) -> list[Amount]:
    """In the order of the text. `wanted` settles what has two readings, such as "5m" and "20 pounds"."""
    words = vocabulary(language)
    found: list[Amount] = []
    for amount in sorted([*_in_digits(text, words, wanted), *_in_words(text, language, wanted)]):
        if not found or found[-1].end <= amount.start:
            found.append(amount)
    return found


def read_amount(text: str, language: str = "en", wanted: Collection[Kind] = ()) -> Amount | None:
    """The amount that is the whole of a text."""
    text = text.strip()
    return _whole(text, iter(find_amounts(text, language, wanted))) if len(text) <= LONGEST else None


def keyed_amount(text: str) -> Amount | None:
    """The reading that keys go by. It knows English and German words, and "1.000" has decimals."""
    text = text.strip()
    if len(text) > LONGEST or not _NUMBER.search(text, 0, 8):
        return None
    if text.isdecimal():
        return Amount(0, len(text), "count", text)
    return _whole(text, _in_digits(text, vocabulary("en", "de"), ()))


def with_english_marks(text: str, language: str) -> str:
    """A German "1.000" as "1,000". Keys know no language, so this is the spelling that they must be made from."""
    if not _AMBIGUOUS.search(text) or not vocabulary(language).decimal_comma:
        return text
    return _AMBIGUOUS.sub(lambda digits: digits[0].translate(_SWAPPED), text)


def number_spellings(amount: Amount) -> Iterator[str]:
    """How a text may write an amount's number, as far as a search for words can tell them apart."""
    if (number := amount.number) is None:
        return
    for digits in (amount.digits, f"{number:,f}"):
        yield from (digits, digits + amount.unit) if amount.kind != "money" else (digits,)
    for word, power in (*vocabulary("en", "de").scales.items(), *_LETTER_SCALES.items()):
        if not amount.unit and len(word) <= _LONGEST_GLUED:
            yield amount.digits + word
        if Decimal("0.1") <= abs(short := number.scaleb(-power).normalize()) < 10_000 and abs(number) >= 1000:
            for digits in (f"{short:,f}", *([f"{short:,.1f}"] if short == short.to_integral() else [])):
                yield from (f"{digits} {word}", digits + word)


def _whole(text: str, amounts: Iterator[Amount]) -> Amount | None:
    amount = next(amounts, None)
    return amount if amount and amount.start == 0 and text[amount.end :] in ("", ".") else None


def _in_digits(text: str, words: Vocabulary, wanted: Collection[Kind]) -> Iterator[Amount]:
    done = 0
    while number := _NUMBER.search(text, done):
        start, end = number.span()
        # In running English, "in 12 100-seat halls" is two numbers.
        if " " in number[0] and not words.decimal_comma and not number[0].endswith(" 000"):
            end = text.index(" ", start)
        done = end
        if not (digits := _plain(text[start:end], words.decimal_comma)):
            continue
        start, currency, minus = _opening(text, start, words)
        if not currency and start and (text[start - 1].isalnum() or text[start - 1] in "_."):
            continue
        amount = _amount(text, start, end, [minus + digits], currency, words, wanted)
        if (upper := _UPPER_END.match(text, end)) and (most := _plain(upper[1], words.decimal_comma)):
            span = _amount(text, start, upper.end(), [minus + digits, most], currency, words, wanted)
            if span and (span.unit or span.end > upper.end()) and Decimal(digits) < Decimal(most):
                amount = span
        if amount:
            done = amount.end
            yield amount


def _opening(text: str, start: int, words: Vocabulary) -> tuple[int, Unit | None, str]:
    """Where an amount starts, with the currency and the minus sign that stand before its digits."""
    currency, minus = None, False
    if prefix := _PREFIX.search(text, max(start - 7, 0), start):
        sign = prefix["currency"]
        unit = words.symbols.get(sign) or (Unit("money", sign) if sign[-1] in "$£" else None)
        # "PHP-5" and "USD-2020" are codes.
        if unit and unit.kind == "money" and not (sign.isalpha() and prefix[0] == f"{sign}-"):
            start, currency, minus = prefix.start(), unit, prefix[0][-1] in "-−"
    if _MINUS.search(text, max(start - 1, 0), start):
        start, minus = start - 1, True
    return start, currency, "-" * minus


def _amount(
    text: str, start: int, end: int, ends: list[str], unit: Unit | None, words: Vocabulary, wanted: Collection[Kind]
) -> Amount | None:
    """Takes in the scale and the unit that follow a number."""
    power, after = _following(text, end, lambda word: words.scales.get(word.lower()))
    if power is None:
        power, after = _letter_scale(text, end, unit is not None, words, wanted)
    # The full stop of "3 Mio. Euro" belongs to the scale.
    dotted = power is not None and text[after - 3 : after + 1].istitle() and text.startswith(".", after)
    closing, last = _following(text, after + dotted, words.unit)
    if closing and _closes(text[after:last].strip(), text[last : last + 2], closing, unit, words):
        unit, after = closing, last
    if text[after : after + 1].isalnum() or text.startswith("_", after):
        return None
    if unit == POUNDS and (power or "money" in wanted or "mass" in wanted):
        unit = Unit("money", "GBP") if "money" in wanted or "mass" not in wanted else Unit("mass", "lb")
    if unit and unit.kind != "money" and text.startswith("/", after):
        per, last = _following(text, after + 1, words.unit)
        unit, after = (Unit("measure", f"{unit.symbol}/{per.symbol}"), last) if per else (unit, after)
    digits = "..".join(_scaled(digits, power or 0) for digits in ends)
    return Amount(start, after, unit.kind, digits, unit.symbol) if unit else Amount(start, after, "count", digits)


def _closes(written: str, rest: str, closing: Unit, opening: Unit | None, words: Vocabulary) -> bool:
    """Whether a unit belongs to the number before it. In "in 2005 $ 3 million" it opens the next amount."""
    if closing.kind == "money" and written in words.symbols:
        next_number = rest[:1].isdigit() or (rest.strip()[:1].isdigit() and not words.decimal_comma)
        if next_number:
            return False
    return not opening or (opening.symbol == "USD" and closing.kind == "money" and closing.symbol != "cents")


def _letter_scale(
    text: str, end: int, priced: bool, words: Vocabulary, wanted: Collection[Kind]
) -> tuple[int | None, int]:
    """The "m" of "$5m" and of "5m euros". Alone it is metres, unless something is being counted."""
    power, after = _following(text, end, lambda word: _LETTER_SCALES.get(word.lower()))
    if power is None or text[end] == "-" or (after > end + 1 and text.startswith("-", after)):
        return None, end
    unit, _ = _following(text, after, words.unit)
    counted = text[end:after] == "k" or (text[end:after] == "m" and "count" in wanted)
    return (power, after) if priced or counted or (unit and unit.kind in ("money", POUNDS.kind)) else (None, end)


def _following(text: str, at: int, look_up: Callable[[str], T | None]) -> tuple[T | None, int]:
    """The longest stretch of words from here that `look_up` knows, and where it ends."""
    if gap := _GAP.match(text, at):
        start = gap.end()
        for end in reversed([word.end() for word in _WORD_END.finditer(text[start : start + _LONGEST_UNIT])]):
            if (found := look_up(" ".join(text[start : start + end].split()))) is not None:
                return found, start + end
    return None, at


def _in_words(text: str, language: str, wanted: Collection[Kind]) -> Iterator[Amount]:
    """Such as "two mln dlrs". A word alone is an amount only where counts are wanted, and "one" never."""
    if language not in _SPELLED_OUT:
        return
    words, pieces, done = vocabulary(language), list(_WORD.finditer(text)), 0
    for at, first in enumerate(pieces):
        # "Eine" is a number only before "Million".
        openings = (text[first.start() : last.end()] for last in pieces[at : at + 1 + (language != "en")])
        if first.start() < done or all(_spelled(opening, language) is None for opening in openings):
            continue
        for last in reversed(pieces[at : at + _MOST_NUMBER_WORDS]):
            if (number := _spelled(text[first.start() : last.end()], language)) is not None:
                amount = _amount(text, first.start(), last.end(), [str(number)], None, words, wanted)
                counted = "count" in wanted and number > 1 and (first[0].islower() or not at)
                if amount and (amount.unit or counted) and first[0].lower() not in words.scales:
                    done = amount.end
                    yield amount
                break


def _spelled(text: str, language: str) -> int | None:
    try:
        return int(text2num(text, language))
    except ValueError:
        return None


def _plain(digits: str, decimal_comma: bool) -> str:
    """With a point for the decimals and no other mark. The language decides only where both readings are possible."""
    if decimal_comma and _AMBIGUOUS.fullmatch(digits):
        digits = digits.translate(_SWAPPED)
    digits = "0" * digits.startswith(".") + re.sub(r"[^\d.,]", "", digits)
    if len(digits) > LONGEST:
        return ""
    if _GROUPED.fullmatch(digits):
        return digits.replace(",", "")
    return digits.replace(".", "").replace(",", ".") if _CONTINENTAL.fullmatch(digits) else ""


def _scaled(digits: str, power: int) -> str:
    """Without a scale the digits stay as they are, since the versions 3.1 and 3.10 differ."""
    return f"{Decimal(digits).scaleb(power).normalize():f}" if power else digits.removesuffix(".00").removesuffix(".0")
