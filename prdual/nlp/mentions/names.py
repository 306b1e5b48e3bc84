"""Finds whole proper names and titles of works in a sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from prdual.nlp.lang import common
from prdual.nlp.lang.common import is_bare_suffix
from prdual.nlp.lang.given_names import gender_of, is_given_name
from prdual.nlp.mention import Mention
from prdual.nlp.mentions.companies import is_legal_form, whole_names
from prdual.nlp.mentions.joining import joined
from prdual.nlp.mentions.posts import end_of_employer, is_office, is_role
from prdual.nlp.mentions.runs import find_runs
from prdual.nlp.mentions.tagged import Span, Tagged
from prdual.nlp.mentions.works import follows_cue, quoted_titles
from prdual.nlp.roles import SUBJECTS

_DATELINE = re.compile(
    r"[A-Z][A-Z .'’-]{2,30}(?:, [A-Z][\w. ]{1,25}){0,2}"
    r"(?P<agency>\([\w ./-]{2,25}\))? ?(?:[—–]|--?) "
)
_NATIONALITY = ("ian", "can", "ish", "ese")


def find_names(tagged: Tagged) -> list[Mention]:
    """Among the words that nothing else has taken."""
    parse, found = tagged.parse, []
    opening = _after_dateline(tagged)
    for start, end in quoted_titles(tagged):
        tagged.take(start, end)
        found.append(Mention(start, end, "name", parse.slice(start, end), "WORK"))
    pieces = [piece for start, end in find_runs(tagged, opening) for piece in _split(tagged, start, end)]
    for start, end in whole_names(tagged, joined(tagged, pieces)):
        if (end := _end_of_name(tagged, start, end)) > start:
            found.append(mention_of(tagged, start, end))
            if end < opening:
                found[-1].label = "PLACE"
            elif _is_genitive(tagged, end - 1) or _ends_in_full_stop(tagged, end - 1):
                found[-1].name = found[-1].name[:-1]
    for one, other in pairwise(found):
        if _shares_surname(tagged, one, other):
            one.said, one.name, one.label = one.name, f"{one.name} {other.name.partition(' ')[2]}", "PERSON"
    return found


def _shares_surname(tagged: Tagged, one: Mention, other: Mention) -> bool:
    """As in "Ann and Tom Lee"."""
    if other.start - one.end != 1 or tagged.lower[one.end] not in tagged.rules.coordinators or other.label != "PERSON":
        return False
    first, *rest = other.name.split()
    before = tagged.word(one.start - 1).rstrip(".")
    if len(rest) != 1 or before in tagged.rules.roles or before in tagged.rules.articles:
        return False
    if before in tagged.rules.locatives or (one.label == "PLACE" and one.start) or _is_split(tagged, one, other):
        return False
    # Women's first names often come in twos, and are seldom surnames: "Pedro and Teresa Cristina".
    is_surname = not is_bare_suffix(rest[0]) and gender_of(f"{rest[0]} {first}") != "she"
    return is_surname and is_given_name(one.name) and is_given_name(first)


def _is_split(tagged: Tagged, one: Mention, other: Mention) -> bool:
    return tagged.parse.ancestry(one.start)[-1] != tagged.parse.ancestry(other.start)[-1]


def mention_of(tagged: Tagged, start: int, end: int) -> Mention:
    inner = tagged.lower[start + 1 : end]
    label = tagged.labels[start + inner.index("of") if "of" in inner else end - 1] or tagged.labels[start]
    if end - start == 1 and (label == "NORP" or (not label and tagged.parse.parts[start] == "ADJ")):
        label = "" if _stands_as_name(tagged, start) else "NORP"
    elif end - start > 1 and is_legal_form(tagged, end - 1):
        label = "ORG"
    elif label != "NORP" and follows_cue(tagged, start) and tagged.word(end) not in tagged.rules.possessives:
        label = label if tagged.parse.roles[tagged.parse.top(start, end)].startswith("nsubj") else "WORK"
    elif end - start > 1 and label == "NORP" and tagged.lower[end - 1] in tagged.rules.heads:
        label = ""
    elif start and label != "NORP" and _follows_honorific(tagged, start):
        label = "PERSON"
    return Mention(start, end, "name", tagged.parse.slice(start, end), label)


def _stands_as_name(tagged: Tagged, at: int) -> bool:
    """Whether a word that the pipeline takes for an adjective, as it does many unfamiliar names, is used as a noun."""
    parse, role = tagged.parse, tagged.parse.roles[at]
    described = role == "pobj" and tagged.lower[at + 1 : at + 3] == [",", "the"]
    located = role == "pobj" and tagged.word(at - 1) in tagged.rules.locatives
    if described or located or tagged.word(at + 1) in tagged.rules.possessives:
        return True
    if tagged.word(at - 1) in tagged.rules.articles or any(e[0] == at and e[2] == "LANGUAGE" for e in parse.entities):
        return False
    if parse.parts[at + 1 : at + 2] in (["NOUN"], ["PROPN"], ["ADJ"]) or tagged.word(at + 1) in common.HYPHENS:
        return False
    if not tagged.lower[at].endswith(tagged.rules.adjective_endings):
        return bool(tagged.rules.adjective_endings) and role not in ("amod", "nmod", "advmod")
    return role in SUBJECTS and not tagged.lower[at].endswith(("s", *_NATIONALITY))


def _follows_honorific(tagged: Tagged, start: int) -> bool:
    return tagged.lower[start - 1].rstrip(".") in tagged.rules.honorifics and tagged.words[start - 1][0].isupper()


def _after_dateline(tagged: Tagged) -> int:
    """The word after "LONDON (Reuters) -", or 0. The agency is no party to the news."""
    parse = tagged.parse
    if not (dateline := _DATELINE.match(parse.text)):
        return 0
    if dateline["agency"]:
        tagged.take(*(bisect_left(parse.starts, at) for at in dateline.span("agency")))
    return bisect_left(parse.starts, dateline.end())


def _is_genitive(tagged: Tagged, at: int) -> bool:
    """As in "Frankreichs Hauptstadt". After "der", a final s belongs to the name."""
    word = tagged.words[at]
    inflected = word.endswith("s") and not word.endswith("ss") and tagged.word(at + 1) not in ("'", "’")
    return inflected and tagged.parse.roles[at] == "ag" and tagged.word(at - 1) != "der" and len(word) > 3


def _ends_in_full_stop(tagged: Tagged, at: int) -> bool:
    """The tokenizer leaves a sentence's last mark on "AT&T.", taking it for an abbreviation's."""
    word = tagged.words[at]
    return at == len(tagged.words) - 1 and word.find(".") == len(word) - 1 > 1 and word[-2].isupper()


def _split(tagged: Tagged, start: int, end: int) -> Iterator[Span]:
    """Parts a run such as "North Carolina Governor Mike Easley" into its names."""
    if end - start > 1:
        for at in range(end - 2, start - 1, -1):
            word = tagged.lower[at].rstrip(".")
            if (word in tagged.rules.roles or word in tagged.rules.posts) and is_role(tagged, at, end):
                if (lead := end_of_employer(tagged, start, at)) > start:
                    yield start, lead
                start = at + 1 + (tagged.words[at + 1] == ".")
                break
        for at in range(start + 1, end):
            if _starts_another(tagged, start, at, end):
                yield start, at
                start = at
    yield start, end


def _starts_another(tagged: Tagged, start: int, at: int, end: int) -> bool:
    before, after = tagged.labels[at - 1], tagged.labels[at]
    if not after or not tagged.words[at].istitle() or tagged.words[at - 1].islower() or tagged.parse.glued(at):
        return False
    if (
        after == "PERSON"
        and end - at > 1
        and tagged.word(at - 2) == "of"
        and tagged.lower[at - 1] in tagged.rules.heads
    ):
        return True
    if tagged.entity[at - 1] == tagged.entity[at]:
        adjective = (
            at - 1 == start and tagged.parse.parts[start] == "ADJ" and tagged.lower[start].endswith(_NATIONALITY)
        )
        return adjective and after == "PERSON" and end - at > 1 and tagged.lower[start] != "christian"
    if tagged.lower[at] in tagged.rules.heads or not tagged.words[at - 1][-1].isalpha():
        return False
    if before == after == "PLACE":
        return tagged.parse.heads[at - 1] != at
    return before == "NORP" or (before in ("PLACE", "ORG") and after == "PERSON" and end - at > 1)


def _end_of_name(tagged: Tagged, start: int, end: int) -> int:
    """Without honours or an office at its end. It is `start` for what is no name at all."""
    words = tagged.words
    while (
        end > start and words[end - 1] in common.POSTNOMINALS and (end - start > 3 or _follows_person(tagged, end - 1))
    ):
        end -= 1
    if end - start == 1:
        return end if _is_name_alone(tagged, start) else start
    post = end > start and (tagged.lower[end - 1] in tagged.rules.roles or tagged.lower[end - 1] in tagged.rules.posts)
    if post and is_office(tagged, start, end - 1):
        return end_of_employer(tagged, start, end - 1)
    return end


def _is_name_alone(tagged: Tagged, at: int) -> bool:
    pronoun = tagged.parse.parts[at] == "PRON" and tagged.words[at].istitle() and not follows_cue(tagged, at)
    if pronoun or tagged.words[at].endswith("$"):
        return False
    word = tagged.lower[at].rstrip(".")
    if word in tagged.rules.honorifics or word == "i" or (is_bare_suffix(word) and not tagged.words[at].isupper()):
        return False
    rules = tagged.rules
    if word in rules.posts and tagged.word(at + 1) in ("of", "at", "for", "and", ","):
        return False
    ordinary = word in rules.roles or word in rules.articles or word in rules.no_names
    return not ordinary or tagged.labels[at] in ("PERSON", "ORG") or follows_cue(tagged, at)


def _follows_person(tagged: Tagged, at: int) -> bool:
    before = at - 1
    while before >= 0 and (tagged.words[before] == "," or tagged.words[before] in common.POSTNOMINALS):
        before -= 1
    return before >= 0 and tagged.labels[before] == "PERSON"
