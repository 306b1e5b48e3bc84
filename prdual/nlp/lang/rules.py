"""What a language's module provides. Words are in lower case, and a list that is left empty turns its rules off."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

Words = frozenset[str]
Phrases = tuple[tuple[str, ...], ...]

_NONE: Words = frozenset()
_NEVER = re.compile(r"(?!)")


def word_set(text: str) -> Words:
    return frozenset(text.split())


def phrases(text: str) -> Phrases:
    """From a list with commas between its items."""
    return tuple(tuple(item.split()) for item in text.split(","))


@dataclass(frozen=True, eq=False)
class Assertion:
    """Words that say whether a clause is put forward as true."""

    negations: Words = _NONE
    not_denying: Words = _NONE
    """Undo the negation before them: "not only"."""
    occasions: Words = _NONE
    """Nouns whose negation denies the verb: "at no time"."""
    contrasts: Words = _NONE
    """End a negation: "not in Paris but in Lyon"."""
    conditions: Words = _NONE
    condition_phrases: Phrases = ()
    inversions: Words = _NONE
    """Open a condition without "if": "had she stayed"."""
    modals: Words = _NONE
    subjunctives: Words = _NONE
    hedges: Words = _NONE
    """Adverbs that take back their verb: "wrongly"."""
    near_misses: Words = _NONE
    changes_of_degree: Words = _NONE
    """Verbs that a near miss only makes approximate: "almost doubled"."""
    failures: Words = _NONE
    """An infinitive after these did not come about: "failed to", "seeks to"."""
    doubts: Words = _NONE
    """A clause under these is not asserted: "denied that", "the myth that"."""
    factives: Words = _NONE
    """What follows these stands even if they are negated: "did not know that"."""
    reports: Words = _NONE
    """Nouns for something that was said, and may then be called false."""
    falsities: Words = _NONE
    rebuttals: Words = _NONE
    """Participles that call a report false: "were denied"."""
    evidence: Words = _NONE
    """Nouns whose negation denies what they are of: "no sign of"."""
    absences: Words = _NONE
    """What follows these is not there: "without", "lack of"."""
    findings: Words = _NONE
    """Verbs whose negation denies their subject or object: "was not seen"."""
    exclusions: Phrases = ()
    """Verbs that deny their subject or object: "ruled out"."""
    exceptions: Phrases = ()
    """What follows these takes no part: "instead of", "unlike"."""
    preventions: Words = _NONE
    """A gerund after these and a preposition did not come about: "barred from buying"."""
    future: Words = _NONE
    intentions: Words = _NONE
    """Say that something is planned or was called off."""
    hearsay: Words = _NONE


@dataclass(frozen=True, eq=False)
class Definitions:
    """Find, in raw text, the parts of a sentence such as "Ann Lee (born 1950) is a painter from Oslo"."""

    copula: re.Pattern[str] = _NEVER
    copula_and_article: re.Pattern[str] = _NEVER
    life_dates: re.Pattern[str] = _NEVER
    pronoun: re.Pattern[str] = _NEVER
    end_of_noun: re.Pattern[str] = _NEVER


@dataclass(frozen=True, eq=False)
class Rules:
    capitalises_nouns: bool = False
    """Then a capital does not mark a name."""
    has_title_case: bool = False
    """Whether headlines and titles capitalise all but the small words."""

    articles: Words = _NONE
    possessives: Words = _NONE
    coordinators: Words = _NONE
    respectively: Words = _NONE
    auxiliaries: Words = _NONE
    copulas: Words = _NONE
    present_copulas: Words = _NONE
    past_copulas: Words = _NONE
    formerly: Words = _NONE
    """Say that something no longer holds."""
    saying: Words = _NONE
    degrees: Words = _NONE
    """Adjectives that say how much, how often or how surely, and are no part of a term."""
    adjective_endings: tuple[str, ...] = ()
    """Those of adjectives made from names, such as "Kenyan"."""

    title_links: Words = _NONE
    """Stand in lower case inside the title of a work."""
    openers: Words = _NONE
    """Have a capital only because they open a sentence, or are no part of the name after them."""
    fixed_openings: Phrases = ()
    """Names that keep a small word at their start, in its own case."""
    no_names: Words = _NONE
    """Have capitals, and are no names."""
    calendar: Words = _NONE
    honorifics: Words = _NONE
    """Stand in front of a person's name, and are hardly ever part of a name."""
    roles: Words = _NONE
    """Also the ranks and offices that may be part of a name, as in "General Motors" and "Stephen King"."""
    posts: Words = _NONE
    """What someone or something is to an organisation: "Head of", "Subsidiary of"."""
    post_modifiers: Words = _NONE
    """Stand between an employer and a post: "Acme Senior Vice President"."""
    heads: Words = _NONE
    """Say what kind of thing a name stands for, as in "Bank of England" and "Prince Edward Island"."""
    trades: Words = _NONE
    """Pair up in the name of a firm: "Oil and Gas"."""
    possessors: Words = _NONE
    """Open names in which a possessive is no owner, as in "Queen's University"."""
    formal_styles: tuple[str, ...] = ()
    """Open the formal name of a place: "republic of"."""

    personal_pronouns: Mapping[str, str] = field(default_factory=dict)
    """Each with its gender, `he` or `she`."""
    thing_pronouns: Words = _NONE
    plural_pronouns: Words = _NONE
    determiners: Words = _NONE
    """Open a noun phrase that refers back: "the company"."""
    genders: Mapping[str, str] = field(default_factory=dict)
    """Of the honorifics and nouns that have one."""
    kin: Words = _NONE
    person_nouns: Words = _NONE
    place_nouns: Words = _NONE
    large_places: Words = _NONE
    before_towns: Phrases = ()
    locatives: Words = _NONE
    work_nouns: Words = _NONE
    work_cues: Words = _NONE
    """Announce a title."""
    label_of_noun: Mapping[str, str] = field(default_factory=dict)
    """What "the company" and its like can stand for."""
    synonyms: tuple[Words, ...] = ()
    """What is defined as one of a group may later be called by another."""

    definitions: Definitions = Definitions()
    assertion: Assertion = Assertion()

    @cached_property
    def people(self) -> Words:
        """All the nouns for a person."""
        return self.kin | self.person_nouns | self.roles
