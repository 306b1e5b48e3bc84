"""Finds what a sentence says in passing, which the wording between two mentions leaves out."""

import re
from typing import NamedTuple

from prdual.nlp.lang import common
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse

_CLOSING = {"(": ")", "[": "]"}
_DATED = ("<year>", "<date>")
_AUTHOR = r"(?:(?:van|von|de|der) ){0,2}[A-ZÀ-Þ][\w'’-]{1,30}"
_PAGES = r"(?:[,:] ?(?:pp?\. ?)?[\d–-]{1,9})?"
_SOURCE = rf"{_AUTHOR}(?:(?:,|,? and|,? &) {_AUTHOR}){{0,4}}(?: et al\.?)?,? \d{{4}}[a-z]?{_PAGES}"
_CITATION = re.compile(rf"(?:(?:see|cf\.|e\.g\.,?)(?: also)? )?{_SOURCE}(?:[;,] {_SOURCE}){{0,9}}")
_LISTING = r"[A-Z][\w .-]{1,24} ?: ?[\"“]?[A-Z\d]{1,6}(?:[.-][A-Z]{1,2})?[\"”]?"
_TICKER = re.compile(rf"{_LISTING}(?:[;,] {_LISTING}){{0,4}}|[A-Z\d]{{1,6}}\.[A-Z]{{1,2}}")


class Aside(NamedTuple):
    """Brackets, by the places of the two marks."""

    opening: int
    closing: int


def find_asides(shown: list[str]) -> list[Aside]:
    """In the order in which they close."""
    asides: list[Aside] = []
    if "(" in shown or "[" in shown:
        opened: list[int] = []
        for at, word in enumerate(shown):
            if word in _CLOSING:
                opened.append(at)
            elif opened and word == _CLOSING[shown[opened[-1]]]:
                asides.append(Aside(opened.pop(), at))
    return asides


def left_out(asides: list[Aside], shown: list[str], start: int, end: int) -> set[int]:
    """Of the words from `start` to `end`: whole brackets, and the earlier parts of one that is still open at `end`.

    So "Ann Lee (Chinese: 李安; born 1950)" reads as "Ann Lee (born 1950)".
    """
    skipped: set[int] = set()
    for opening, closing in asides:
        if start <= opening < end:
            skipped.update(range(opening, closing + 1) if closing < end else _preamble(shown, opening + 1, end))
    return skipped


def _preamble(shown: list[str], start: int, end: int) -> range:
    """The parts in front of the first date, such as pronunciations and other spellings."""
    last = start
    for at in range(start, end):
        if shown[at] in _DATED:
            break
        if shown[at] == ";" or (shown[at] == "," and (at == last or shown[at + 1] == "born")):
            last = at + 1
    return range(start, last)


def honours(words: list[str], mention: Mention) -> int:
    """How many words after a person's name only list honours, as ", OBE" does."""
    end = at = mention.end
    while at < len(words) and (words[at] == "," or words[at] in common.POSTNOMINALS or words[at] in ("Jr.", "Jr")):
        at += 1
        end = end if words[at - 1] == "," else at
    return end - mention.end


def reference_kind(parse: Parse, aside: Aside) -> str:
    """Says if brackets hold a "citation" of author and year or a stock "ticker", which are no part of the statement."""
    text = parse.slice(aside.opening, aside.closing + 1)[1:-1].strip()
    if parse.text[parse.starts[aside.opening]] == "<":
        return "ticker"
    if text.partition(" ")[0].lower() in parse.rules.calendar:
        return ""
    return "citation" if _CITATION.fullmatch(text) else "ticker" if _TICKER.fullmatch(text) else ""
