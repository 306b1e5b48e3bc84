"""Reads what kind of thing an opening sentence defines, from its raw text."""

import re
from dataclasses import dataclass
from functools import cache

from prdual.nlp.lang.given_names import gender_of
from prdual.nlp.lang.rules import Rules

_WORD = re.compile(r"[^\W\d]{2,}")


@dataclass(frozen=True, slots=True)
class Definition:
    label: str
    """An entity label, or nothing if the sentence does not show one."""
    gender: str
    """`he`, `she`, or nothing for a thing."""
    nouns: frozenset[str]
    """The words that define it: "the film" can stand for what "is a 1996 film"."""


def define(name: str, before: str, after: str, text: str, rules: Rules) -> Definition:
    """`before` and `after` are the opening sentence around the name, and `text` is where pronouns are counted."""
    copula = rules.definitions.copula.search(after)
    aside, predicate = (after[: copula.start()], after[copula.end() :]) if copula else (after, "")
    nouns = _WORD.findall(rules.definitions.end_of_noun.split(predicate, maxsplit=1)[0].lower())
    label = _label_of(nouns, _labels(rules))
    pronouns = [rules.personal_pronouns.get(word.lower(), "") for word in rules.definitions.pronoun.findall(text)]
    if before.strip() in ("The", "A", "An", '"', "“"):
        label = "" if label == "PERSON" else label
    elif _is_person(label, bool(rules.definitions.life_dates.search(aside)), pronouns):
        # The pronouns of a short text may all be someone else's, so the first name and the noun have a vote too.
        votes = [*pronouns, gender_of(name), *(rules.genders.get(noun, "") for noun in nouns)]
        lead = votes.count("she") - votes.count("he")
        return Definition("PERSON", "she" if lead > 0 or (not lead and gender_of(name) == "she") else "he", frozenset())
    related = [group for group in rules.synonyms if not group.isdisjoint(nouns)]
    return Definition("" if label == "PERSON" else label, "", frozenset(nouns).union(*related))


@cache
def _labels(rules: Rules) -> dict[str, str]:
    kinds = {"PLACE": rules.place_nouns, "WORK": rules.work_nouns, "PERSON": rules.person_nouns}
    return {**rules.label_of_noun, **{noun: label for label, nouns in kinds.items() for noun in nouns}}


def _label_of(nouns: list[str], labels: dict[str, str]) -> str:
    """That of the last telling noun, so that a "film director" is no film."""
    label = ""
    for noun in nouns:
        if label and noun.endswith(("ed", "ing")) and noun not in labels:
            break
        label = labels.get(noun) or ("" if label != "PERSON" and noun.endswith(("er", "or", "ist")) else label)
    return label


def _is_person(label: str, lived: bool, pronouns: list[str]) -> bool:
    things = pronouns.count("")
    if label == "PERSON":
        return lived or 2 * things <= len(pronouns)
    if lived:
        return 2 * things <= len(pronouns) and (not label or bool(pronouns and pronouns[0]))
    return not label and bool(pronouns and pronouns[0]) and 2 * things < len(pronouns)
