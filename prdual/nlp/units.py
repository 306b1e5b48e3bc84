"""The words and signs that stand beside a number in a language: scales, currencies and units, from Unicode's CLDR."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, cast, get_args

from babel import Locale, localedata
from babel.numbers import get_currency_name, get_decimal_symbol
from babel.units import format_unit

from prdual.nlp.mention import Dimension, Kind


class Unit(NamedTuple):
    kind: Kind
    symbol: str
    """An ISO 4217 code or a unit's symbol. A word that several currencies share, such as "francs", stays a word."""


PERCENT = Unit("percent", "%")
POUNDS = Unit("number", "pounds")
"""Money or a weight, which the word alone does not tell."""

# Newswires and filings have short forms that CLDR lacks.
_PRESS_SCALES = {"mn": 6, "mln": 6, "bn": 9, "bln": 9, "tn": 12, "trn": 12}
_PRESS_SCALES |= {"lakh": 5, "crore": 7, "cr": 7, "lakh crore": 12}
_PRESS_SIGNS = {"US$": "USD", "C$": "CAD", "AU$": "AUD", "S$": "SGD", "Rs": "INR", "RMB": "CNY", "DM": "DEM"}
_PRESS_CURRENCIES = {"dollars": "USD", "dollar": "USD", "stg": "GBP", "pounds sterling": "GBP", "pence": "pence"}
_PRESS_CURRENCIES |= {"cents": "cents", "cent": "cents", "cts": "cents", "rupees": "INR"}

_CODES_THAT_ARE_WORDS = ("ALL", "CUP", "TOP")
_NO_MEASURES = re.compile(r"^graphics|-(?:item|part|point|night|quarter|person|cup|drop|chain|rod|stone|pinch|fun)$")
"""After a number, these mostly name what is counted."""
_LETTER_SYMBOLS = "mgtlLVW"
"""Any other single letter after a number is more often a part of a code, as in "5G" and "1990s"."""
_NOUN_FIRST = ("ca", "es", "fr", "it", "pt", "ro")
"""The languages that say "couronnes danoises" for "Danish kroner"."""
_LENGTHS: tuple[Literal["long", "short"], ...] = ("long", "short")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    scales: Mapping[str, int]
    """Powers of ten. These and `words` are in lower case."""
    words: Mapping[str, Unit]
    symbols: Mapping[str, Unit]
    """Their case matters: mW is not MW."""
    decimal_comma: bool

    def unit(self, text: str) -> Unit | None:
        return self.symbols.get(text) or self.words.get(text.lower())


@cache
def vocabulary(language: str, second: str = "en") -> Vocabulary:
    """The words of both languages, where the first settles what they disagree on, such as "billion"."""
    first, other = _own(language if localedata.exists(language) else "en"), _own(second)
    return Vocabulary(
        {**other.scales, **first.scales},
        {**other.words, **first.words},
        {**other.symbols, **first.symbols},
        first.decimal_comma,
    )


@cache
def _own(language: str) -> Vocabulary:
    scales, words = dict(_scales(language)), dict(_currency_names(language))
    symbols: dict[str, Unit] = {}
    for name in ("en_GB", "en") if language == "en" else (language,):
        for text, unit, is_symbol in _measures(Locale.parse(name)):
            if is_symbol:
                symbols.setdefault(text, unit)
            # "Km" and "KG" are common, and German declines its units: "10 Kilometern".
            if not is_symbol or (text.islower() and len(text) > 1):
                for form in (text, f"{text}n") if language == "de" and not is_symbol else (text,):
                    words.setdefault(form.lower(), unit)
    if language == "en":
        english = Locale("en")
        signs = {code: code for code in map(str, english.currencies) if code not in _CODES_THAT_ARE_WORDS}
        signs |= {sign: str(code) for code, sign in english.currency_symbols.items() if sign != code} | _PRESS_SIGNS
        symbols |= {sign: Unit("money", code) for sign, code in signs.items()}
        words |= {word: Unit("money", code) for word, code in _PRESS_CURRENCIES.items()}
        words |= {word.replace("dollar", "dlr"): unit for word, unit in words.items() if "dollar" in word}
        words |= {f"u.s. {word[3:]}": unit for word, unit in words.items() if word.startswith("us ")}
        words |= {"pounds": POUNDS, "pound": POUNDS, "pct": PERCENT, "per cent": PERCENT}
        scales |= _PRESS_SCALES
    return Vocabulary(scales, words, symbols, get_decimal_symbol(language) == ",")


def _bare(pattern: str) -> str:
    return " ".join(pattern.strip("0123456789").replace("'", "").split())


def _scales(language: str) -> Iterator[tuple[str, int]]:
    for forms in Locale(language).compact_decimal_formats.values():
        for patterns in forms.values():
            for size, form in patterns.items():
                word = _bare(form.pattern).lower().rstrip(".")
                if form.pattern.count("0") == 1 and len(word) > 1:
                    yield word, len(size) - 1


def _currency_names(language: str) -> Iterator[tuple[str, Unit]]:
    """Each currency's name, and its noun alone."""
    nouns: dict[str, set[str]] = defaultdict(set)
    names: dict[str, str] = {}
    for code in map(str, Locale(language).currencies):
        for count in (1, 2):
            name = get_currency_name(code, count, language).lower()
            # Codes with X are metals and units of account, and names with brackets are those of past decades.
            if not code.startswith("X") and "(" not in name:
                names[name] = names[name.replace("e ", "en ") if language == "de" else name] = code
                if count == 2:
                    nouns[re.split("[ -]", name)[0 if language in _NOUN_FIRST else -1]].add(code)
    for noun in nouns.keys() - {"units", "value", "account"}:
        names.setdefault(noun, "USD" if "USD" in nouns[noun] else min(nouns[noun]) if len(nouns[noun]) == 1 else noun)
    return ((name, Unit("money", code)) for name, code in names.items())


def _measures(locale: Locale) -> Iterator[tuple[str, Unit, bool]]:
    """Each spelling of a unit, and whether it is a symbol."""
    known = Locale("en").unit_display_names
    for name in map(str, locale.unit_display_names):
        if _NO_MEASURES.search(name) or name not in known:
            continue
        dimension = name.partition("-")[0]
        kind = cast(Kind, dimension if dimension in get_args(Dimension) else "measure")
        symbol = _bare(format_unit(1, name, "short", locale="en"))
        unit = PERCENT if symbol == "%" else Unit(kind, symbol)
        for length in _LENGTHS:
            for count in (1, 2):
                text = _bare(format_unit(count, name, length, locale=locale)).rstrip(".")
                is_letter = len(text) == 1 and text.isascii() and text.isalpha()
                if text and text != "in" and (not is_letter or text in _LETTER_SYMBOLS):
                    yield text, unit, length == "short"
