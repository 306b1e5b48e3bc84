"""Finds noun chunks: runs of adjectives and nouns. Which part of one is the term is left to the slot's tagger."""

from collections.abc import Iterator

from prdual.nlp.lang import common
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse

_NOUNS = ("NOUN", "PROPN", "X")
_INSIDE = (*_NOUNS, "ADJ")


def _units(parse: Parse) -> Iterator[tuple[int, int, str]]:
    """Words with their part of speech, a hyphenated word as one. In "salt-induced", the participle stands apart."""
    words, at = parse.words, 0
    while at < len(words):
        end = at + 1
        while end + 1 < len(words) and words[end] in common.HYPHENS and parse.glued(end) and parse.glued(end + 1):
            if _is_link(parse, end + 1):
                yield at, end, "NOUN"
                yield end, end + 2, "VERB"
                end = at = end + 2
                break
            end += 2
        if end > at:
            part = parse.parts[end - 1]
            if not any(letter.isalpha() for letter in parse.slice(at, end)):
                part = "NUM"
            elif (end - at > 1 and part not in _INSIDE) or (part == "VERB" and _is_nominal(parse, at)):
                part = "NOUN"
            yield at, end, part
        at = end


def _is_link(parse: Parse, word: int) -> bool:
    return parse.words[word].endswith("ed") or parse.parts[word] == "VERB" or parse.words[word] in ("like", "free")


def _is_nominal(parse: Parse, word: int) -> bool:
    return parse.roles[word] in ("pobj", "dobj", "nsubj", "nsubjpass", "compound") and parse.words[word][-2:] != "ed"


def _chunks(parse: Parse) -> Iterator[list[tuple[int, int, str]]]:
    chunk: list[tuple[int, int, str]] = []
    for unit in _units(parse):
        # "Parkinson's disease" is one term, and "the patient's fever" is not.
        eponym = unit[2] == "PART" and chunk and parse.words[chunk[-1][0]].istitle()
        if (unit[2] in _INSIDE or eponym) and parse.slice(*unit[:2]).lower() not in parse.rules.degrees:
            chunk.append(unit)
        elif chunk:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


def find_phrases(parse: Parse) -> Iterator[Mention]:
    for chunk in _chunks(parse):
        while chunk and chunk[-1][2] not in _NOUNS:
            chunk.pop()
        if chunk:
            start, end = chunk[0][0], chunk[-1][1]
            yield Mention(start, end, "phrase", term_text(parse, start, end), "WHOLE")


def term_text(parse: Parse, start: int, end: int) -> str:
    """Without the capital that it has only for opening the sentence."""
    text = parse.slice(start, end)
    opening = start == 0 and text[1:].islower() and len(text) > 2 and not parse.rules.capitalises_nouns
    return text.lower() if opening else text
