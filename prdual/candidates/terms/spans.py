"""Lists every run of words that could be a term, in many sentences at once, with what can be said of its form."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from prdual.model.arrays import Array
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse

MOST_TOKENS, MOST_WORDS = 24, 8
"""Tokens with no space between them make one word. Longer terms are rare, and their number grows quadratically."""
PARTS = ("NOUN", "PROPN", "ADJ", "VERB", "NUM", "X", "ADV", "ADP", "CCONJ", "DET", "PRON", "AUX", "PART", "PUNCT", "")
"""Universal parts of speech. The first six may begin or end a term, and the last stands for a sentence's edge."""
SHAPES = ("lower", "title", "upper", "mixed", "digits", "code", "sign")
_PART = {part: at for at, part in enumerate(PARTS)} | {"SCONJ": PARTS.index("ADP")}
_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}

Sentences = Sequence[tuple[Parse, Sequence[Mention]]]


@lru_cache(maxsize=200_000)
def _shape(word: str) -> int:
    if re.search(r"\d", word):
        return SHAPES.index("code" if re.search(r"[^\W\d]", word) else "digits")
    tests = word.islower(), word.istitle() and len(word) > 1, word.isupper(), word.lower() != word.upper()
    return tests.index(True) if any(tests) else SHAPES.index("sign")


