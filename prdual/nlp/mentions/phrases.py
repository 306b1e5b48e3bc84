"""Finds common noun phrases. Which part of one is the term depends on the slot, so each likely part is offered."""

from collections.abc import Iterator

from prdual.nlp.lang import lexicon
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse

LONGEST_PART = 4
"""In words. More finds rare long terms, at a price that grows with its square."""

_NOUNS = ("NOUN", "PROPN", "X")
_INSIDE = (*_NOUNS, "ADJ")


def _units(parse: Parse) -> Iterator[tuple[int, int, str]]:
    """Words with their part of speech, a hyphenated word as one. In "salt-induced", the participle stands apart."""
    words, at = parse.words, 0
    while at < len(words):
        end = at + 1
        while end + 1 < len(words) and words[end] in lexicon.HYPHENS and parse.glued(end) and parse.glued(end + 1):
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
        if (unit[2] in _INSIDE or eponym) and parse.slice(*unit[:2]).lower() not in lexicon.DEGREES:
            chunk.append(unit)
        elif chunk:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


def find_phrases(parse: Parse) -> Iterator[Mention]:
    """Overlapping mentions. The label tells how each lies in its phrase: as the whole, its end, or a part."""
    for chunk in _chunks(parse):
        for first, (start, _, _) in enumerate(chunk):
            for last in range(first, min(first + LONGEST_PART, len(chunk))):
                _, end, part = chunk[last]
                closes = last == len(chunk) - 1
                if (
                    "PART" not in (part, chunk[first][2])
                    and (part in _NOUNS or first == last)
                    and parse.end(end - 1) - parse.starts[start] > 1
                ):
                    label = "ADJ" if part == "ADJ" else "PART" if not closes else "END" if first else "WHOLE"
                    text = parse.slice(start, end)
                    if start == 0 and text[1:].islower() and parse.language != "de":
                        text = text.lower()
                    yield Mention(start, end, "phrase", text, label)
