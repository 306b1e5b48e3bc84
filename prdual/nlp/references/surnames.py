"""Finds, in raw text, where the full name behind a lone surname or first name stands."""

from collections.abc import Iterator

from prdual.nlp.lang import common
from prdual.nlp.lang.rules import Rules

SURNAME_REACH = 20_000
"""How many characters back a surname's full name may stand, which keeps long documents linear."""
OCCURRENCES = 60
"""How many earlier occurrences of the name are looked at, for the same reason."""


def find_full_name(text: str, name: str, end: int, first_name: bool, rules: Rules) -> int | None:
    """The last place before `end` where a first name precedes the name, or else where a surname follows it."""
    leading = None
    for at in _earlier(text, name, end):
        if text[at - 1 : at] in (" ", "-") and _is_first_name(_word_before(text, at), rules):
            return at
        after = text[at + len(name) : at + len(name) + 2]
        if first_name and leading is None and after[:1] == " " and after[1:].isupper():
            leading = at
    return leading


def spelled_out(text: str, name: str, at: int, rules: Rules) -> str:
    """A person's surname with the first names that stand before it here."""
    start = at
    for _ in range(3):
        if text[start - 1 : start] != " " or not _is_first_name(word := _word_before(text, start), rules):
            break
        if start < at and word.endswith(("ian", "can", "ish", "ese", "crat")):
            break
        start -= len(word) + 1
    return text[start : at + len(name)]


def _earlier(text: str, name: str, end: int) -> Iterator[int]:
    start = max(end - SURNAME_REACH, 0)
    for _ in range(OCCURRENCES):
        if (end := text.rfind(name, start, end)) < 0:
            return
        if not text[end + len(name) : end + len(name) + 1].isalnum() and not text[end - 1 : end].isalnum():
            yield end


def _word_before(text: str, at: int) -> str:
    return text[max(at - 30, 0) : at - 1].rpartition(" ")[2].rpartition("\n")[2].lstrip('("“')


def _is_first_name(word: str, rules: Rules) -> bool:
    if word in common.PARTICLES:
        return True
    lower = word.lower().rstrip(".")
    whole = (word[-1:].isalpha() and not word.endswith(("'s", "’s"))) or word[1:] == "."
    return word[:1].isupper() and whole and lower not in rules.roles and (word == "A." or lower not in rules.openers)
