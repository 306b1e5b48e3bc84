"""Hints: patterns that the user writes, in the syntax that `patterns` prints."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import prod

from prdual.errors import UsageError
from prdual.model.relations import Pair, Relation
from prdual.patterns.keys import tag_of, view_of
from prdual.patterns.sentence import Link, plain_word, shown_word
from prdual.patterns.views import View

_PIECE = re.compile(
    r"\0[12](?:\(topic\))?|<(?:name|adjective|phrase|year|date|number|code)>|--|n['’]t\b|\w+(?=n['’]t\b)"
    r"|['’](?:s|re|ve|ll|d|m)\b|(?:\w\.){2,}|\b(?:[Mm]rs?|[DdJjSs]r|[Ss]t|[Ii]nc|vs)\.|\d+(?:[.,]\d+)+"
    r"|\w+(?:[.&]\w+|['’](?!(?:s|re|ve|ll|d|m)\b)\w+)*|\S"
)
MOST_ALTERNATIVES = 64
_CHOICE = re.compile(r"([\w'’-]+(?:\|[\w'’-]+)+)")
_ARROWS = {"<-": "←", "->": "→"}
_GAPS = re.compile(r"(?:(?:…|\.{3,}|\*)\s*)+")
_FULL_STOP = re.compile(r"(?:(?<=\0[12])|(?<=\w{4})|(?<=\)))[.!]$")


def alternatives(hint: str) -> list[str]:
    """The hints that one with `buy|acquire` stands for. An underscore joins words, as in `bought|took_over`."""
    parts = _CHOICE.split(hint)
    choices = [
        [own.replace("_", " ") for own in part.split("|")] if at % 2 else [part] for at, part in enumerate(parts)
    ]
    if prod(map(len, choices)) > MOST_ALTERNATIVES:
        raise UsageError(f'The hint "{hint}" stands for more than {MOST_ALTERNATIVES} wordings. Give fewer choices.')
    return ["".join(pieces) for pieces in product(*choices)]


def hint_keys(hints: Iterable[str], slots: Pair, symmetric: bool) -> tuple[str, ...]:
    return tuple(sorted({hint_key(own, slots, symmetric) for hint in hints for own in alternatives(hint)}))


def excluded_keys(relation: Relation) -> tuple[str, ...]:
    return hint_keys(relation.exclusions, relation.slots, relation.symmetric)


def all_pattern_verdicts(relation: Relation) -> dict[str, bool]:
    """What the relation is not counts as banned."""
    return {**relation.pattern_verdicts, **dict.fromkeys(excluded_keys(relation), False)}


def hint_phrases(hints: Iterable[str], slots: Pair) -> list[str]:
    """Those in plain words, as the reader takes them: with `#x` and `#y`, and without gaps."""
    marked = [_marked(own, slots) for hint in hints for own in alternatives(hint)]
    plain = [text for text in marked if not re.search(r"[←→⋯<]|->|\(topic\)", text)]
    phrases = [" ".join(_GAPS.sub(" ", text).replace("\0", "#").split()).rstrip(".!") for text in plain]
    return [phrase for phrase in dict.fromkeys(phrases) if re.search(r"(?<!#)\b\w\w", phrase)]


def hint_key(hint: str, slots: Pair, symmetric: bool) -> str:
    """The key of the pattern that a hint stands for."""
    text = _marked(hint, slots)
    backwards = text.index("\0y") < text.index("\0x")
    text = re.sub("\0[xy]", lambda mark: "\x001" if (mark[0] == "\0y") == backwards else "\x002", text)
    text = re.sub(r"(<-|->)(?=[a-zA-Z])", lambda arrow: _ARROWS[arrow[0]], text)
    pieces = text.split() if view_of(text) == "syntax" else _wording(text)
    first, second = ("#y", "#x") if backwards and not symmetric else ("#x", "#y")
    return " ".join(pieces).replace("\x001", first).replace("\x002", second)


def _marked(hint: str, slots: Pair) -> str:
    """The hint with a mark that nobody types in place of each slot. `#x` and `#y` do for any slots."""
    for names in (slots, ("x", "y")):
        text, counts = unicodedata.normalize("NFC", hint).replace("\0", " ").strip(), []
        for slot, mark in sorted(zip(names, "xy", strict=True), key=lambda item: -len(item[0])):
            tag = "[ _]".join(map(re.escape, tag_of(unicodedata.normalize("NFC", slot)).split("_")))
            text, count = re.subn(rf"{tag}(?!\w)", f"\0{mark}", text, flags=re.IGNORECASE)
            counts.append(count)
        if counts == [1, 1]:
            return text
    first, second = map(tag_of, slots)
    raise UsageError(f'The hint "{hint}" must hold {first} and {second} once each, as in "{first} is in {second}".')


def _wording(text: str) -> list[str]:
    """The words as patterns spell them. A gap at either end and a closing full stop ask for nothing."""
    text = _GAPS.sub(" … ", _FULL_STOP.sub("", text)).strip(" …")
    return [word for piece in _PIECE.findall(text) if (word := _plain_piece(piece))]


def _plain_piece(piece: str) -> str:
    return piece if piece[0] in "\0<…" else shown_word(plain_word(piece))


def hint_words(key: str) -> list[str]:
    """The words that a sentence must hold to match."""
    return [word.lstrip("+") for word in key.split() if word.lstrip("+").isalpha() and word not in ("is", "was")]


class Hints:
    """A view that matches hints with spaCy's matcher. Hints in dependency syntax need none: other views give them."""

    def __init__(self, keys: tuple[str, ...]) -> None:
        from spacy.matcher import Matcher
        from spacy.tokens import Doc
        from spacy.vocab import Vocab

        self._vocab, self._doc = Vocab(), Doc
        self._matcher = Matcher(self._vocab)
        self._needs = []
        for key in keys:
            if view_of(key) != "syntax":
                pieces = re.sub("#[xy]", "#2", re.sub("#[xy]", "#1", key, count=1)).split()
                self._matcher.add(" ".join(pieces), [[{"OP": "*"} if w == "…" else {"ORTH": w} for w in pieces]])
                self._needs.append({piece for piece in pieces if piece != "…"})
        self._words = set().union(*self._needs)

    def __call__(self, link: Link) -> Iterator[str]:
        collapsed = [*link.before, link.first, *link.between, "#2", *link.after]
        for words in (collapsed, link.spelled()):
            if any(needed.issubset(words) for needed in self._needs):
                doc = self._doc(self._vocab, words=[word if word in self._words else "_" for word in words])
                yield from (self._vocab.strings[hint] for hint, _, _ in self._matcher(doc))


@lru_cache(maxsize=4)
def hint_view(keys: tuple[str, ...]) -> View:
    return Hints(keys)
