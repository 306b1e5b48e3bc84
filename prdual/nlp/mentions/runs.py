"""Finds runs of capitalised words, with the particles, hyphens, initials and nicknames inside them."""

from collections.abc import Iterator

from prdual.nlp.lang import common
from prdual.nlp.lang.given_names import is_given_name
from prdual.nlp.lang.rules import word_set
from prdual.nlp.mentions.companies import closes_name, is_legal_form
from prdual.nlp.mentions.tagged import Span, Tagged
from prdual.nlp.mentions.works import is_nickname

_FUNCTION_PARTS = frozenset({"DET", "ADP", "PRON", "CCONJ", "SCONJ", "ADV", "AUX", "PUNCT", "PART", "NUM"})
_BEFORE_OPENING = common.QUOTE_MARKS | word_set(": . ! ? • * |")
_COMMON_ENDINGS = ("s", "thing", "body", "Someone", "Everyone", "Anyone", "People", "Police")
_SIGNS = word_set("& . ' ’ + ++ # /")
_INSIDE = _SIGNS | common.HYPHENS | common.PARTICLES | set(common.QUOTES)


def find_runs(tagged: Tagged, opening: int) -> Iterator[Span]:
    """`opening` is the first word after any dateline."""
    marks = _name_words(tagged, opening)
    words, end = tagged.words, 0
    for at in [at for at, mark in enumerate(marks) if mark]:
        if at >= end:
            prefixed = at - 2 >= end and words[at - 1] == "-" and words[at - 2] in common.PARTICLES
            start, end = at - 2 * prefixed, at + 1
            while step := _continuation(tagged, end, marks):
                end += step
            yield start, end


def _name_words(tagged: Tagged, opening: int) -> list[bool]:
    """Which words look like part of a name. Capitals say nothing in German, in text of all capitals or at the start."""
    words, lower, parse = tagged.words, tagged.lower, tagged.parse
    if tagged.rules.capitalises_nouns or (len(words) > 6 and not any(map(str.islower, words))):
        return [_is_tagged_name(tagged, at) and not word.islower() for at, word in enumerate(words)]
    marks = list(map(str.__ne__, words, lower))
    for at in [at for at, mark in enumerate(marks) if mark]:
        if tagged.taken[at] or words[at][0] in "'’" or "]" in words[at]:
            marks[at] = False
        elif words[at] == "I":
            marks[at] = _is_numeral_or_title(tagged, at, marks)
        elif lower[at] in tagged.rules.calendar and not tagged.labels[at]:
            marks[at] = _is_day_in_name(tagged, at, marks)
        elif at in (0, opening) or words[at - 1] in _BEFORE_OPENING or not _is_text(words[0], at):
            marks[at] = _opens_name(tagged, at, marks)
    if not parse.text.isascii():
        for at, word in enumerate(words):
            if word.isalpha() and lower[at] == word.upper():
                marks[at] = _is_tagged_name(tagged, at)
    return marks


def _is_text(first: str, at: int) -> bool:
    """False for the word after a bullet, a bracket or an emoji that opens the sentence."""
    return at != 1 or first[0].isalnum()


def _is_tagged_name(tagged: Tagged, at: int) -> bool:
    named = bool(tagged.labels[at]) or tagged.parse.parts[at] == "PROPN"
    article = tagged.parse.parts[at] == "DET" and tagged.labels[at] == "PLACE" and at == 0
    return named and not article and tagged.words[at][0].isalnum() and not tagged.taken[at]


def _is_numeral_or_title(tagged: Tagged, at: int, marks: list[bool]) -> bool:
    parts = tagged.parse.parts
    if at and marks[at - 1] and (parts[at] != "PRON" or is_legal_form(tagged, at + 1)):
        return True
    return at + 1 < len(marks) and marks[at + 1] and parts[at + 1] in ("VERB", "AUX")


def _is_day_in_name(tagged: Tagged, at: int, marks: list[bool]) -> bool:
    """True in "Bloody Sunday" and "Sunday Times", but not in "left Iraq Sunday"."""
    neighbours = [near for near in (at - 1, at + 1) if 0 <= near < len(marks) and marks[near]]
    ordinary = tagged.rules.openers | tagged.rules.calendar
    return any(not tagged.labels[near] and tagged.lower[near] not in ordinary for near in neighbours)


def _opens_name(tagged: Tagged, at: int, marks: list[bool]) -> bool:
    word, part, label = tagged.words[at], tagged.parse.parts[at], tagged.labels[at]
    followed = at + 1 < len(marks) and marks[at + 1]
    if len(word) > 1 and not word[1:].islower():
        return True
    if tagged.word(at + 1) == "-" and tagged.parse.glued(at + 1) and marks[at + 2 : at + 3] == [True]:
        return True
    if part == "ADV" and tagged.parse.roles[at] == "nsubj" and tagged.lower[at] not in tagged.rules.openers:
        return _is_singular_subject(tagged, at)
    if part in _FUNCTION_PARTS:
        counted = part == "NUM" and bool(label)
        return followed and (counted or label == "WORK" or (word, tagged.words[at + 1]) in tagged.rules.fixed_openings)
    if tagged.lower[at] in tagged.rules.assertion.reports and tagged.word(at + 1) in ("of", "that"):
        return False
    if part == "PROPN" or label or _has_particle(tagged, at, marks):
        return True
    if _is_singular_subject(tagged, at) or (followed and _is_employer(tagged, at)):
        return True
    if followed and part == "ADJ" and tagged.parse.roles[at] == "compound":
        # The parser takes it for a noun, so the tagger has only guessed at an unfamiliar word.
        return True
    if followed:
        return tagged.entity[at + 1] < 0 and (part != "VERB" or _is_defined(tagged, at + 2))
    if tagged.word(at + 1) in tagged.rules.title_links:
        return marks[at + 2 : at + 3] == [True] and not tagged.labels[at + 2] and _is_defined(tagged, at + 3)
    subject = part == "NOUN" and tagged.parse.roles[at].startswith("nsubj")
    return subject and not word.endswith(_COMMON_ENDINGS)


