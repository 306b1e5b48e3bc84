"""Makes hypotheses and questions from a phrase such as `#x acquired #y`, and the passages that they are about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prdual.model.records import Number, Record
from prdual.model.relations import Pair
from prdual.nlp.folding import words
from prdual.reader.answers import Span

MARGIN = 25
"""Words of a sentence that are kept on either side of the pair. More cost time, and seldom change the answer."""
_SLOT = re.compile(r"#([xy])")


class Questions(Record):
    phrases: list[str]
    """The first is asked of every passage. Another is asked where the passage has its keyword."""
    given: int = 0
    """How many of them the user wrote. Those are asked whenever the earlier ones fail."""
    exclusions: list[str] = []
    """What the relation is not."""
    seed_entailment: Number = 0.0
    seed_answer: Number = 0.0
    """What the reader typically said of the seeds, which shows how far it can be trusted here."""
    other_entailment: Number = 0.0
    """And of pairs taken by chance."""
    seed_types: tuple[Number | None, Number | None] = (None, None)
    """How surely it takes the seeds' names for what each slot's name says. None where it is not asked that."""


class Place(NamedTuple):
    """Where a name stands in a sentence. `instead` replaces a pronoun, or is a topic if there is no span."""

    span: Span | None
    instead: str = ""
    possessive: bool = False
    aside: bool = False
    """A topic goes behind the sentence if that has another subject, whose place it would take in the reader's eyes."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A passage that names both of a pair."""

    text: str
    spans: tuple[Span, Span]

    @property
    def names(self) -> Pair:
        return self.text[slice(*self.spans[0])], self.text[slice(*self.spans[1])]


def excerpt(sentence: str, places: Sequence[Place]) -> Excerpt:
    inside = [place.span for place in places if place.span]
    gaps = [gap.start() for gap in re.finditer(r"\s+", sentence)]
    before, after = ([at for at in gaps if at < min(inside)[0]], [at for at in gaps if at >= max(inside)[1]])
    done = before[-MARGIN - 1] + 1 if len(before) > MARGIN else 0
    end = after[MARGIN] if len(after) > MARGIN else len(sentence)
    text, spans = "", {}
    for side in sorted((0, 1), key=lambda side: places[side].span or (end if places[side].aside else -1, -1)):
        span, name, possessive, aside = places[side]
        if span:
            text, done, name = text + sentence[done : span[0]], span[1], name or sentence[slice(*span)]
        elif aside:
            text, done = f"{text}{sentence[done:end]} (", end
        spans[side] = len(text), len(text) + len(name)
        text += name + ("'s" if possessive else "" if span else ")" if aside else ": ")
    return Excerpt(text + sentence[done:end], (spans[0], spans[1]))


def filled(phrase: str, names: Sequence[str]) -> str:
    text = _SLOT.sub(lambda slot: names[slot[1] == "y"], phrase)
    return text if text.endswith(".") else text + "."


def question(phrase: str, slots: Pair, side: int, other: str) -> str:
    """Asks for one slot, given the name in the other: "Intel acquired which company?"."""
    noun = slots[side].replace("_", " ")
    names = [other, other]
    names[side] = f"which {noun}" if len(noun) > 1 else "what"
    text = filled(phrase, names).removesuffix(".") + "?"
    return text[0].upper() + text[1:] if text.startswith(names[side]) else text


def type_hypothesis(slot: str) -> str:
    return f"This is the name of a {slot.replace('_', ' ')}."


def stems(text: str) -> set[str]:
    """The beginnings of the longer words, which "acquired" shares with "acquisition"."""
    text = _SLOT.sub(" ", text)
    acronyms = words(" ".join(re.findall(r"\b[A-Z]{2,}\b", text)))
    return {word[:5] for word in words(text) if len(word) > 3 or word in acronyms}