class Spans:
    """Tokens are numbered through all the sentences, with an empty one before and after each sentence."""

    def __init__(self, sentences: Sentences, known: Iterable[str] = ()) -> None:
        self.sentences = sentences
        self.offsets: Array = np.cumsum([1, *(len(parse.words) + 1 for parse, _ in sentences)])
        words, parts, self._roles, glued, heads = [""], [""], [""], [False], [0]
        for (parse, _), offset in zip(sentences, self.offsets.tolist(), strict=False):
            words += [*parse.words, ""]
            parts += [*parse.parts, ""]
            self._roles += [*parse.roles, ""]
            glued += [*map(parse.glued, range(len(parse.words))), False]
            heads += [*(offset + head for head in parse.heads), 0]
        numbers: dict[str, int] = {}
        self.word: Array = np.array([numbers.setdefault(word.lower(), len(numbers)) for word in words])
        self.vocabulary = list(numbers)
        self.shape: Array = np.array(list(map(_shape, words)))
        self.part: Array = np.array([_PART.get(part, _PART["X"]) for part in parts])
        self._glued, self._head = np.array(glued), np.array(heads)
        self._brackets = np.array([sum(_BRACKETS.get(sign, 0) for sign in word) for word in words])
        self._mentions = {
            self._code(offset + mention.start, offset + mention.end): mention
            for (_, mentions), offset in zip(sentences, self.offsets.tolist(), strict=False)
            for mention in sorted(mentions, key=lambda mention: mention.kind == "name")
            if mention.start >= 0 and mention.form == "plain"
        }
        self._known = np.array(list(self.occurrences(known)), dtype=np.int64).reshape(-1, 3)
        named = np.array([code for code, mention in self._mentions.items() if mention.kind == "name"], dtype=np.int64)
        self.codes = np.unique(np.r_[self._plausible(), named, self._known[:, 1]])
        self.start, self.end = np.divmod(self.codes, len(words) + 1)
        self.sentence: Array = np.searchsorted(self.offsets, self.start, side="right") - 1

    def __len__(self) -> int:
        return len(self.codes)

    def _code(self, start: int, end: int) -> int:
        return start * (len(self.word) + 1) + end

    def occurrences(self, names: Iterable[str]) -> Iterable[tuple[int, int, int]]:
        """For each place where a name stands as whole tokens: the name's number, the span's code, and the sentence."""
        squeezed = {_squeezed(name): number for number, name in enumerate(names)}
        prefixes = {name[:size] for name in squeezed for size in range(1, len(name))}
        pieces = list(map(_squeezed, self.vocabulary))
        opens = np.array([piece in prefixes or piece in squeezed for piece in pieces])
        words = self.word.tolist()
        for start in np.flatnonzero(opens[self.word]).tolist():
            text, end = pieces[words[start]], start + 1
            while True:
                if text in squeezed and text:
                    yield squeezed[text], self._code(start, end), int(np.searchsorted(self.offsets, start, "right")) - 1
                if text not in prefixes or not words[end]:
                    break
                text, end = text + pieces[words[end]], end + 1

    def places(self, names: Iterable[str]) -> tuple[Array, Array]:
        """The names' numbers, and the spans that spell them."""
        found = np.array(list(self.occurrences(names)), dtype=np.int64).reshape(-1, 3)
        found = found[np.isin(found[:, 1], self.codes)]
        return found[:, 0], np.searchsorted(self.codes, found[:, 1])

    def _plausible(self) -> Array:
        size, part, real = len(self.word), self.part, self.word > 0
        lettered = self.shape != SHAPES.index("sign")
        content = lettered & ((part <= _PART["X"]) | np.isin(self.shape, (2, 3, 5)) | np.isin(self._roles, _NOMINAL))
        opens = content | (self._brackets > 0) & ~self._glued
        closes = content | (self._brackets < 0) & self._glued
        finite = (part == _PART["VERB"]) & ~self._glued & ~np.isin(self._roles, (*_NOMINAL, "amod", "acl", "nk"))
        breaks = finite | np.isin(part, (_PART["AUX"], _PART[""])) | np.isin(self._roles, ("mark", "relcl"))
        start = np.flatnonzero(opens)
        found = [self._code(start, start + 1)[content[start] & (self._brackets[start] == 0)]]  # type: ignore[arg-type, index]
        sums = [np.r_[0, np.cumsum(column)] for column in (breaks & ~content | finite, ~self._glued, self._brackets)]
        for length in range(2, MOST_TOKENS + 1):
            start = start[start + length <= size]
            start = start[real[start + length - 1] & (sums[0][start + length] == sums[0][start])]
            start = start[(sums[1][start + length] - sums[1][start + 1] < MOST_WORDS)]
            start = start[sums[2][start + length] >= sums[2][start]]
            whole = start[closes[start + length - 1] & (sums[2][start + length] == sums[2][start])]
            found.append(whole * (size + 1) + whole + length)
        return np.concatenate(found)

    def total(self, by_token: Array) -> Array:
        """The sum over each span's tokens. It is taken in integers, so that other sentences cannot change it."""
        sums = np.r_[0, np.cumsum(np.rint(by_token * 1000.0).astype(np.int64))]
        found: Array = (sums[self.end] - sums[self.start]) / 1000
        return found

    def mention(self, span: int) -> Mention | None:
        """What the rules found at just these words."""
        return self._mentions.get(int(self.codes[span]))

    @cached_property
    def _labels(self) -> tuple[list[str], Array]:
        labels = {"": 0}
        column = np.zeros(len(self), np.int64)
        for code, mention in self._mentions.items():
            if (at := int(np.searchsorted(self.codes, code))) < len(self) and self.codes[at] == code:
                column[at] = labels.setdefault(f"{mention.kind} {mention.label}", len(labels))
        return list(labels), column

    @cached_property
    def _tree(self) -> tuple[Array, Array]:
        """How many of a span's tokens attach outside it, and the last of those."""
        exits, top = np.zeros(len(self)), self.end - 1
        for step in range(MOST_TOKENS):
            inside = np.flatnonzero(self.start + step < self.end)
            token = self.start[inside] + step
            head = self._head[token]
            leaves = ((head < self.start[inside]) | (head >= self.end[inside]) | (head == token)) & (
                self.part[token] != _PART["PUNCT"]
            )
            exits[inside[leaves]] += 1
            top[inside[leaves]] = token[leaves]
        return exits, top

    @property
    def top(self) -> Array:
        return self._tree[1]

    @cached_property
    def attributes(self) -> dict[str, tuple[Sequence[str], Array]]:
        """What a slot's examples may have in common: each attribute's values, and which of them each span has."""
        first, last, counts = self.start, self.end - 1, [str(count) for count in range(16)]
        endings = [word[-3:] for word in self.vocabulary]
        roles, role = np.unique(self._roles, return_inverse=True)
        has = [self.total(np.isin(self.shape, shapes)) > 0 for shapes in ((0,), (1,), (2, 3), (4, 5))]
        joins = [self.total((self.part == _PART[part]) & ~self._glued) > 0 for part in ("ADP", "CCONJ", "ADJ")]
        return {
            "last_word": (self.vocabulary, self.word[last]),
            "first_word": (self.vocabulary, self.word[first]),
            "word_before": (self.vocabulary, self.word[first - 1]),
            "word_after": (self.vocabulary, self.word[self.end]),
            "governor": (self.vocabulary, self.word[self._head[self.top]]),
            "ending": (endings, self.word[last]),
            "last_shape": (SHAPES, self.shape[last]),
            "shapes": (counts, sum(flag * 2**at for at, flag in enumerate(has))),
            "words": (counts, np.minimum(self.total(~self._glued).astype(int), 4)),
            "preposition": (counts, joins[0].astype(int)),
            "conjunction": (counts, joins[1].astype(int)),
            "adjective": (counts, joins[2].astype(int)),
            "last_part": (PARTS, self.part[last]),
            "part_before": (PARTS, self.part[first - 1]),
            "part_after": (PARTS, self.part[self.end]),
            "role": (roles.tolist(), role[self.top]),
            "label": self._labels,
        }

    @cached_property
    def form(self) -> dict[str, Array]:
        """Features that are the same for any slot."""
        first, last, before, after = self.start, self.end - 1, self.start - 1, self.end
        labels, label = self._labels
        worded = self.shape != SHAPES.index("sign")
        # A hyphen with no space on either side joins its neighbours.
        joined = self._glued & (worded | np.roll(self._glued & worded, -1) | (self._brackets > 0))
        features = {
            "tokens": np.log(self.end - self.start),
            "words": np.log1p(self.total(~self._glued)),
            "exits": np.minimum(self._tree[0], 3),
            "cut_before": self._glued[first] & (worded[before] | self._glued[before]),
            "cut_after": joined[after],
            "participle_after": joined[after] & (self.part[np.minimum(after + 1, len(self.part) - 1)] == _PART["VERB"]),
            "modifier_before": (self._head[before] >= first) & (self._head[before] < after),
            "modifier_after": (self._head[after] >= first) & (self._head[after] < after),
            "modifies_next": (self._head[self.top] >= after) & (self._head[self.top] < after + 3),
            "is_name": np.array([value.startswith("name") for value in labels])[label],
            "is_chunk": np.array([value.startswith("phrase") for value in labels])[label],
            "brackets": self.total(self._brackets > 0) > 0,
            "bracket_after": self._brackets[after] > 0,
            "in_brackets": (self._brackets[before] > 0) & (self._brackets[after] < 0),
        }
        for place, token in {"first": first, "last": last, "before": before, "after": after}.items():
            parts = PARTS[:5] if place in ("first", "last") else (*PARTS[:5], "ADP", "DET", "PUNCT")
            features |= {f"{place}_{part}": self.part[token] == _PART[part] for part in parts}
            features |= {f"{place}_{SHAPES[shape]}": self.shape[token] == shape for shape in (0, 1, 2, 5)}
        for part in ("ADJ", "VERB", "ADP", "CCONJ", "DET", "PRON", "PUNCT"):
            features[f"holds_{part}"] = np.minimum(self.total((self.part == _PART[part]) & ~joined), 2)
        return {name: column.astype(np.float32) for name, column in features.items()}


_NOMINAL = ("pobj", "dobj", "nsubj", "nsubjpass", "compound", "appos")
"""Roles that show a word to be a noun, whatever the tagger made of it."""


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())