def _is_singular_subject(tagged: Tagged, at: int) -> bool:
    """A verb, an adjective or a plural would not stand alone before "is" or "was"."""
    word = tagged.lower[at]
    odd = tagged.parse.parts[at] != "NOUN" or word.endswith("s")
    return (
        odd and tagged.word(at + 1) in ("is", "was", "has") and not word.endswith(("ing", "ed", "sis", "ness", "ics"))
    )


def _is_employer(tagged: Tagged, at: int) -> bool:
    """As in "Acme CEO Ann Lee" and "Acme Inc."."""
    if tagged.parse.parts[at] == "VERB" or tagged.lower[at] in tagged.rules.post_modifiers:
        return False
    return is_legal_form(tagged, at + 1) or (
        tagged.word(at + 1) in tagged.rules.posts and tagged.words[at + 1].isupper()
    )


def _has_particle(tagged: Tagged, at: int, marks: list[bool]) -> bool:
    return at + 2 < len(marks) and tagged.words[at + 1] in common.PARTICLES and _particles(tagged, at + 1, marks) > 0


def _is_defined(tagged: Tagged, end: int) -> bool:
    return (
        tagged.word(end) in tagged.rules.present_copulas | tagged.rules.past_copulas
        and tagged.word(end + 1) in tagged.rules.articles
    )


def _continuation(tagged: Tagged, at: int, marks: list[bool]) -> int:
    """How many more words, from this one on, belong to the name before it."""
    if at >= len(marks) or tagged.taken[at]:
        return 0
    if marks[at]:
        if closes_name(tagged, at):
            return 0
        return int(not tagged.rules.capitalises_nouns or not _parts_german_names(tagged, at))
    word = tagged.words[at]
    if word == "(":
        return _bracketed_nickname(tagged, at, marks)
    if word not in _INSIDE:
        return int(word.isdigit() and len(word) < 4 and tagged.parse.heads[at] == at - 1)
    if word in ("+", "++", "#"):
        return int(tagged.parse.glued(at))
    if at + 1 == len(marks) or tagged.taken[at + 1]:
        return 0
    if word in common.PARTICLES:
        return _particles(tagged, at, marks)
    if word in common.QUOTES and not tagged.parse.glued(at):
        return _nickname(tagged, at, marks)
    return 2 * _sign_joins(tagged, at, marks[at + 1])


def _parts_german_names(tagged: Tagged, at: int) -> bool:
    """Names stand side by side in "ist Paris Frankreichs Hauptstadt"."""
    return tagged.entity[at] != tagged.entity[at - 1] and bool(tagged.labels[at] and tagged.labels[at - 1])


def _sign_joins(tagged: Tagged, at: int, capital: bool) -> bool:
    """Whether a sign ties the next word to the name, as in "AT&T", "Sana'a", "AC/DC" and "Ban Ki-moon"."""
    before, sign, after = tagged.words[at - 1 : at + 2]
    if sign == "&":
        return capital
    if not tagged.parse.glued(at):
        return False
    if sign == "." and len(before) <= 2:
        return capital
    if not tagged.parse.glued(at + 1):
        return False
    if sign in common.HYPHENS:
        return capital or _continues_after_hyphen(tagged, at + 1)
    if sign == "/":
        return (before + after).isupper()
    return (capital and sign == ".") or (sign in "'’" and after.isalpha())


def _continues_after_hyphen(tagged: Tagged, at: int) -> bool:
    part = tagged.parse.parts[at]
    if tagged.word(at + 1) == "-" and tagged.word(at + 2):
        return tagged.lower[at] in common.PARTICLES or not "".join(tagged.words[at + 2 : at + 5 : 2]).islower()
    return part in ("PROPN", "NUM") or (tagged.labels[at] == "PERSON" and part != "VERB")


def _nickname(tagged: Tagged, at: int, marks: list[bool]) -> int:
    for closing in (at + 2, at + 3):
        if tagged.word(closing) == common.QUOTES[tagged.words[at]] and is_nickname(tagged.words, at, closing):
            return closing + 2 - at if marks[closing + 1] else 0
    return 0


def _bracketed_nickname(tagged: Tagged, at: int, marks: list[bool]) -> int:
    """As in "William (Billy) Franklin"."""
    if tagged.word(at + 2) != ")" or marks[at + 3 : at + 4] != [True] or not tagged.words[at + 1].istitle():
        return 0
    return 4 * is_given_name(tagged.words[at - 1])


def _particles(tagged: Tagged, at: int, marks: list[bool]) -> int:
    ordinary = tagged.rules.capitalises_nouns or tagged.lower[at] in ("do", "am", "ten", "upon")
    if ordinary and not tagged.same_entity(at - 1, at) and tagged.parse.parts[at] != "PROPN":
        return 0
    after = at + 1 + (tagged.words[at + 1] in common.PARTICLES)
    after += tagged.word(after) == "-"
    return after + 1 - at if after < len(marks) and marks[after] else 0
