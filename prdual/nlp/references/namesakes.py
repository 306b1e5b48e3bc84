"""Tells whether a short name stands for a fuller one, or for someone or something else of that name."""

from prdual.nlp import folding
from prdual.nlp.lang import common
from prdual.nlp.lang.rules import Rules
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.nlp.references.subject import Subject


class OwnNames:
    """The ways in which a document names its subject."""

    def __init__(self, subject: Subject | None, rules: Rules) -> None:
        self._subject = subject
        self._all = tuple(dict.fromkeys((subject.spelling, subject.name))) if subject else ()
        surname = subject.name.split()[1:][-1:] if subject and subject.gender else []
        surname = [word for word in surname if word.isalpha() and word.istitle() and word.lower() not in rules.calendar]
        self.spellings = (*self._all, *surname) if subject and subject.proper else ()
        """Those that are names wherever they stand."""
        self._words = [_bare(name) for name in self._all]
        self._personal = {
            word for words in self._words for word in (words[: words.index("of")] if "of" in words else words)
        }
        self._verdicts: dict[str, bool] = {}

    def include(self, mention: Mention, parse: Parse) -> bool:
        subject = self._subject
        if not subject or mention.kind not in ("name", "phrase"):
            return False
        if mention.span[0] == subject.span[0] and subject.span[1] <= mention.span[1] and _adds_suffix(mention, subject):
            return True
        if mention.span == subject.span or (mention.name in self._all and not subject.gender):
            return True
        if mention.kind != "name" or (mention.label == "NORP" and mention.name not in self._all):
            return False
        if not self.share(mention.name):
            return False
        return not subject.gender or not (_is_relative(mention, parse, subject.gender) or is_location(mention, parse))

    def share(self, name: str) -> bool:
        """Whether the subject goes by this name, as others may too."""
        if not self._subject:
            return False
        if name not in self._verdicts:
            words = _bare(name)
            part = bool(self._subject.gender and words) and self._personal.issuperset(words)
            self._verdicts[name] = part or words in self._words
        return self._verdicts[name]


def _adds_suffix(mention: Mention, subject: Subject) -> bool:
    """The raw text shows a name only up to its comma: "Acme" for "Acme, Inc."."""
    return common.without_generation(common.without_legal_form(mention.name)) == subject.spelling


def _bare(name: str) -> list[str]:
    words = folding.words(name)
    return words[1:] if words[:1] == ["the"] else words


def word_before(mention: Mention, parse: Parse) -> str:
    """In lower case, past a comma or the full stop of "Mr."."""
    words = [word for word in parse.words[max(mention.start - 2, 0) : mention.start] if word not in ",."]
    return words[-1].lower().rstrip(".") if words else ""


def _is_relative(mention: Mention, parse: Parse, gender: str) -> bool:
    """As in "his father, John Smith", "John Smith Sr." and, in a man's biography, "Mrs Smith"."""
    before = word_before(mention, parse)
    after = [word.rstrip(".") for word in parse.words[mention.end : mention.end + 2]]
    introduced = before in parse.rules.kin and parse.roles[parse.top(mention.start, mention.end)] not in (
        "nsubj",
        "poss",
    )
    return introduced or "Sr" in after or parse.rules.genders.get(before, gender) != gender


def is_location(mention: Mention, parse: Parse) -> bool:
    """Whether "Washington" is where something happens, whoever else has that name."""
    if mention.label != "PLACE" or " " in mention.name or word_before(mention, parse) not in parse.rules.locatives:
        return False
    return parse.rules.possessives.isdisjoint(parse.words[mention.end : mention.end + 1])


def is_lone(name: str) -> bool:
    """One word, or a surname with its particle."""
    first, _, rest = name.partition(" ")
    return (not rest or (" " not in rest and first.lower() in common.PARTICLES)) and not name.isupper()


def is_short_for(short: Mention, full: Mention) -> bool:
    if full.kind != "name" or " of " in full.name or len(full.name) <= len(short.name):
        return False
    last = (
        common.without_generation(full.name).lower().endswith((f" {short.name.lower()}", f" al-{short.name.lower()}"))
    )
    if full.label == "PERSON":
        return last or (short.label == "PERSON" and full.name.startswith(f"{short.name} "))
    return last and full.label == "ORG" and short.label in ("ORG", "PERSON")


def find_word(text: str, word: str, any_case: bool) -> int:
    """The first place where a word of the text starts like this one, or -1."""
    if any_case and len(lower := text.lower()) == len(text):
        text, word = lower, word.lower()
    at = text.find(word)
    while at > 0 and text[at - 1].isalnum():
        at = text.find(word, at + 1)
    return at
