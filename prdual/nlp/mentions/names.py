"""Finds whole proper names and titles of works in a sentence."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from prdual.nlp.lang import lexicon
from prdual.nlp.mention import Mention
from prdual.nlp.mentions.joining import joined
from prdual.nlp.mentions.runs import find_runs
from prdual.nlp.mentions.tagged import Span, Tagged
from prdual.nlp.mentions.works import follows_cue, quoted_titles

_DATELINE = re.compile(
    r"[A-Z][A-Z .'’-]{2,30}(?:, [A-Z][\w. ]{1,25}){0,2}"
    r"(?P<agency>\([\w ./-]{2,25}\))? ?(?:[—–]|--?) "
)
_NATIONALITY = ("ian", "can", "ish", "ese")
_NO_NAMES = lexicon.ROLES | lexicon.ARTICLES | lexicon.word_set("bc ad bce a.m p.m utc gmt")


def find_names(tagged: Tagged) -> list[Mention]:
    """Among the words that nothing else has taken."""
    parse, found = tagged.parse, []
    opening = _after_dateline(tagged)
    for start, end in quoted_titles(tagged):
        tagged.take(start, end)
        found.append(Mention(start, end, "name", parse.slice(start, end), "WORK"))
    pieces = [piece for start, end in find_runs(tagged, opening) for piece in _split(tagged, start, end)]
    for start, end in joined(tagged, pieces):
        if (end := _end_of_name(tagged, start, end)) > start:
            found.append(mention_of(tagged, start, end))
            if end < opening:
                found[-1].label = "PLACE"
            elif _is_genitive(tagged, end - 1) or _ends_in_full_stop(tagged, end - 1):
                found[-1].name = found[-1].name[:-1]
    return found


def mention_of(tagged: Tagged, start: int, end: int) -> Mention:
    inner = tagged.lower[start + 1 : end]
    label = tagged.labels[start + inner.index("of") if "of" in inner else end - 1] or tagged.labels[start]
    if end - start == 1 and not label and tagged.parse.parts[start] == "ADJ":
        label = "NORP"
    elif label != "NORP" and follows_cue(tagged, start) and tagged.word(end) not in lexicon.POSSESSIVES:
        label = label if tagged.parse.roles[tagged.parse.top(start, end)].startswith("nsubj") else "WORK"
    elif end - start > 1 and label == "NORP" and tagged.lower[end - 1] in lexicon.HEADS:
        label = ""
    elif start and label != "NORP" and _follows_honorific(tagged, start):
        label = "PERSON"
    return Mention(start, end, "name", tagged.parse.slice(start, end), label)


def _follows_honorific(tagged: Tagged, start: int) -> bool:
    return tagged.lower[start - 1].rstrip(".") in lexicon.HONORIFICS and tagged.words[start - 1][0].isupper()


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
            if tagged.lower[at].rstrip(".") in lexicon.ROLES and _is_role(tagged, at, end):
                if (lead := _end_of_employer(tagged, start, at)) > start:
                    yield start, lead
                start = at + 1 + (tagged.words[at + 1] == ".")
                break
        for at in range(start + 1, end):
            if _starts_another(tagged, start, at, end):
                yield start, at
                start = at
    yield start, end


def _is_role(tagged: Tagged, at: int, end: int) -> bool:
    """Whether a word such as "King" stands in front of the name that runs to `end`, and not inside it."""
    after, last = at + 1 + (tagged.words[at + 1] == "."), tagged.lower[end - 1]
    if after == end or not tagged.words[after][0].isalpha() or tagged.lower[after].rstrip(".") in lexicon.SUFFIXES:
        return False
    if last in lexicon.HEADS and tagged.labels[end - 1] != "PERSON":
        return False
    if tagged.lower[at].rstrip(".") in lexicon.HONORIFICS or _is_compound_rank(tagged, at):
        return last not in lexicon.ROLES or tagged.labels[end - 1] == "PERSON"
    if tagged.labels[at] == "PERSON":
        return not (at and tagged.same_entity(at - 1, at)) or tagged.lower[at - 1] in lexicon.ROLES
    return tagged.words[after][0].isupper() and not tagged.same_entity(at, end - 1)


def _is_compound_rank(tagged: Tagged, at: int) -> bool:
    return tagged.word(at - 1) == "-" and tagged.word(at - 2) in lexicon.ROLES


def _end_of_employer(tagged: Tagged, start: int, role: int) -> int:
    """Where the place or body in front of a role ends, or `start` if there is none."""
    if tagged.labels[start] in ("", "PERSON") or tagged.lower[start] in lexicon.ROLES:
        return start
    end = next((at for at in range(start, role) if not tagged.same_entity(start, at)), role)
    end -= tagged.lower[end - 1] in ("prime", "vice", "foreign", "deputy")
    portfolio = end - start == 1 and tagged.labels[start] == "ORG" and tagged.word(role) in ("minister", "secretary")
    return start if portfolio and tagged.words[start].istitle() else end


def _starts_another(tagged: Tagged, start: int, at: int, end: int) -> bool:
    before, after = tagged.labels[at - 1], tagged.labels[at]
    if not after or not tagged.words[at].istitle() or tagged.words[at - 1].islower() or tagged.parse.glued(at):
        return False
    if after == "PERSON" and end - at > 1 and tagged.word(at - 2) == "of" and tagged.lower[at - 1] in lexicon.HEADS:
        return True
    if tagged.entity[at - 1] == tagged.entity[at]:
        adjective = (
            at - 1 == start and tagged.parse.parts[start] == "ADJ" and tagged.lower[start].endswith(_NATIONALITY)
        )
        return adjective and after == "PERSON" and end - at > 1 and tagged.lower[start] != "christian"
    if tagged.lower[at] in lexicon.HEADS or not tagged.words[at - 1][-1].isalpha():
        return False
    if before == after == "PLACE":
        return tagged.parse.heads[at - 1] != at
    return before == "NORP" or (before in ("PLACE", "ORG") and after == "PERSON" and end - at > 1)


def _end_of_name(tagged: Tagged, start: int, end: int) -> int:
    """Without honours or an office at its end. It is `start` for what is no name at all."""
    words = tagged.words
    while (
        end > start and words[end - 1] in lexicon.POSTNOMINALS and (end - start > 3 or _follows_person(tagged, end - 1))
    ):
        end -= 1
    if end - start == 1:
        return end if _is_name_alone(tagged, start) else start
    if end > start and tagged.lower[end - 1] in lexicon.ROLES and _is_office(tagged, start, end - 1):
        return _end_of_employer(tagged, start, end - 1)
    return end


def _is_name_alone(tagged: Tagged, at: int) -> bool:
    pronoun = tagged.parse.parts[at] == "PRON" and tagged.words[at].istitle() and not follows_cue(tagged, at)
    if pronoun or tagged.words[at].endswith("$"):
        return False
    word = tagged.lower[at].rstrip(".")
    if word in lexicon.HONORIFICS or word == "i" or (word in lexicon.SUFFIXES and not tagged.words[at].isupper()):
        return False
    return word not in _NO_NAMES or tagged.labels[at] in ("PERSON", "ORG") or follows_cue(tagged, at)


def _follows_person(tagged: Tagged, at: int) -> bool:
    before = at - 1
    while before >= 0 and (tagged.words[before] == "," or tagged.words[before] in lexicon.POSTNOMINALS):
        before -= 1
    return before >= 0 and tagged.labels[before] == "PERSON"


def _is_office(tagged: Tagged, start: int, last: int) -> bool:
    """True for "German Foreign Minister", but not for "Stephen King" or "Port-au-Prince"."""
    if _is_compound_rank(tagged, last):
        return True
    if (tagged.parse.glued(last) and tagged.lower[last] not in lexicon.HONORIFICS) or follows_cue(tagged, start):
        return False
    label = tagged.labels[last]
    return not label or (label != "WORK" and tagged.lower[last] in lexicon.HONORIFICS)
