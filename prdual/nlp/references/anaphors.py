"""Finds the words that refer back to a name, and chooses among the names that they may stand for."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from prdual.nlp.lang import common
from prdual.nlp.lang.given_names import gender_of
from prdual.nlp.lang.rules import Rules
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.nlp.references.namesakes import word_before
from prdual.nlp.roles import SUBJECTS

_THINGS = ("ORG", "PLACE", "WORK", "PRODUCT", "EVENT", "MISC", "LAW", "")


class Anaphor(NamedTuple):
    """A pronoun, or words such as "the company"."""

    start: int
    end: int
    gender: str
    noun: str
    plural: bool = False
    label: str = ""
    """What its noun can stand for."""

    def fits(self, mention: Mention) -> bool:
        if self.gender:
            return mention.label == "PERSON" or (mention.label != "WORK" and self.gender == gender_of(mention.name))
        return bool(self.label) and mention.label == self.label if self.noun else self.may_be(mention.label)

    def may_be(self, label: str) -> bool:
        """A band is "they", but a town or a book is not."""
        return label in (("ORG", "") if self.plural else _THINGS)


def find_anaphors(parse: Parse, subject_nouns: frozenset[str] | None) -> Iterator[Anaphor]:
    """Inside a sentence, "it" is too uncertain to follow unless the document has a subject."""
    rules = parse.rules
    cues = _referring_words(rules)
    for at in [at for at, word in enumerate(parse.words) if word in cues]:
        word = parse.words[at].lower()
        if word in rules.determiners:
            noun = parse.words[at + 1].lower() if at + 1 < len(parse.words) else ""
            if (noun in rules.label_of_noun or noun in (subject_nouns or ())) and _stands_alone(parse, at + 1):
                yield Anaphor(at, at + 2, "", noun, label=rules.label_of_noun.get(noun, ""))
        elif word in rules.personal_pronouns:
            yield Anaphor(at, at + 1, rules.personal_pronouns[word], "")
        elif _may_refer(parse, at, subject_nouns is not None) and not _is_empty(parse, at):
            yield Anaphor(at, at + 1, "", "", word in rules.plural_pronouns)


@cache
def _referring_words(rules: Rules) -> frozenset[str]:
    words = (*rules.personal_pronouns, *rules.thing_pronouns, *rules.determiners)
    return frozenset(spelling for word in words for spelling in (word, word.title()))


def _may_refer(parse: Parse, at: int, has_subject: bool) -> bool:
    return at == 0 or (has_subject and parse.roles[at] in (*SUBJECTS, "poss"))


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


def first_subject(parse: Parse, mentions: list[Mention]) -> Mention | None:
    """The first that is the subject of its clause."""
    return next((m for m in mentions if parse.roles[parse.top(m.start, m.end)] in SUBJECTS), None)


def bound_name(parse: Parse, anaphor: Anaphor, mentions: list[Mention]) -> Mention | None:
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
    if anaphor.gender:
        return [mention for mention in fitting if mention.label == "PERSON" or _may_be_person(parse, mention)]
    if anaphor.label != "PLACE":
        return fitting
    fitting = [mention for mention in fitting if _may_be_called(parse, mention, anaphor.noun)]
    pairs = [(a, b) for a, b in pairwise(fitting) if parse.words[a.end : b.start] == [","]]
    unlikely = [pair[anaphor.noun not in parse.rules.large_places] for pair in pairs]
    return [mention for mention in fitting if mention not in unlikely]


def _may_be_person(parse: Parse, mention: Mention) -> bool:
    """The pipeline takes many unfamiliar people for firms or places, but "Victoria Park" is none."""
    words = parse.words[mention.start : mention.end]
    before = parse.words[mention.start - 1].lower() if mention.start else ""
    if len(words) > 3 or common.legal_form(words[-1]) or words[-1].lower() in parse.rules.heads:
        return False
    return before not in parse.rules.articles and before not in parse.rules.locatives


def gender(parse: Parse, mention: Mention) -> str:
    """By what stands before the name ("Mrs", "his sister"), or else by the first name. Often nothing."""
    return parse.rules.genders.get(word_before(mention, parse)) or gender_of(mention.name)


def has_unnamed_subject(parse: Parse, anaphor: Anaphor, mentions: list[Mention]) -> bool:
    """Whether a sentence is about someone without a name who fits the pronoun: "His wife was a nurse"."""
    for at, role in enumerate(parse.roles):
        if role in SUBJECTS and parse.roles[parse.heads[at]] == "ROOT" and anaphor.gender:
            named = any(at in (m.start - 1, parse.heads[parse.top(m.start, m.end)]) and m.start > at for m in mentions)
            return not named and parse.rules.genders.get(parse.words[at]) == anaphor.gender
    return False


def has_rival(anaphor: Anaphor, chosen: Mention, previous: str, rules: Rules) -> bool:
    """Whether the sentence before opens with someone else who fits. Its raw text spares parsing it."""
    words = previous.replace(",", " ").split(maxsplit=4)[:4]
    if not anaphor.gender or any(word in chosen.name.split() for word in words):
        return False
    relative = any(rules.genders.get(word) == anaphor.gender for word in words[1:3])
    return relative or (all(map(str.istitle, words[:2])) and gender_of(" ".join(words[:2])) == anaphor.gender)


def _may_be_called(parse: Parse, place: Mention, noun: str) -> bool:
    """Matagorda Bay is not "the town", and in "Egypt's capital, Cairo" only one is "the country"."""
    head = place.name.rpartition(" ")[2].lower()
    before, after = parse.words[max(place.start - 2, 0) : place.start], parse.words[place.end : place.end + 3]
    if tuple(before) in parse.rules.before_towns or (after[1:2] == ["the"] and after[2:] == ["capital"]):
        return noun not in parse.rules.large_places
    if head in ("states", "kingdom", "republic") or before == ["capital", "of"] or after[1:2] == ["capital"]:
        return noun in parse.rules.large_places
    return head == noun or head not in parse.rules.heads


def acts_on(parse: Parse, mention: Mention, anaphor: Anaphor) -> bool:
    """In "Lee met him", the pronoun is someone other than Lee."""
    if parse.roles[anaphor.start] not in ("dobj", "dative", "pobj", "oa") or anaphor.noun:
        return False
    return parse.heads[parse.top(mention.start, mention.end)] in parse.ancestry(anaphor.start)[1:4]
