"""Finds what a sentence says in passing, which the wording between two mentions leaves out."""

from typing import NamedTuple

from prdual.nlp.lang import lexicon
from prdual.nlp.mention import Mention

_CLOSING = {"(": ")", "[": "]"}
_DATED = ("<year>", "<date>")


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
    while at < len(words) and (words[at] == "," or words[at] in lexicon.POSTNOMINALS or words[at] in ("Jr.", "Jr")):
        at += 1
        end = end if words[at - 1] == "," else at
    return end - mention.end
