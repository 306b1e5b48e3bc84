"""Finds what a word takes back by its meaning: "failed to buy", "reports that … are false", "no sign of", "without"."""

from collections.abc import Iterable, Iterator, Mapping

from prdual.nlp.lang.rules import Phrases
from prdual.nlp.parse import Parse
from prdual.nlp.roles import APPOSITIONS, COMPLEMENT_CLAUSES, OBJECTS, SUBJECTS

DENIED = "the sentence denies it"
SUPPOSED = "the sentence only supposes it"
DOUBTED = "the sentence gives it as someone's belief, or as a claim that is denied"
UNFULFILLED = "the sentence says that it was only sought, or did not happen"
ABSENT = "the sentence says that it is absent or excluded"

_PREDICATES = COMPLEMENT_CLAUSES | {"acomp", "attr", "oprd", "dobj", "pd"}
_INSIDE_NOUN_PHRASE = ("pobj", "prep", "conj", "pcomp")


def phrase_length(parse: Parse, at: int, phrases: Phrases) -> int:
    """The number of words in the phrase that starts here, or 0."""
    found = (len(each) for each in phrases if all(parse.lower(at + step) == word for step, word in enumerate(each)))
    return next(found, 0)


class Doubts:
    """`triggers` are the places of words that may take something back. The rest is what `Denials` has found."""

    def __init__(
        self, parse: Parse, triggers: Iterable[int], negated: Mapping[int, int], unasserted: Mapping[int, str]
    ) -> None:
        self._parse, self._words = parse, parse.rules.assertion
        self._negated, self._unasserted = negated, unasserted
        self._withdrawn: dict[int, str] = {}
        """No link may run through these words."""
        self._doubted: set[int] = set()
        """The clauses under these words are not asserted."""
        self._absent: set[int] = set()
        """Nouns whose whole phrase is said not to exist."""
        self._excepted: set[int] = set()
        """Nouns that exist, but take no part in the rest of the sentence."""
        for at in triggers:
            self._read(at)
        for word in negated:
            self._read_negated(word)

    def __bool__(self) -> bool:
        return bool(self._withdrawn or self._doubted or self._absent or self._excepted)

    def reason(self, path: list[int], top: int) -> str:
        """Why a link over this path, of which `top` is the highest word, is not asserted. Empty if it is."""
        if reason := next((self._withdrawn[word] for word in (top, *path) if word in self._withdrawn), ""):
            return reason
        if any(word in self._excepted for word in path if word != top) or (self._absent and self._is_absent(path, top)):
            return ABSENT
        if self._is_under_doubt(top):
            return DOUBTED
        return DOUBTED if self._doubted and any(map(self._is_doubted_clause, path)) else ""

    def _is_doubted_clause(self, verb: int) -> bool:
        """For a link that starts outside the clause, as from "Acme" in "Acme denied reports that it bought Beta"."""
        parse, head = self._parse, self._parse.heads[verb]
        if parse.lower(head) in self._words.reports and parse.lower(head + 1) == "that" and verb > head:
            return parse.parts[verb] == "VERB" and not self._doubted.isdisjoint((head, parse.heads[head]))
        return parse.roles[verb] in ("ccomp", "oc") and head in self._doubted

    def _children(self, head: int, roles: Iterable[str]) -> Iterator[int]:
        parse = self._parse
        return (at for at, word in enumerate(parse.heads) if word == head != at and parse.roles[at] in roles)

    def _withdraw(self, verb: int, reason: str) -> None:
        if self._parse.roles[verb] in ("amod", "compound"):
            # The parser took the gerund for a description of its own object.
            verb = self._parse.heads[verb]
        self._withdrawn |= dict.fromkeys([verb, *self._children(verb, ["conj"])], reason)

    def _read(self, at: int) -> None:
        parse, words, word = self._parse, self._words, self._parse.lower(at)
        negated = at in self._negated or parse.lower(at - 1) in words.negations
        if word in words.doubts and not (word in words.factives and negated):
            self._doubted.add(at)
            if parse.roles[at] in ("acomp", "attr", "pd", "amod"):
                self._doubted.add(parse.heads[at])
        if word in words.failures:
            self._read_failure(at)
        if (word in words.falsities or word in words.rebuttals) and not negated:
            self._read_falsity(at, word in words.falsities)
        if word in words.absences and parse.lower(at - 2) != "with":
            self._absent.update(self._head_from(at + 1 + (parse.lower(at + 1) == "of")))
        if word in words.preventions and not negated:
            self._read_prevention(at)
        if phrase_length(parse, at, words.exclusions) and not negated:
            self._read_exclusion(at)
        if size := phrase_length(parse, at, words.exceptions):
            self._excepted.update(self._head_from(at + size))

    def _read_negated(self, word: int) -> None:
        parse, words = self._parse, self._words
        if parse.lower(word) in words.evidence:
            self._absent.add(word)
        elif parse.lower(word) == "true":
            self._read_falsity(word, True)
        for child in self._children(word, SUBJECTS | OBJECTS | {"attr", "acomp"}):
            if parse.lower(word) in words.findings or parse.lower(child) in ("evidence", "proof"):
                self._absent.add(child)
            elif parse.lower(child) == "true":
                self._read_falsity(child, True)

    def _read_failure(self, at: int) -> None:
        parse = self._parse
        verbs = {verb for verb in self._children(at, ["xcomp"]) if verb > at}
        to = at + 1 + (parse.parts[at + 1 : at + 2] == ["ADV"])
        if parse.lower(to) == "to" and parse.parts[to + 1 : to + 2] in (["VERB"], ["AUX"]):
            verbs.add(parse.heads[to + 1] if parse.roles[to + 1].startswith("aux") else to + 1)
        if parse.lower(at - 1) not in ("successfully", "successful"):
            for verb in verbs:
                self._withdraw(verb, UNFULFILLED)

    def _read_falsity(self, at: int, plain: bool) -> None:
        """By the order of the words, since the parser often hangs a late "are false" on the wrong verb.

        `plain` is for "false" and its like, which may also be said of "this" or "which".
        """
        parse, reports = self._parse, self._words.reports
        verb = at
        while verb > 1 and (parse.parts[verb - 1] in ("VERB", "AUX", "ADV", "ADP", "DET", "PART")):
            verb -= 1
        is_predicate = "VERB" in parse.parts[verb:at] or (not plain and parse.lower(verb - 1) in reports)
        if not is_predicate or parse.parts[at + 1 : at + 2] == ["NOUN"] or parse.lower(at + 1) == "that":
            return
        subject = parse.lower(verb - 1)
        if subject in reports or (
            plain and (subject in ("this", "that", "which", "it") or parse.lower(verb) == "this")
        ):
            self._withdrawn |= dict.fromkeys(range(verb - 1), DENIED)
        for report in range(verb - 2, -1, -1):
            if parse.lower(report) in reports and parse.lower(report + 1) in ("that", "of"):
                self._withdrawn |= dict.fromkeys(range(report + 1, verb), DENIED)
                return

    def _read_prevention(self, at: int) -> None:
        """As in "barred Acme from buying" and "came close to buying"."""
        parse = self._parse
        for link in range(at + 1, min(at + 7, len(parse.words) - 1)):
            wanted = ("from", "against", "to", "of") if link == at + 1 else ("from",)
            if parse.words[link] in wanted and self._is_gerund(link + 1):
                self._withdraw(link + 1, UNFULFILLED)

    def _is_gerund(self, at: int) -> bool:
        parse = self._parse
        takes_object = parse.parts[at + 1 : at + 2] in (["PROPN"], ["DET"])
        return (
            parse.lower(at).endswith("ing")
            and parse.words[at].islower()
            and (parse.parts[at] == "VERB" or takes_object)
        )

    def _read_exclusion(self, verb: int) -> None:
        """A name is not denied by it: "Acme ruled out Oslo" says something of both."""
        if self._is_gerund(verb + 2):
            self._withdraw(verb + 2, UNFULFILLED)
        things = list(self._children(verb, OBJECTS | {"nsubjpass", "xcomp"}))
        self._absent.update(at for at in things or self._children(verb, SUBJECTS) if self._parse.parts[at] != "PROPN")

    def _head_from(self, start: int) -> Iterator[int]:
        """The phrase from here on is headed by its first word that hangs on something before it."""
        parse = self._parse
        if parse.lower(start) not in ("for", "that", "when", "in"):
            head = next((at for at in range(start, len(parse.words)) if parse.heads[at] < start), None)
            if head is not None and "," not in parse.words[start:head] and parse.parts[head] != "PUNCT":
                yield head

    def _is_absent(self, path: list[int], top: int) -> bool:
        """Names and appositions stand even there: "without Canberra, the capital of Australia"."""
        parse = self._parse
        if any(word in self._absent for word in path if word != top):
            return True
        if parse.parts[top] == "PROPN" or any(parse.roles[word] in APPOSITIONS for word in path):
            return False
        while top not in self._absent and parse.roles[top] in _INSIDE_NOUN_PHRASE and parse.heads[top] != top:
            if parse.roles[top] == "prep" and parse.lower(top) not in ("of", "for"):
                return False
            top = parse.heads[top]
        return top in self._absent

    def _is_under_doubt(self, top: int) -> bool:
        parse = self._parse
        if parse.roles[top] not in COMPLEMENT_CLAUSES and not self._completes_report(top):
            return False
        while (parse.roles[top] in _PREDICATES or self._completes_report(top)) and parse.heads[top] != top:
            top = parse.heads[top]
            if top in self._doubted or top in self._absent:
                return True
            if any(parse.lower(near) in self._words.factives for near in range(top, top + 3)):
                return False
            if top in self._unasserted or top in self._negated or top in self._withdrawn:
                return True
        return False

    def _completes_report(self, verb: int) -> bool:
        """The parser takes the clause in "reports that …" for a relative one as often as not."""
        parse, noun = self._parse, self._parse.heads[verb]
        return (
            parse.roles[verb] == "relcl"
            and parse.lower(noun) in self._words.reports
            and parse.lower(noun + 1) == "that"
        )
