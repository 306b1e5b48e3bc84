"""Tells what a sentence asserts from what it denies, asks or supposes."""

from collections.abc import Sequence

from prdual.nlp.lang.lexicon import QUOTES, word_set
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse

_NEGATIONS = word_set("not n't n’t never no neither nor cannot none nobody")
_NEGATIONS_DE = word_set("nicht nie niemals kein keine keiner keinen keinem keineswegs weder")
_CONDITIONS = word_set("if whether unless supposing assuming")
_CONDITIONS_DE = word_set("wenn falls ob sofern")
_MODALS = word_set("would should could might may will")
_SUBJUNCTIVES_DE = word_set("wäre wären würde würden hätte hätten sei seien könnte sollte")
_HEDGES = word_set(
    """mistakenly wrongly falsely erroneously incorrectly supposedly perhaps maybe
    fälschlich fälschlicherweise irrtümlich angeblich vielleicht"""
)
_FAILURES = word_set(
    """deny denies denied denying pretend pretends pretended fail fails failed refuse refuses refused declined
    rumoured rumored wish wishes wished hope hopes hoped unlikely"""
)
"""Neither a clause nor an infinitive under these is asserted."""
_DOUBTS = _FAILURES | word_set(
    """doubt doubts doubted suppose supposed imagine imagined assume assumes assumed think thinks thought believe
    believes believed guess false untrue wrong myth misconception mistake rumour rumor rumours rumors
    angenommen glauben glaubt glaubte denken denkt meinen behaupten behauptet bestreitet stimmt falsch irrtum"""
)
_FACTIVES = word_set(
    """know knows knew known realise realised realize realized notice noticed forget forgot aware surprising surprise
    secret coincidence wonder doubt deny wissen weiß wusste"""
)
"""What follows these stands even if they are negated."""
_NOT_DENYING = word_set("only just until least nur erst")
_CONTRASTS = word_set("but sondern")

_SIGNS = {
    language: frozenset(
        spelling for word in words | _HEDGES | _DOUBTS for spelling in (word, word.title(), word.upper())
    )
    for language, words in {
        "en": _NEGATIONS | _CONDITIONS | _MODALS,
        "de": _NEGATIONS_DE | _CONDITIONS_DE | _SUBJUNCTIVES_DE,
    }.items()
}
_CLAUSES = ("ccomp", "xcomp", "acl", "oc", "csubj", "re")
_PREDICATES = (*_CLAUSES, "acomp", "attr", "oprd", "dobj", "pd")
_CONJUNCTS = ("conj", "cj")


class Denials:
    """Words inside `mentions`, such as those of a title, deny and ask nothing."""

    def __init__(self, parse: Parse, mentions: Sequence[Mention] = ()) -> None:
        self.parse = parse
        self.unasserted: set[int] = set()
        self.negated: dict[int, int] = {}
        """Each negated word, with the place of its negation."""
        self.doubted: set[int] = set()
        self.denied_words: set[int] = set()
        """Those that follow a negation in its clause, which are no keywords of what the sentence does assert."""
        signs = _SIGNS.get(parse.language, frozenset())
        for at in [at for at, word in enumerate(parse.words) if word in signs or word == "?"]:
            if not any(mention.start <= at < mention.end and mention.end > 1 for mention in mentions):
                self._read_sign(at)

    def __bool__(self) -> bool:
        return bool(self.unasserted or self.negated or self.doubted)

    def cover(self, path: list[int], top: int) -> bool:
        """Whether the words that link two mentions, of which `top` is the highest, are not asserted."""
        if top in self.unasserted or not self.unasserted.isdisjoint(path):
            return True
        if any(word in self.negated and not self._escapes(word, path) for word in path):
            return True
        return self.parse.roles[top] in _CLAUSES and self._is_under_doubt(top)

    def _word(self, at: int) -> str:
        return self.parse.words[at].lower() if 0 <= at < len(self.parse.words) else ""

    def _read_sign(self, at: int) -> None:
        parse, word = self.parse, self._word(at)
        if word == "?":
            self.unasserted.update(range(self._start_of_question(at), at))
        elif at and parse.words[at].istitle() and parse.words[at - 1] not in (*QUOTES, ":"):
            return
        elif word in _NEGATIONS or word in _NEGATIONS_DE:
            self._read_negation(at)
        elif word in _MODALS:
            if parse.parts[at] == "AUX" and self._is_unreal(at):
                self.unasserted.add(parse.heads[at])
        elif word in _SUBJUNCTIVES_DE:
            self.unasserted.add(at)
        elif word in _DOUBTS:
            self._read_doubt(at)
        elif not self._is_concession(at):
            self.unasserted.add(parse.heads[at])

    def _is_concession(self, at: int) -> bool:
        """As in "even if", "if not the largest" and "perhaps best known"."""
        if self._word(at) in _HEDGES:
            return self._word(at + 1) in ("best", "most")
        return self._word(at - 1) in ("even", "auch") or self._word(at + 1) in ("not", "any")

    def _start_of_question(self, mark: int) -> int:
        """A question in quotes or brackets leaves the rest of the sentence standing."""
        parse, closed = self.parse, self._word(mark + 1)
        for at in range(mark - 1, -1, -1):
            if (parse.words[at], closed) == ("(", ")") or (closed and QUOTES.get(parse.words[at]) == closed):
                return at
        return mark - 1 if parse.words[mark - 1].isdigit() and closed else 0

    def _read_negation(self, at: int) -> None:
        parse, after = self.parse, self._word(at + 1)
        if after in _NOT_DENYING or (after == "." and self._word(at) == "no") or self._word(at - 1) == "if":
            return
        head = parse.heads[at]
        if after == "longer" or self._word(at) in ("none", "nobody"):
            head = parse.heads[head] if head == at + 1 else head
        elif self._word(at) in ("not", "nicht") and self._word(at - 1) in ("", ",", "and", "but", "und"):
            head = self._noun_after(at) or head
        self.negated[head] = at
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

    def _read_doubt(self, at: int) -> None:
        parse, word = self.parse, self._word(at)
        if word == "stimmt" or (word in _FACTIVES and self._word(at - 1) in _NEGATIONS):
            return
        self.doubted.add(at)
        if parse.roles[at] in ("acomp", "attr", "pd", "amod"):
            self.doubted.add(parse.heads[at])
        if word in _FAILURES:
            below = enumerate(zip(parse.heads, parse.roles, strict=True))
            self.unasserted.update(child for child, (head, role) in below if head == at and role == "xcomp")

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
            if word > max(negation, negated) and parse.roles[word] in _CONJUNCTS:
                between = parse.words[negation:word]
                own_tense = parse.words[word].endswith("ed") and not parse.words[negated].endswith(("ed", "n"))
                apart = own_tense or (parse.parts[negated] == "NOUN" and "," in between)
                if not _CONTRASTS.isdisjoint(between) or ("and" in between and apart):
                    return True
        return False

    def _is_under_doubt(self, top: int) -> bool:
        parse = self.parse
        while parse.roles[top] in _PREDICATES and parse.heads[top] != top:
            top = parse.heads[top]
            if top in self.doubted:
                return True
            if any(self._word(near) in _FACTIVES for near in range(top, top + 3)):
                return False
            if top in self.unasserted or top in self.negated:
                return True
        return False
