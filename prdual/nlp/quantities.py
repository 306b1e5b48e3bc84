"""Finds numbers, and gives each one key, however it is written."""

import re
from decimal import Decimal

_POWERS = {
    word: power
    for power, words in {
        3: "thousand tausend k",
        6: "million millionen mio m",
        9: "billion milliarde milliarden mrd bn",
        12: "trillion",
    }.items()
    for word in words.split()
}
_SCALE = "|".join(sorted((word for word in _POWERS if len(word) > 1), key=len, reverse=True))
NUMBER = re.compile(
    r"(?<![\w.,])(?P<sign>(?<![^\s(])[-−])?(?P<money>(?:[A-Z]{1,2})?[$£€¥₹] ?)?(?P<digits>\d++(?:[.,]\d++)*+)"
    rf"(?: ?%| per ?cent\b| ?(?P<scale>(?i:{_SCALE})|(?(money)[mMkK]|(?!)))\b|(?!\w)|(?=(?:[kcm]?m|[km]?g|ft|ml)\b))"
)
_GROUPED = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?")
_CONTINENTAL = re.compile(r"\d{1,3}(?:\.\d{3})+(?:,\d+)?|\d+,\d+")
LONGEST = 40
"""In characters. Anything longer is no quantity."""


def number_key(text: str) -> str:
    """`5000000` for "5,000,000" and "$5 million" alike, and nothing for a text that is no number."""
    number = NUMBER.fullmatch(text.strip()) if len(text) <= LONGEST else None
    if not number or not (digits := _plain(number["digits"])):
        return ""
    if number["scale"]:
        digits = f"{Decimal(digits).scaleb(_POWERS.get(number['scale'].casefold(), 0)).normalize():f}"
    return "-" * bool(number["sign"]) + digits.removesuffix(".00").removesuffix(".0")


def _plain(digits: str) -> str:
    """With a point for the decimals and no other mark. Where both readings are possible, the English one wins."""
    if _GROUPED.fullmatch(digits):
        return digits.replace(",", "")
    return digits.replace(".", "").replace(",", ".") if _CONTINENTAL.fullmatch(digits) else ""
