"""What in a sentence's structure speaks against a link without ruling it out. The score weighs each cue."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from prdual.nlp.lang import lexicon
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse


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
)
_NO_CUES = dict.fromkeys((cue.name for cue in CUES), 0.0)

_SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass", "sb"})
_OBJECTS = frozenset({"dobj", "obj", "oa"})
_EQUALS = frozenset({"conj", "appos", "cj", "cd", "app"})
_PREPOSITIONS = frozenset({"prep", "dative", "mo", "op", "mnr", "pg"})
_CLAUSES = frozenset({"conj", "advcl", "ccomp", "parataxis", "relcl", "acl", "cj", "rc"})
_ATTACHMENTS = {"poss": "possessor", "ag": "possessor"} | dict.fromkeys(("compound", "amod", "nmod"), "modifier")
_COPULAS = lexicon.word_set("is are was were be been being 's became become becomes remains remained ist war sind")
_PEOPLE = lexicon.KIN | lexicon.PERSON_NOUNS | lexicon.ROLES


class Structure:
    """One sentence's clauses. `mentions` are those that it holds."""

    def __init__(self, parse: Parse, mentions: list[Mention]) -> None:
        self._parse = parse
        self._subjects = {parse.heads[at]: at for at, role in enumerate(parse.roles) if role in _SUBJECTS}
        self._objects = {parse.heads[at]: at for at, role in enumerate(parse.roles) if role in _OBJECTS}
        self._names: Mapping[int, Mention] = {
            at: mention for mention in mentions if mention.kind == "name" for at in range(mention.start, mention.end)
        }

    def cues(self, first: Mention, second: Mention, path: list[int], listed: bool) -> dict[str, float]:
        """Every cue, as 1 or 0. `path` leads from the first mention, or from the root for a topic, to the second."""
        cues = _NO_CUES.copy()
        if listed:
            cues["same_list"] = 1.0
        elif path:
            for name in self._of_pair(first, second, path) if first.start >= 0 else self._of_topic(first, path):
                cues[name] = 1.0
        return cues

    def _of_pair(self, first: Mention, second: Mention, path: list[int]) -> Iterator[str]:
        parse, pair = self._parse, (first.name, second.name)
        yield from self._attachment(path)
        yield from self._attachment(path[::-1])
        verbs = [word for word in path if word in self._subjects]
        if any(self._opens_clause(verb, path, pair) for verb in verbs) and len(verbs) > 1:
            yield "other_clause"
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
        verb = next((word for word in reversed(path) if word in self._subjects), None)
        if verb is None or self._subjects[verb] in path:
            return
        subject = self._subjects[verb]
        named = self._named(subject)
        if (named.name != topic.name) if named else self._is_person(subject):
            yield "topic_displaced"

    def _attachment(self, path: list[int]) -> Iterator[str]:
        """How the mention at the path's start hangs on a noun that takes its place as the argument of a verb."""
        parse, at = self._parse, self._past_equals(path, 0)
        if not self._climbs(path, at):
            return
        cue = _ATTACHMENTS.get(parse.roles[path[at]])
        if not cue and parse.roles[path[at + 1]] in _PREPOSITIONS and self._climbs(path, at + 1):
            cue, at = "noun_complement", at + 1
        noun = path[at + 1]
        if not cue or parse.parts[noun] not in ("NOUN", "PROPN"):
            return
        at = self._past_equals(path, at + 1)
        if not self._climbs(path, at):
            return
        verb = path[at + 1]
        if parse.roles[verb] in (*_PREPOSITIONS, "agent") and self._climbs(path, at + 1):
            verb = path[at + 2]
        if parse.parts[verb] == "VERB" and parse.words[verb].lower() not in _COPULAS:
            yield cue
            if parse.roles[path[at]] in _SUBJECTS and (self._is_person(noun) or self._is_person(path[at])):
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

    def _passes_object(self, verb: int, path: list[int]) -> bool:
        """The parser hangs "from Acme" on the verb or on its object, as it happens."""
        parse, thing = self._parse, self._objects[verb]
        if thing in (path[0], path[-1]):
            return False
        prepositions = (word for word in path if parse.roles[word] in _PREPOSITIONS and parse.words[word] != "of")
        return any(parse.heads[word] in (verb, thing) for word in prepositions)

    def _is_listed(self, word: int, path: list[int]) -> bool:
        parse = self._parse
        return any(parse.heads[other] == word and parse.roles[other] in ("conj", "cj", "cd") for other in path)

    def _named(self, noun: int) -> Mention | None:
        """The name that a noun is, or that stands in apposition to it."""
        parse = self._parse
        beside = (at for at in self._names if parse.heads[at] == noun and parse.roles[at] in ("appos", "app"))
        return self._names.get(noun if noun in self._names else next(beside, -1))

    def _is_person(self, noun: int) -> bool:
        word = self._parse.words[noun].lower()
        named = self._names.get(noun)
        return word in _PEOPLE or word.removesuffix("s") in _PEOPLE or bool(named and named.label == "PERSON")
