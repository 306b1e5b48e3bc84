"""Finds the names that are known beforehand, seeds and terms, with spaCy's phrase matcher."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise

from prdual.nlp import folding
from prdual.nlp.parse import Parse

_SYMBOL_AT_EDGE = re.compile(r"^[^\w\"“‘']|[^\w.\"”’']$")


@lru_cache(maxsize=200_000)
def _folded(word: str) -> tuple[str, ...]:
    """Folding drops a possessive from a name, so it must go from the text too."""
    return () if word in ("'s", "’s") else tuple(folding.words(word))


class KnownNames:
    """Matches whatever the case, accents or punctuation."""

    def __init__(self, names: Iterable[str]) -> None:
        from spacy.matcher import PhraseMatcher
        from spacy.tokens import Doc
        from spacy.vocab import Vocab

        self._vocab = Vocab()
        self._doc = Doc
        self._matcher = PhraseMatcher(self._vocab)
        folded = {name.strip(): _without_article(folding.words(name)) for name in names if name.strip()}
        spellings = set(filter(None, folded.values()))
        self._matcher.add("known", [Doc(self._vocab, words=list(words)) for words in spellings])
        self._words = {word for words in spellings for word in words}
        self._singles = {words[0] for words in spellings if len(words) == 1}
        self._openings = {words[:2] for words in spellings}
        self._literals: dict[tuple[str, ...], list[str]] = defaultdict(list)
        """Names such as "[bold]" and "!!!", whose ends folding loses, by the words that the matcher can find."""
        for name in filter(_SYMBOL_AT_EDGE.search, folded):
            self._literals[folded[name] if name.isprintable() else ()].append(name)

    def spans(self, parse: Parse) -> Iterator[tuple[int, int]]:
        """The words of each match, longest first."""
        for name in self._literals.get((), ()):
            yield from _literal_span(parse, name, 0, len(parse.text))
        if not self._words:
            return
        words = list(chain.from_iterable(map(_folded, parse.words)))
        if self._singles.isdisjoint(words) and self._openings.isdisjoint(pairwise(words)):
            return
        places = [at for at, word in enumerate(parse.words) for _ in _folded(word)]
        # Other words all become one, or the vocabulary would grow with the corpus.
        doc = self._doc(self._vocab, words=[word if word in self._words else "_" for word in words])
        for _, start, end in sorted(self._matcher(doc), key=lambda match: (match[1] - match[2], match[1])):
            yield self._widened(parse, places[start], places[end - 1] + 1, tuple(words[start:end]))

    def _widened(self, parse: Parse, start: int, end: int, words: tuple[str, ...]) -> tuple[int, int]:
        for name in self._literals.get(words, ()):
            for span in _literal_span(parse, name, parse.end(end - 1) - len(name), parse.starts[start] + len(name)):
                return span
        return start, end


def _literal_span(parse: Parse, name: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    if (at := parse.text.find(name, max(start, 0), end)) >= 0:
        first, last = max(bisect_right(parse.starts, at) - 1, 0), bisect_left(parse.starts, at + len(name))
        if first < last:
            yield first, last


def _without_article(words: list[str]) -> tuple[str, ...]:
    return tuple(words[1:] if words[:1] == ["the"] and len(words) > 1 else words)
