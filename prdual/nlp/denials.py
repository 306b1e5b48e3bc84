"""Tells what a sentence asserts from what it denies, asks or supposes."""

from collections.abc import Sequence
from functools import cache

from prdual.nlp.doubts import DENIED, SUPPOSED, Doubts, phrase_length
from prdual.nlp.lang.common import QUOTES
from prdual.nlp.lang.rules import Assertion
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.nlp.roles import CONJUNCTS

ASKED = "the sentence only asks it"


@cache
def _triggers(words: Assertion) -> frozenset[str]:
    """Every word at which a rule starts, so that most sentences cost one look-up a word."""
    openings = (phrase[0] for phrase in (*words.condition_phrases, *words.exclusions, *words.exceptions))
    lower = words.negations.union(
        *(words.conditions, words.inversions, words.modals, words.subjunctives, words.hedges, words.near_misses),
        *(words.failures, words.doubts, words.falsities, words.rebuttals, words.absences, words.preventions, openings),
    )
    return frozenset(spelling for word in lower for spelling in (word, word.title(), word.upper())) | {"?"}


class Denials:
    """Words inside `mentions`, such as those of a title, deny and ask nothing."""

    def __init__(self, parse: Parse, mentions: Sequence[Mention] = ()) -> None:
        self.parse, self._words = parse, parse.rules.assertion
        self.unasserted: dict[int, str] = {}
        """Each word that is not asserted, with the reason."""
        self.negated: dict[int, int] = {}
        """Each negated word, with the place of its negation."""
        self.denied_words: set[int] = set()
        """Those that follow a negation in its clause, which are no keywords of what the sentence does assert."""
        triggers = _triggers(self._words)
        found = [at for at, word in enumerate(parse.words) if word in triggers and self._counts(at, mentions)]
        for at in found:
            self._read(at)
        self._doubts = Doubts(parse, found, self.negated, self.unasserted)

    def __bool__(self) -> bool:
        return bool(self.unasserted or self.negated or self._doubts)

    def reason(self, path: list[int], top: int) -> str:
        """Why the words that link two mentions, of which `top` is the highest, are not asserted. Empty if they are."""
        if any(word in self.negated and not self._escapes(word, path) for word in path):
            return DENIED
        reasons = (self.unasserted[word] for word in (top, *path) if word in self.unasserted)
        return next(reasons, "") or self._doubts.reason(path, top)

    def _counts(self, at: int, mentions: Sequence[Mention]) -> bool:
        words = self.parse.words
        if at and words[at].istitle() and words[at - 1] not in (*QUOTES, ":", "."):
            return False
        return not any(mention.start <= at < mention.end and mention.end > 1 for mention in mentions)

    def _word(self, at: int) -> str:
        return self.parse.lower(at)

    def _read(self, at: int) -> None:
        parse, word, words = self.parse, self._word(at), self._words
        if word == "?":
            self.unasserted |= dict.fromkeys(range(self._start_of_question(at), at), ASKED)
        elif word in words.negations:
            self._read_negation(at)
        elif word in words.inversions and self._is_inverted(at):
            end = parse.words.index(",", at) if "," in parse.words[at:] else len(parse.words)
            self.unasserted |= dict.fromkeys(range(at, end), SUPPOSED)
        elif word in words.modals:
            if parse.parts[at] == "AUX" and self._is_unreal(at):
                self._suppose(parse.heads[at])
        elif word in words.subjunctives:
            self._suppose(at)
        elif word in words.near_misses:
            if parse.parts[at + 1 : at + 2] == ["VERB"] and self._word(at + 1) not in words.changes_of_degree:
                self.unasserted[at + 1] = "the sentence says that it only nearly happened"
        elif word in words.conditions or word in words.hedges:
            if not self._is_concession(at):
                self._suppose(parse.heads[at])
        elif size := phrase_length(parse, at, words.condition_phrases):
            self._suppose(parse.heads[at + size - 1])

    def _suppose(self, verb: int) -> None:
        """With the verbs that are joined to it: "if Acme grows and buys Beta"."""
        parse = self.parse
        joined = [at for at, head in enumerate(parse.heads) if head == verb and parse.roles[at] == "conj"]
        subordinate = parse.roles[verb] in ("advcl", "ccomp") and "," not in parse.words[verb : max(joined, default=0)]
        self.unasserted |= dict.fromkeys([verb, *(joined if subordinate else ())], SUPPOSED)

    def _is_inverted(self, at: int) -> bool:
        """As in "Had Acme bought Beta, it would have grown"."""
        words = self.parse.words
        if "?" in words or not any(word in self._words.modals for word in words[:at] + words[at + 1 :]):
            return False
        if at == 0:
            return "," in words
        named = self.parse.parts[at + 1 : at + 2] == ["PROPN"] and self.parse.parts[at - 1] not in ("PROPN", "PRON")
        return named and "have" in words[:at] and self._word(at - 1) != "have" and "VERB" in self.parse.parts[at + 2 :]

    def _is_concession(self, at: int) -> bool:
        """As in "even if it was", "if not the largest" and "perhaps best known"."""
        if self._word(at) in self._words.hedges:
            return self._word(at + 1) in ("best", "most")
        stated = self._word(self.parse.heads[at]) in self.parse.rules.copulas
        return (self._word(at - 1) in ("even", "auch") and stated) or self._word(at + 1) in ("not", "any")

    def _start_of_question(self, mark: int) -> int:
        """A question in quotes or brackets leaves the rest of the sentence standing."""
        parse, closed = self.parse, self._word(mark + 1)
        for at in range(mark - 1, -1, -1):
            if (parse.words[at], closed) == ("(", ")") or (closed and QUOTES.get(parse.words[at]) == closed):
                return at
        return mark - 1 if parse.words[mark - 1].isdigit() and closed else 0

    def _read_negation(self, at: int) -> None:
        parse, after = self.parse, self._word(at + 1)
        if after in self._words.not_denying or (after == "." and self._word(at) == "no") or self._word(at - 1) == "if":
            return
        head = parse.heads[at]
        if after == "longer" or self._word(at) in ("none", "nobody"):
            head = parse.heads[head] if head == at + 1 else head
        elif self._word(at) in ("not", "nicht") and self._word(at - 1) in ("", ",", "and", "but", "und"):
            head = self._noun_after(at) or head
        self.negated[head] = at
        if (
            self._word(at) == "no"
            and parse.roles[head] in ("nsubj", "nsubjpass")
            and after not in ("more", "fewer", "less")
        ):
            # "No patient had fever after aspirin" denies the verb, and not only the patient.
            self.negated.setdefault(parse.heads[head], at)
        elif self._word(at) == "no" and self._word(head) in self._words.occasions and parse.roles[head] == "pobj":
            self.negated.setdefault(parse.heads[parse.heads[head]], at)
        for word in range(at + 1, len(parse.words)):
            if parse.parts[word] in ("PUNCT", "CCONJ"):
                break
            self.denied_words.add(word)

    def _noun_after(self, negation: int) -> int:
        """In "Canberra, not Sydney, is the capital", only Sydney is denied. 0 if no noun follows."""
        if negation and self._word(negation + 1) in ("a", "an", "the"):
            return self.parse.heads[negation + 1]
        end = negation + 1
        while end < len(self.parse.words) and self.parse.parts[end] == "PROPN":
            end += 1
        return self.parse.top(negation + 1, end) if end > negation + 1 else 0

    def _is_unreal(self, modal: int) -> bool:
        """Plain "would" tells a story ("he would marry her in 1950"), and "may cause" reports a finding."""
        word, verb = self._word(modal), self._word(self.parse.heads[modal])
        if word == "should" or any(other.lower() in ("if", "unless") for other in self.parse.words):
            return True
        if word in ("would", "could") and self._word(modal + 1) == "have":
            return True
        return word != "will" and verb in ("be", "been") and self._word(modal + 1) != "later"

    def _escapes(self, negated: int, path: list[int]) -> bool:
        """Whether the path leaves the negation, as in "not in Paris but in Lyon" or "did not open until 1990"."""
        parse, negation = self.parse, self.negated[negated]
        for word in path:
            if word > negation and self._word(word) == "until":
                return True
            if word > max(negation, negated) and parse.roles[word] in CONJUNCTS and parse.roles[word] != "cd":
                between = parse.words[negation:word]
                own_tense = parse.words[word].endswith("ed") and not parse.words[negated].endswith(("ed", "n"))
                apart = own_tense or (parse.parts[negated] == "NOUN" and "," in between)
                if not self._words.contrasts.isdisjoint(between) or ("and" in between and apart):
                    return True
        return False
