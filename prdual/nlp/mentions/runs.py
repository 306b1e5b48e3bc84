"""Finds runs of capitalised words, with the particles, hyphens, initials and nicknames inside them."""

from collections.abc import Iterator

from prdual.nlp.lang import lexicon
from prdual.nlp.mentions.tagged import Span, Tagged
from prdual.nlp.mentions.works import is_nickname

_FUNCTION_PARTS = frozenset({"DET", "ADP", "PRON", "CCONJ", "SCONJ", "ADV", "AUX", "PUNCT", "PART", "NUM"})
_BEFORE_OPENING = lexicon.QUOTE_MARKS | lexicon.word_set(": . ! ? • * |")
_FIXED_OPENINGS = (("The", "Hague"), ("The", "Gambia"), ("Our", "Lady"))
_DAYS = lexicon.WEEKDAYS_AND_MONTHS
_COMMON_ENDINGS = ("s", "thing", "body", "Someone", "Everyone", "Anyone", "People", "Police")
_SIGNS = lexicon.word_set("& . ' ’ + ++ # /")
_INSIDE = _SIGNS | lexicon.HYPHENS | lexicon.PARTICLES | set(lexicon.QUOTES)


def find_runs(tagged: Tagged, opening: int) -> Iterator[Span]:
    """`opening` is the first word after any dateline."""
    marks = _name_words(tagged, opening)
    words, end = tagged.words, 0
    for at in [at for at, mark in enumerate(marks) if mark]:
        if at >= end:
            prefixed = at - 2 >= end and words[at - 1] == "-" and words[at - 2] in lexicon.PARTICLES
            start, end = at - 2 * prefixed, at + 1
            while step := _continuation(tagged, end, marks):
                end += step
            yield start, end


def _name_words(tagged: Tagged, opening: int) -> list[bool]:
    """Which words look like part of a name. Capitals say nothing in German, in a shout or at the start."""
    words, lower, parse = tagged.words, tagged.lower, tagged.parse
    if parse.language == "de" or (len(words) > 6 and not any(map(str.islower, words))):
        return [_is_tagged_name(tagged, at) and not word.islower() for at, word in enumerate(words)]
    marks = list(map(str.__ne__, words, lower))
    for at in [at for at, mark in enumerate(marks) if mark]:
        if tagged.taken[at] or words[at][0] in "'’" or "]" in words[at]:
            marks[at] = False
        elif words[at] == "I":
            marks[at] = _is_numeral_or_title(tagged, at, marks)
        elif lower[at] in _DAYS and not tagged.labels[at]:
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
    if at and marks[at - 1] and parts[at] != "PRON":
        return True
    return at + 1 < len(marks) and marks[at + 1] and parts[at + 1] in ("VERB", "AUX")


def _is_day_in_name(tagged: Tagged, at: int, marks: list[bool]) -> bool:
    """True in "Bloody Sunday" and "Sunday Times", but not in "left Iraq Sunday"."""
    neighbours = [near for near in (at - 1, at + 1) if 0 <= near < len(marks) and marks[near]]
    return any(not tagged.labels[near] and tagged.lower[near] not in lexicon.OPENERS | _DAYS for near in neighbours)


def _opens_name(tagged: Tagged, at: int, marks: list[bool]) -> bool:
    word, part, label = tagged.words[at], tagged.parse.parts[at], tagged.labels[at]
    followed = at + 1 < len(marks) and marks[at + 1]
    if len(word) > 1 and not word[1:].islower():
        return True
    if part in _FUNCTION_PARTS:
        counted = part == "NUM" and bool(label)
        return followed and (counted or label == "WORK" or (word, tagged.words[at + 1]) in _FIXED_OPENINGS)
    if part == "PROPN" or label or _has_particle(tagged, at, marks):
        return True
    if followed:
        return tagged.entity[at + 1] < 0 and (part != "VERB" or _is_defined(tagged, at + 2))
    if tagged.word(at + 1) in lexicon.TITLE_LINKS:
        return marks[at + 2 : at + 3] == [True] and not tagged.labels[at + 2] and _is_defined(tagged, at + 3)
    subject = part == "NOUN" and tagged.parse.roles[at].startswith("nsubj")
    return subject and not word.endswith(_COMMON_ENDINGS)


def _has_particle(tagged: Tagged, at: int, marks: list[bool]) -> bool:
    return at + 2 < len(marks) and tagged.words[at + 1] in lexicon.PARTICLES and _particles(tagged, at + 1, marks) > 0


def _is_defined(tagged: Tagged, end: int) -> bool:
    return tagged.word(end) in ("is", "was") and tagged.word(end + 1) in lexicon.ARTICLES


def _continuation(tagged: Tagged, at: int, marks: list[bool]) -> int:
    """How many more words, from this one on, belong to the name before it."""
    if at >= len(marks) or tagged.taken[at]:
        return 0
    if marks[at]:
        return int(tagged.parse.language != "de" or not _parts_german_names(tagged, at))
    word = tagged.words[at]
    if word not in _INSIDE:
        return int(word.isdigit() and len(word) < 4 and tagged.parse.heads[at] == at - 1)
    if word in ("+", "++", "#"):
        return int(tagged.parse.glued(at))
    if at + 1 == len(marks) or tagged.taken[at + 1]:
        return 0
    if word in lexicon.PARTICLES:
        return _particles(tagged, at, marks)
    if word in lexicon.QUOTES and not tagged.parse.glued(at):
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
    if sign in lexicon.HYPHENS:
        return capital or _continues_after_hyphen(tagged, at + 1)
    if sign == "/":
        return (before + after).isupper()
    return (capital and sign == ".") or (sign in "'’" and after.isalpha())


def _continues_after_hyphen(tagged: Tagged, at: int) -> bool:
    part = tagged.parse.parts[at]
    if tagged.word(at + 1) == "-" and tagged.word(at + 2):
        return tagged.lower[at] in lexicon.PARTICLES or not "".join(tagged.words[at + 2 : at + 5 : 2]).islower()
    return part in ("PROPN", "NUM") or (tagged.labels[at] == "PERSON" and part != "VERB")


def _nickname(tagged: Tagged, at: int, marks: list[bool]) -> int:
    for closing in (at + 2, at + 3):
        if tagged.word(closing) == lexicon.QUOTES[tagged.words[at]] and is_nickname(tagged.words, at, closing):
            return closing + 2 - at if marks[closing + 1] else 0
    return 0


def _particles(tagged: Tagged, at: int, marks: list[bool]) -> int:
    ordinary = tagged.parse.language == "de" or tagged.lower[at] in ("do", "am", "ten", "upon")
    if ordinary and not tagged.same_entity(at - 1, at) and tagged.parse.parts[at] != "PROPN":
        return 0
    after = at + 1 + (tagged.words[at + 1] in lexicon.PARTICLES)
    after += tagged.word(after) == "-"
    return after + 1 - at if after < len(marks) and marks[after] else 0
