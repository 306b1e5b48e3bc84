"""Tells the language of a text, with CLD2, and that of a pipeline."""

import json
import re
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

import pycld2
from babel import Locale

from prdual.model.documents import Passage

OPENING = 3_000
"""How many characters tell a document's language."""

_ADDRESS = re.compile(r"(?:https?://|www\.|[@#])\S+")
_WORD = re.compile(r"[^\s\d\x00-\x26\x28-\x40\x5b-\x60\x7b-\xbf]+")
_AS_IN_SPACY = {"iw": "he", "no": "nb", "nn": "nb", "zh-Hant": "zh"}
_LONGEST_PARTICLES = 4
"""In letters. More would also take the verbs from between German nouns."""
_MISTAKEN_FOR = {"de": "lb", "en": "sco"}
"""CLD2 takes some plain sentences for these close relatives."""
_DETECTED = frozenset(pycld2.DETECTED_LANGUAGES)


def language_of(model: str) -> str:
    """The ISO 639 code, from a pipeline's folder or from its name, without loading it."""
    with suppress(OSError, ValueError, KeyError):
        return str(json.loads((Path(model).expanduser() / "meta.json").read_bytes())["lang"])
    return model.partition("_")[0]


def language_name(code: str) -> str:
    return str(Locale("en").languages.get(code, code))


@cache
def is_detectable(language: str) -> bool:
    """False for the `xx` of a multilingual pipeline, which then reads everything."""
    return any(_AS_IN_SPACY.get(code, code) == language for name, code in pycld2.LANGUAGES if name in _DETECTED)


def detect(text: str, expected: str = "") -> str:
    """The text's language, or nothing if it is unclear. A text that is partly in the `expected` one counts as that."""
    words = _WORD.findall(_ADDRESS.sub(" ", text.lower() if text.isupper() else text))
    found = _languages(words)
    if not found or expected in found or _MISTAKEN_FOR.get(expected) in found:
        return expected if found else ""
    # Foreign names must not make a sentence foreign, so the words outside them have to agree.
    plain = _languages(_outside_names(words))
    return expected if expected in plain else found[0] if plain[:1] == found[:1] else ""


def sentence_languages(passage: Passage, expected: str = "") -> list[str]:
    """For each wanted sentence. One that is too short to tell has the language of its document."""
    found = [detect(passage.text[slice(*passage.spans[position])], expected) for position in passage.wanted]
    usual = "" if all(found) else detect(passage.text[:OPENING], expected)
    return [language or usual for language in found]


def foreign_positions(passage: Passage, language: str) -> set[int]:
    """The wanted sentences that are in another language than this."""
    if not is_detectable(language):
        return set()
    found = zip(passage.wanted, sentence_languages(passage, language), strict=True)
    return {position for position, own in found if own not in ("", language)}


def _outside_names(words: list[str]) -> list[str]:
    """Those without a capital, less the likes of "de la" between two that have one."""
    runs = [(capital, list(run)) for capital, run in groupby(words, lambda word: word[0].isupper())]
    return [
        word
        for at, (capital, run) in enumerate(runs)
        if not capital and not (0 < at < len(runs) - 1 and len("".join(run)) <= _LONGEST_PARTICLES)
        for word in run
    ]


def _languages(words: list[str]) -> list[str]:
    # CLD2 refuses control characters and code points that are no characters.
    text = " ".join(words)
    text = text if text.isprintable() else "".join(filter(str.isprintable, text))
    reliable, _, details = pycld2.detect(text, isPlainText=True)
    return [_AS_IN_SPACY.get(code, code) for _, code, share, _ in details if reliable and share and code != "un"]
