"""Finds the words that refer back to a name, and chooses among the names that they may stand for."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from prdual.nlp.lang import lexicon
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse

_SUBJECT_ROLES = ("nsubj", "nsubjpass", "sb")
_THINGS = ("ORG", "PLACE", "WORK", "PRODUCT", "EVENT", "MISC", "LAW", "")
_PRONOUNS = lexicon.PERSONAL_PRONOUNS | dict.fromkeys(lexicon.THING_PRONOUNS, "")
_DETERMINERS = {"en": ("the", "this"), "de": ("die", "das", "der")}
_CUES = {
    language: frozenset(spelling for word in words for spelling in (word, word.title()))
    for language, words in {
        "en": (*_PRONOUNS, *_DETERMINERS["en"]),
        "de": (*lexicon.GERMAN_PRONOUNS, *_DETERMINERS["de"]),
    }.items()
}
_BEFORE_TOWNS = (["capital", ","], ["city", ","], ["city", "of"], ["town", "of"], ["village", "of"])
_LARGE_PLACES = ("country", "nation", "state", "land")


class Anaphor(NamedTuple):
    """A pronoun, or words such as "the company"."""

    start: int
    end: int
    gender: str
    noun: str
    plural: bool = False

    def fits(self, mention: Mention) -> bool:
        if self.gender:
            return mention.label == "PERSON"
        return mention.label == lexicon.LABEL_OF_NOUN.get(self.noun) if self.noun else self.may_be(mention.label)

    def may_be(self, label: str) -> bool:
        """A band is "they", but a town or a book is not."""
        return label in (("ORG", "") if self.plural else _THINGS)


def find_anaphors(parse: Parse, subject_nouns: frozenset[str] | None) -> Iterator[Anaphor]:
    """Inside a sentence, "it" is too uncertain to follow unless the document has a subject."""
    cues = _CUES.get(parse.language, frozenset())
    pronouns = lexicon.GERMAN_PRONOUNS if parse.language == "de" else _PRONOUNS
    for at in [at for at, word in enumerate(parse.words) if word in cues]:
        gender = pronouns.get(parse.words[at].lower())
        if gender is None:
            noun = parse.words[at + 1].lower() if at + 1 < len(parse.words) else ""
            if (noun in lexicon.LABEL_OF_NOUN or noun in (subject_nouns or ())) and _stands_alone(parse, at + 1):
                yield Anaphor(at, at + 2, "", noun)
        elif gender or (_may_refer(parse, at, subject_nouns is not None) and not _is_empty(parse, at)):
            yield Anaphor(at, at + 1, gender, "", parse.words[at].lower() in ("they", "their"))


def _may_refer(parse: Parse, at: int, has_subject: bool) -> bool:
    return at == 0 or (has_subject and parse.roles[at] in (*_SUBJECT_ROLES, "poss"))


def _is_empty(parse: Parse, at: int) -> bool:
    """Whether "it" only holds the place of a clause, as in "It is said that"."""
    if parse.roles[at] in ("expl", "ep", "ph"):
        return True
    verb = parse.heads[at]
    clause = "that" in parse.words[verb + 1 : verb + 3] or "whether" in parse.words[verb + 1 : verb + 4]
    return clause and parse.roles[at] != "poss" and parse.words[at + 1 : at + 2] in (["is"], ["was"], ["seems"])


def _stands_alone(parse: Parse, noun: int) -> bool:
    """False in "the city of Paris", "the city council" and "the band Queen"."""
    if parse.parts[noun] != "NOUN" or parse.roles[noun] in ("compound", "appos", "nmod", "attr", "pd", "app"):
        return False
    following = parse.words[noun + 1] if noun + 1 < len(parse.words) else ""
    if following in ("of", "von", '"', "“") or following[:1].isupper():
        return False
    return not any(parse.heads[at] == noun and parse.roles[at] == "appos" for at in range(noun, len(parse.words)))


def doer(parse: Parse, mentions: list[Mention]) -> Mention | None:
    """The first that is the subject of its clause."""
    return next((m for m in mentions if parse.roles[parse.top(m.start, m.end)] in _SUBJECT_ROLES), None)


def owner(parse: Parse, anaphor: Anaphor, mentions: list[Mention]) -> Mention | None:
    """The name that the wording ties a pronoun to, as in "Ann Lee and her son" or "Ann Lee said she"."""
    at = anaphor.start
    for mention in reversed(mentions):
        between = parse.words[mention.end : at]
        if between in (["and"], ["with"], [",", "and"]) and parse.roles[at] == "poss":
            return mention
        if between[:1] in (["said"], ["says"]) and between[1:] in ([], ["that"]):
            return mention
    return None


def candidates(parse: Parse, anaphor: Anaphor, mentions: list[Mention]) -> list[Mention]:
    """The names that fit. Of "Lyon, France", "the country" is the second and "the city" the first."""
    fitting = [mention for mention in mentions if mention.kind == "name" and anaphor.fits(mention)]
    if lexicon.LABEL_OF_NOUN.get(anaphor.noun) != "PLACE":
        return fitting
    fitting = [mention for mention in fitting if _may_be_called(parse, mention, anaphor.noun)]
    pairs = [(a, b) for a, b in pairwise(fitting) if parse.words[a.end : b.start] == [","]]
    unlikely = [pair[anaphor.noun not in _LARGE_PLACES] for pair in pairs]
    return [mention for mention in fitting if mention not in unlikely]


def _may_be_called(parse: Parse, place: Mention, noun: str) -> bool:
    """Matagorda Bay is not "the town", and in "Egypt's capital, Cairo" only one is "the country"."""
    head = place.name.rpartition(" ")[2].lower()
    before, after = parse.words[max(place.start - 2, 0) : place.start], parse.words[place.end : place.end + 3]
    if before in _BEFORE_TOWNS or (after[1:2] == ["the"] and after[2:] == ["capital"]):
        return noun not in _LARGE_PLACES
    if head in ("states", "kingdom", "republic") or before == ["capital", "of"] or after[1:2] == ["capital"]:
        return noun in _LARGE_PLACES
    return head == noun or head not in lexicon.HEADS


def acts_on(parse: Parse, mention: Mention, anaphor: Anaphor) -> bool:
    """In "Lee met him", the pronoun is someone other than Lee."""
    if parse.roles[anaphor.start] not in ("dobj", "dative", "pobj", "oa") or anaphor.noun:
        return False
    return parse.heads[parse.top(mention.start, mention.end)] in parse.ancestry(anaphor.start)[1:4]
