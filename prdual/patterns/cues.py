"""What in a sentence's structure speaks against a link without ruling it out. The score weighs each cue."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from prdual.nlp.lang.rules import Assertion
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.nlp.roles import APPOSITIONS, COMPLEMENT_CLAUSES, CONJUNCTS, OBJECTS, PREPOSITIONS, SUBJECTS


class Cue(NamedTuple):
    name: str
    meaning: str


CUES = (
    Cue("possessor", 'one of them only owns what the verb is about, as in "bought Acme\'s warehouse"'),
    Cue("noun_complement", 'one of them only completes what the verb is about, as in "a rival of Acme bought"'),
    Cue("modifier", 'one of them only describes what the verb is about, as in "the Acme chairman bought"'),
    Cue("other_person", 'the verb is about a relative or associate of one of them, as in "his wife was born"'),
    Cue("other_clause", "they are in different clauses, each with a subject of its own"),
    Cue("other_subject", "the verb that links them has another name as its subject"),
    Cue("other_object", 'the verb has another object, as in "bought ten engines from Acme"'),
    Cue("other_name", "the words that link them run through a third name"),
    Cue("topic_displaced", "one is the document's topic, but the clause is about someone or something else"),
    Cue("same_list", "they are items of one list"),
    Cue("parallel_clause", 'each is in one of two joined clauses with named subjects: "A bought B, and C sold D"'),
    Cue("uncertain_pronoun", "one of them is a pronoun that may as well stand for someone else"),
    Cue("in_brackets", "one of them is in brackets that belong to something else"),
    Cue("future", 'it is yet to happen, as in "will buy" and "agreed to buy"'),
    Cue("intended", 'it is only planned or was called off, as in "plans to buy" and "dropped its bid for"'),
    Cue("modal", 'it only may be so, as in "could buy"'),
    Cue("hearsay", 'it is only claimed, as in "reportedly bought"'),
)
_NO_CUES = dict.fromkeys((cue.name for cue in CUES), 0.0)

_EQUALS = CONJUNCTS | APPOSITIONS
_CLAUSES = frozenset({"conj", "advcl", "ccomp", "parataxis", "relcl", "acl", "cj", "rc"})
_ATTACHMENTS = {"poss": "possessor", "ag": "possessor"} | dict.fromkeys(("compound", "amod", "nmod"), "modifier")


def _moods(parse: Parse) -> Iterator[tuple[int, str]]:
    """The words that are put as less than a plain fact, each with the cue that says how."""
    words = parse.rules.assertion
    kinds = {"future": words.future, "intended": words.intentions, "hearsay": words.hearsay, "modal": words.modals}
    for at, word in enumerate(parse.words):
        cue = next((cue for cue, kind in kinds.items() if word in kind), None) if word in _mood_words(words) else None
        if cue and parse.roles[at] in ("aux", "advmod", "amod"):
            yield parse.heads[at], cue
        elif cue:
            yield from ((child, cue) for child in _complements(parse, at))
        elif word == "to" and parse.roles[at] == "aux" and parse.roles[parse.heads[at]] == "ROOT":
            yield parse.heads[at], "future"


def _complements(parse: Parse, head: int) -> Iterator[int]:
    """What is planned, agreed or claimed. A name is none: "blocked Acme"."""
    for at in [at for at, word in enumerate(parse.heads) if word == head != at]:
        role = parse.roles[at]
        if (
            role in COMPLEMENT_CLAUSES
            or (role in ("dobj", "nsubjpass") and parse.parts[at] == "NOUN")
            or role == "prep"
            and parse.words[at] in ("for", "of", "in")
        ):
            yield at


@cache
def _mood_words(words: Assertion) -> frozenset[str]:
    return words.future | words.intentions | words.hearsay | words.modals


class Structure:
    """One sentence's clauses. `mentions` are those that it holds."""

    def __init__(self, parse: Parse, mentions: list[Mention]) -> None:
        self._parse = parse
        self._subjects = {parse.heads[at]: at for at, role in enumerate(parse.roles) if role in SUBJECTS}
        self._objects = {parse.heads[at]: at for at, role in enumerate(parse.roles) if role in OBJECTS}
        self._moods: dict[int, dict[str, float]] = {}
        for word, cue in _moods(parse):
            self._moods.setdefault(word, {})[cue] = 1.0
        self._names: Mapping[int, Mention] = {
            at: mention for mention in mentions if mention.kind == "name" for at in range(mention.start, mention.end)
        }

    def cues(self, first: Mention, second: Mention, path: list[int], listed: bool) -> dict[str, float]:
        """Every cue, as 1 or 0. `path` leads from the first mention, or from the root for a topic, to the second."""
        cues = _NO_CUES.copy()
        cues["uncertain_pronoun"] = float(first.uncertain or second.uncertain)
        if listed:
            cues["same_list"] = 1.0
        elif path:
            for name in self._of_pair(first, second, path) if first.start >= 0 else self._of_topic(first, path):
                cues[name] = 1.0
            for word in path if self._moods else ():
                cues |= self._moods.get(word, {})
        return cues

    def reason(self, first: Mention, path: list[int]) -> str:
        """Why the structure leaves no doubt that the path links nothing, if it does."""
        if first.start < 0:
            subject = self._other_subject(first, path) if first.label == "PERSON" else None
            return "the clause is about another person" if subject is not None and self._is_person(subject) else ""
        words, heads = self._parse.words, self._parse.heads
        for verb in path:
            repeated = heads[verb] != verb and words[verb] == words[heads[verb]] and heads[verb] in path
            if (
                repeated
                and verb in self._subjects
                and heads[verb] in self._subjects
                and self._are_parallel(verb, heads[verb])
            ):
                return "they are in separate statements"
        return ""

    def _of_pair(self, first: Mention, second: Mention, path: list[int]) -> Iterator[str]:
        parse, pair = self._parse, (first.name, second.name)
        yield from self._attachment(path)
        yield from self._attachment(path[::-1])
        verbs = [word for word in path if word in self._subjects]
        if any(self._opens_clause(verb, path, pair) for verb in verbs) and len(verbs) > 1:
            yield "other_clause"
            joined = [
                verb for verb in verbs if parse.roles[verb] in ("conj", "ccomp", "advcl") and parse.heads[verb] in verbs
            ]
            if any(self._are_parallel(verb, parse.heads[verb]) for verb in joined):
                yield "parallel_clause"
        for verb in verbs:
            named = self._named(self._subjects[verb])
            if named and named.name not in pair and self._subjects[verb] not in path:
                yield "other_subject"
        for word in path[1:-1]:
            if word in self._objects and self._passes_object(word, path):
                yield "other_object"
            named = self._names.get(word)
            if named and named.name not in pair and not self._is_listed(word, path) and parse.parts[word] == "PROPN":
                yield "other_name"

    def _of_topic(self, topic: Mention, path: list[int]) -> Iterator[str]:
        yield from self._attachment(path[::-1])
        if self._other_subject(topic, path) is not None:
            yield "topic_displaced"

    def _other_subject(self, topic: Mention, path: list[int]) -> int | None:
        """The subject of the clause at the path's end, if it is a name or a person other than the topic."""
        verb = next((word for word in reversed(path) if word in self._subjects), None)
        if verb is None or (subject := self._subjects[verb]) in path:
            return None
        named = self._named(subject)
        return subject if (named.name != topic.name if named else self._is_person(subject)) else None

    def _attachment(self, path: list[int]) -> Iterator[str]:
        """How the mention at the path's start hangs on a noun that takes its place as the argument of a verb."""
        parse, at = self._parse, self._past_equals(path, 0)
        if not self._climbs(path, at):
            return
        cue = _ATTACHMENTS.get(parse.roles[path[at]])
        if not cue and parse.roles[path[at + 1]] in PREPOSITIONS and self._climbs(path, at + 1):
            cue, at = "noun_complement", at + 1
        noun = path[at + 1]
        if not cue or parse.parts[noun] not in ("NOUN", "PROPN"):
            return
        at = self._past_equals(path, at + 1)
        if not self._climbs(path, at):
            return
        verb = path[at + 1]
        if parse.roles[verb] in (*PREPOSITIONS, "agent") and self._climbs(path, at + 1):
            verb = path[at + 2]
        if parse.parts[verb] == "VERB" and parse.words[verb].lower() not in parse.rules.copulas:
            yield cue
            if parse.roles[path[at]] in SUBJECTS and (self._is_person(noun) or self._is_person(path[at])):
                yield "other_person"

    def _climbs(self, path: list[int], at: int) -> bool:
        return at + 1 < len(path) and self._parse.heads[path[at]] == path[at + 1]

    def _past_equals(self, path: list[int], at: int) -> int:
        """The place on the path of the word that a conjunct or an apposition stands for."""
        while self._parse.roles[path[at]] in _EQUALS and self._climbs(path, at):
            at += 1
        return at

    def _opens_clause(self, verb: int, path: list[int], pair: tuple[str, str]) -> bool:
        """Whether the path enters a clause here whose subject is no pronoun for either mention."""
        parse, subject = self._parse, self._subjects[verb]
        if parse.roles[verb] not in _CLAUSES or parse.heads[verb] not in path:
            return False
        named = self._names.get(subject)
        return parse.parts[subject] != "PRON" or bool(named and named.name not in pair)

    def _are_parallel(self, verb: int, other: int) -> bool:
        one, another = self._named(self._subjects[verb]), self._named(self._subjects[other])
        said = self._parse.lower(other) in self._parse.rules.saying
        return bool(one and another and one.name != another.name and not said)

    def _passes_object(self, verb: int, path: list[int]) -> bool:
        """The parser hangs "from Acme" on the verb or on its object, as it happens."""
        parse, thing = self._parse, self._objects[verb]
        if thing in (path[0], path[-1]):
            return False
        prepositions = (word for word in path if parse.roles[word] in PREPOSITIONS and parse.words[word] != "of")
        return any(parse.heads[word] in (verb, thing) for word in prepositions)

    def _is_listed(self, word: int, path: list[int]) -> bool:
        parse = self._parse
        return any(parse.heads[other] == word and parse.roles[other] in CONJUNCTS for other in path)

    def _named(self, noun: int) -> Mention | None:
        """The name that a noun is, or that stands in apposition to it."""
        parse = self._parse
        beside = (at for at in self._names if parse.heads[at] == noun and parse.roles[at] in APPOSITIONS)
        return self._names.get(noun if noun in self._names else next(beside, -1))

    def _is_person(self, noun: int) -> bool:
        word, rules, named = self._parse.lower(noun), self._parse.rules, self._names.get(noun)
        if word in rules.personal_pronouns or word in rules.people or word.removesuffix("s") in rules.people:
            return True
        return bool(named and named.label == "PERSON")
