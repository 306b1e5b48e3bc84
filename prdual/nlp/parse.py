"""One parsed sentence in plain lists, which Python reads many times faster than a spaCy `Doc`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from prdual.nlp.lang import rules_for
from prdual.nlp.lang.rules import Rules

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# English pipelines run without their attribute ruler, which costs a quarter of their time to do just this.
PENN_TAGS = {
    tag: part
    for part, tags in {
        "PROPN": "NNP NNPS",
        "NOUN": "NN NNS FW",
        "ADJ": "JJ JJR JJS AFX",
        "VERB": "VB VBD VBG VBN VBP VBZ",
        "AUX": "MD",
        "ADV": "RB RBR RBS WRB",
        "NUM": "CD",
        "PRON": "PRP PRP$ WP WP$ WDT EX",
        "DET": "DT PDT",
        "ADP": "IN RP TO",
        "CCONJ": "CC",
        "PART": "POS",
        "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP _SP",
    }.items()
    for tag in tags.split()
}


class Parse(NamedTuple):
    text: str
    words: list[str]
    starts: list[int]
    """Where each word starts in `text`."""
    parts: list[str]
    """Universal parts of speech."""
    heads: list[int]
    roles: list[str]
    """Dependency labels."""
    entities: list[tuple[int, int, str]]
    language: str
    run_on: bool = False
    """Whether it holds several statements, each parsed by itself."""

    @classmethod
    def of(cls, sentence: Doc | Span) -> Parse:
        tokens = [token for token in sentence if not token.is_space]
        places = {token.i: place for place, token in enumerate(tokens)}
        offset = sentence[0].idx
        language = sentence.vocab.lang
        return cls(
            sentence.text,
            [token.text for token in tokens],
            [token.idx - offset for token in tokens],
            [PENN_TAGS.get(token.tag_, "X") if language == "en" else token.pos_ for token in tokens],
            [places.get(token.head.i, place) for place, token in enumerate(tokens)],
            [token.dep_ for token in tokens],
            [
                (inside[0], inside[-1] + 1, entity.label_)
                for entity in sentence.ents
                if (inside := [places[i] for i in range(entity.start, entity.end) if i in places])
            ],
            language,
        )

    @property
    def rules(self) -> Rules:
        return rules_for(self.language)

    def lower(self, word: int) -> str:
        """A word in lower case, and nothing outside the sentence."""
        return self.words[word].lower() if 0 <= word < len(self.words) else ""

    def end(self, word: int) -> int:
        return self.starts[word] + len(self.words[word])

    def slice(self, start: int, end: int) -> str:
        return self.text[self.starts[start] : self.end(end - 1)]

    def characters(self, start: int, end: int) -> tuple[int, int]:
        """Where some words start and end in `text`."""
        return self.starts[start], self.end(end - 1)

    def glued(self, word: int) -> bool:
        """Whether no space stands between a word and the one before it."""
        return 0 < word < len(self.words) and self.starts[word] == self.end(word - 1)

    def ancestry(self, word: int) -> list[int]:
        """A word, its head, and so on up to the root."""
        chain = [word]
        while self.heads[word] != word:
            word = self.heads[word]
            chain.append(word)
        return chain

    def top(self, start: int, end: int) -> int:
        """The word of a span that attaches it to the rest of the sentence."""
        for word in range(end - 1, start, -1):
            if not start <= self.heads[word] < end and self.parts[word] != "PUNCT" or self.heads[word] == word:
                return word
        return start
