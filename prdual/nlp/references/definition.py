"""Reads what kind of thing an opening sentence defines, from its raw text."""

import re
from dataclasses import dataclass

from prdual.nlp.lang import lexicon

COPULA = re.compile(r" (?:is|was|are|were|ist|war|sind) ")
LIFE = re.compile(r"\b(?:born|née|geboren)\b|\(\* ?\d|\d{3,4}[^()]{0,40}[–—-][^()]{0,25}\d{3,4}[^()]{0,40}\)")

_PRONOUN = re.compile(r"\b(?:[Hh]e|[Hh]is|[Ss]he|[Hh]er|It|[Ii]ts|They|Er)\b")
_END_OF_NOUN = re.compile(
    r" (?:of|in|by|from|for|on|at|to|with|that|which|who|whose|where|near|von|im|aus) |[.;(] |\.$"
)
_WORD = re.compile(r"[^\W\d]{2,}")
_LABELS = (
    lexicon.LABEL_OF_NOUN
    | dict.fromkeys(lexicon.PLACE_NOUNS, "PLACE")
    | dict.fromkeys(lexicon.WORK_NOUNS - {"roman"}, "WORK")
    | dict.fromkeys(lexicon.PERSON_NOUNS, "PERSON")
)


@dataclass(frozen=True, slots=True)
class Definition:
    label: str
    """An entity label, or nothing if the sentence does not show one."""
    gender: str
    """`he`, `she`, or nothing for a thing."""
    nouns: frozenset[str]
    """The words that define it: "the film" can stand for what "is a 1996 film"."""


def define(before: str, after: str, text: str) -> Definition:
    """`before` and `after` are the opening sentence around the name, and `text` is where pronouns are counted."""
    copula = COPULA.search(after)
    aside, predicate = (after[: copula.start()], after[copula.end() :]) if copula else (after, "")
    nouns = _WORD.findall(_END_OF_NOUN.split(predicate, maxsplit=1)[0].lower())
    label = _label_of(nouns)
    pronouns = [lexicon.PERSONAL_PRONOUNS.get(word.lower(), "he" * (word == "Er")) for word in _PRONOUN.findall(text)]
    if before.strip() in ("The", "A", "An", '"', "“"):
        label = "" if label == "PERSON" else label
    elif _is_person(label, bool(LIFE.search(aside)), pronouns):
        female = pronouns.count("she") > pronouns.count("he") or (not pronouns and "actress" in nouns)
        return Definition("PERSON", "she" if female else "he", frozenset())
    related = [group for group in lexicon.SYNONYMS if not group.isdisjoint(nouns)]
    return Definition("" if label == "PERSON" else label, "", frozenset(nouns).union(*related))


def _label_of(nouns: list[str]) -> str:
    """That of the last telling noun, so that a "film director" is no film."""
    label = ""
    for noun in nouns:
        if label and noun.endswith(("ed", "ing")) and noun not in _LABELS:
            break
        label = _LABELS.get(noun) or ("" if label != "PERSON" and noun.endswith(("er", "or", "ist")) else label)
    return label


def _is_person(label: str, lived: bool, pronouns: list[str]) -> bool:
    things = pronouns.count("")
    if label == "PERSON":
        return lived or 2 * things <= len(pronouns)
    if lived:
        return 2 * things <= len(pronouns) and (not label or bool(pronouns and pronouns[0]))
    return not label and bool(pronouns and pronouns[0]) and 2 * things < len(pronouns)
