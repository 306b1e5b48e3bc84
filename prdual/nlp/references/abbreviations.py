"""Finds the abbreviations that a text defines, by Schwartz and Hearst's rule."""

import re
from collections.abc import Iterator

_SHORT = re.compile(r"\((\w[\w&-]{1,9})(?:\)|[,;] )")
_SHORT_FIRST = re.compile(r"\b([A-Z][A-Z\d&-]{1,8}s?) \(([^\W\d][\w -]{5,80})\)")
_BREAK = re.compile(r"[.;:()\n] |\n|, ")


def find_abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """Each short form with its long one, from "acute renal failure (ARF)" or "ARF (acute renal failure)"."""
    for found in _SHORT.finditer(text):
        short = found[1]
        if short.islower() or not any(map(str.isalpha, short)) or (short.istitle() and len(short) > 4):
            continue
        clause = _BREAK.split(text[max(found.start() - 150, 0) : found.start()])[-1].rstrip()
        long = _long_form(short, " ".join(clause.split(" ")[-min(len(short) + 5, len(short) * 2) :]))
        if len(long) > len(short) + 2 and short not in long.split():
            yield short, long
    for short, long in _SHORT_FIRST.findall(text):
        if " " in long and short not in long.split() and _long_form(short, long) == long:
            yield short, long


def _long_form(short: str, before: str) -> str:
    """The shortest end of `before` that holds the letters in order, the first of them at the start of a word."""
    first, *others = [letter for letter in short.lower() if letter.isalnum()]
    at = len(before)
    for letter in reversed(others):
        at = next((place for place in range(at - 1, -1, -1) if before[place].lower() == letter), 0)
    for place in range(at - 1, -1, -1):
        if before[place].lower() == first and not before[place - 1 : place].isalnum():
            return before[before.rfind(" ", 0, place) + 1 :].strip('"“”')
    return ""
