"""Works out what links two mentions in a sentence, for the views to describe."""

import unicodedata
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from itertools import compress
from typing import NamedTuple

from prdual.nlp.denials import Denials
from prdual.nlp.lang import LANGUAGES, common, rules_for
from prdual.nlp.mention import AMOUNT_KINDS, Mention
from prdual.nlp.parse import Parse
from prdual.patterns.asides import Aside, find_asides, honours, left_out, reference_kind
from prdual.patterns.cues import Structure
from prdual.patterns.lists import find_lists
from prdual.patterns.parallels import Parallels
from prdual.patterns.paths import Paths

FARTHEST = 25
"""Words between two mentions. Pairs further apart are nearly all unrelated, and their number grows quadratically."""
AROUND = 8
"""How many words on either side of the pair a pattern or a hint can see."""
NEARBY = 4
"""How far outside the pair a keyword may stand."""

_SAME_WORD = {"are": "is", "were": "was", "—": "–", "-": "–", "−": "–", "--": "–"}
# The tokenizer takes these for emoticons.
_SAME_WORD |= {"(;": "(", "(:": "(", "):": ")", ";)": ")", ":)": ")"}
_RESERVED = str.maketrans({"#": "♯", "*": "∗", "⋯": "·", "←": "‹", "→": "›", "’": "'"})
_CONTENT = frozenset({"NOUN", "VERB", "ADJ"})
_ANY_ARTICLE = frozenset().union(*(rules_for(language).articles for language in LANGUAGES))
_SIDE_ROLES = frozenset({"amod", "compound", "dobj", "attr", "appos", "nsubj", "nsubjpass", "nk", "oa", "pd", "oprd"})


@lru_cache(maxsize=100_000)
def plain_word(word: str) -> str:
    """A word as patterns spell it. The signs that mean something in a pattern are replaced."""
    word = "_".join(unicodedata.normalize("NFKC", word).lower().translate(_RESERVED).split()) or "_"
    return "–" if word.startswith("..") else _SAME_WORD.get(word, word)


@lru_cache(maxsize=100_000)
def shown_word(word: str, articles: frozenset[str] = _ANY_ARTICLE) -> str:
    """What stands for a plain word in a pattern's wording, if anything. A hint does not say its language."""
    return "" if word in articles or word in common.QUOTE_MARKS else "<number>" if word[0].isdigit() else word


class Drop(NamedTuple):
    """Why two mentions are not linked."""

    reason: str
    """In plain words."""
    denied: bool
    """Whether the sentence does not assert a link. Otherwise it may, but the two are past one of the limits."""


@dataclass(slots=True)
class Link:
    first: str
    """`#1`, or `#1(topic)` if the sentence does not hold the first mention but the document is about it."""
    in_sentence: bool
    main: bool
    before: list[str]
    between: list[str]
    after: list[str]
    content_before: list[str]
    content: list[str]
    content_after: list[str]
    steps: list[str]
    """The dependency path's labels, such as `←nsubj` for a step up and `→pobj` for a step down."""
    path_words: list[str]
    path_content: list[str]
    hanging: list[str]
    """Content words that hang off the path."""
    spelled: Callable[[], list[str]] = list
    """Gives the words around and between the two with other names spelled out, for hints that hold a name."""
    cues: dict[str, float] = field(default_factory=dict)
    """A value for each name in `cues.CUES`: 0, or up to 1 where the structure speaks against the link."""
    language: str = "en"

    def tense(self) -> int:
        """1 for "is the capital", -1 for "was the capital" or "the former capital", and 0 if it does not say."""
        words = {*self.path_words, *self.hanging, *self.between[-4:]}
        rules = rules_for(self.language)
        if not rules.formerly.isdisjoint(words) or not rules.past_copulas.isdisjoint(self.path_words):
            return -1
        return int(not rules.present_copulas.isdisjoint(self.path_words))

    def gist(self) -> str:
        """The few words that carry the link's meaning, for the encoder."""
        words = [*self.path_words, *self.hanging[:2], *self.between[-2:]]
        return " ".join(dict.fromkeys(word for word in words if word[0] != "<")) or ","


def _outermost(mentions: list[Mention]) -> list[Mention]:
    """One of each group that overlaps, as a name and a phrase may: the first, and of those the longest."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end, mention.kind == "phrase")):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


class Sentence:
    """Other names and numbers collapse to their kind, articles and quotes drop out, and a list counts as one."""

    def __init__(self, parse: Parse, mentions: list[Mention], spelled_out: Container[int] = ()) -> None:
        """Mentions that start at a word in `spelled_out` keep their words."""
        self.parse = parse
        self._present = present = [mention for mention in mentions if mention.start >= 0]
        self.denials = Denials(parse, [mention for mention in present if mention.kind == "name"])
        self.words = list(map(plain_word, parse.words))
        rules = parse.rules
        self.shown = [shown_word(word, rules.articles) for word in self.words]
        self.content = [
            part in _CONTENT and word not in rules.auxiliaries
            for part, word in zip(parse.parts, self.words, strict=True)
        ]
        outermost = _outermost(present)
        for mention in outermost:
            if mention.form != "pronoun" and mention.start not in spelled_out:
                self._collapse(mention)
        for word in self.denials.denied_words:
            self.content[word] = False
        self.asides = find_asides(self.shown)
        lists = find_lists(parse, self.shown, outermost)
        self.parallels = Parallels(parse, self.shown, outermost, lists)
        self.lists = {start: ends for start, ends in lists.items() if ends[1].start not in self.parallels.stand_ins}
        self.children: dict[int, list[int]] = {}
        for word in compress(range(len(self.words)), self.content):
            if parse.roles[word] in _SIDE_ROLES:
                self.children.setdefault(parse.heads[word], []).append(word)
        self._places: dict[str, list[int]] = {}
        for mention in present:
            if mention.kind == "name" and mention.form != "pronoun" and not self._aside_of(mention):
                self._places.setdefault(mention.name, []).append(mention.start)
        self._paths = Paths(parse)

    def _collapse(self, mention: Mention) -> None:
        kind = "<adjective>" if mention.label == "NORP" else f"<{mention.kind}>"
        kind = "<number>" if mention.kind in AMOUNT_KINDS else kind
        start, end = mention.start, mention.end + (mention.label == "PERSON" and honours(self.parse.words, mention))
        self.words[start:end] = [kind] * (end - start)
        self.shown[start:end] = [kind] + [""] * (end - start - 1)
        self.content[start:end] = [False] * (end - start)

    def continues_list(self, mention: Mention, other: Mention) -> bool:
        """Whether a mention is a later item of a list that the other mention is not in."""
        first = self.lists.get(mention.start, (mention,))[0]
        return first is not mention and first is not self.lists.get(other.start, (other,))[0]

    def drop_reason(self, first: Mention, second: Mention) -> Drop | None:
        """Nothing if the two are linked. `first` is the earlier one, or a topic."""
        if reason := self._parted(first, second):
            return Drop(reason, denied=True)
        first, second = self.parallels.in_full_clause(first, second)
        inside = first.start >= 0
        if inside and self._named_again(first, second):
            return Drop("one of them is named again nearer to the other", denied=False)
        left, right = self._extents(first, second)
        start, end = left[1].end, right[0].start
        if inside and end - start > FARTHEST and len(self._between(start, end)[0]) > FARTHEST:
            return Drop(f"they are more than {FARTHEST} words apart", denied=False)
        path, top = self._paths.between(first, second)
        if not path and self.parse.run_on:
            return Drop("they are in separate statements", denied=True)
        denied = self.denials.reason(path, path[top] if path else second.start) if self.denials else ""
        reason = denied or self._structure.reason(first, path)
        return Drop(reason, denied=True) if reason else None

    def _parted(self, first: Mention, second: Mention) -> str:
        """Why the layout of the sentence keeps the two apart, if it does."""
        if self.parallels.cross(first, second):
            return "the sentence pairs each of them with another"
        for one, other in ((first, second), (second, first)) if self.asides else ():
            aside = self._aside_of(one)
            if aside and aside != self._aside_of(other) and (kind := reference_kind(self.parse, aside)):
                # What the brackets follow may be what they describe: "Thriller (Epic, 1982)".
                described = other.end == aside.opening and "al" not in self.parse.words[slice(*aside)]
                if not described:
                    return f"one of them is only part of a {kind}"
        return ""

    def _aside_of(self, mention: Mention) -> Aside | None:
        return next((aside for aside in self.asides if aside.opening < mention.start < aside.closing), None)

    def _is_bracketed(self, mention: Mention, other: Mention) -> bool:
        """Whether a mention is in brackets that neither hold the other nor follow it."""
        aside = self._aside_of(mention)
        return bool(aside and aside != self._aside_of(other) and not 0 <= aside.opening - other.end <= 1)

    def _extents(self, first: Mention, second: Mention) -> tuple[tuple[Mention, Mention], tuple[Mention, Mention]]:
        """For each of the two, the first and last item of its list."""
        left, right = self.lists.get(first.start, (first, first)), self.lists.get(second.start, (second, second))
        return ((first, first), (second, second)) if left[1].end > right[0].start else (left, right)

    @cached_property
    def _structure(self) -> Structure:
        return Structure(self.parse, self._present)

    def link(self, first: Mention, second: Mention) -> Link | None:
        """Nothing if `drop_reason` gives one."""
        if self.drop_reason(first, second):
            return None
        main = first.main
        first, second = self.parallels.in_full_clause(first, second)
        left, right = self._extents(first, second)
        inside, opening, closing = first.start >= 0, max(left[0].start, 0), right[1].end
        start, end = max(left[1].end, 0), right[0].start
        between, content = self._between(start, end)
        listed = first.start in self.lists and self.lists[first.start] == self.lists.get(second.start)
        path = self._paths.between(left[0], right[0])
        steps, nodes = self._paths.steps(path, from_root=not inside)
        cues = self._structure.cues(first, second, path.words, listed)
        if self.asides and inside:
            cues["in_brackets"] = float(self._is_bracketed(first, second) or self._is_bracketed(second, first))
        return Link(
            "#1" if inside else "#1(topic)",
            inside,
            main,
            list(filter(None, self.shown[max(opening - AROUND, 0) : opening])),
            between,
            list(filter(None, self.shown[closing : closing + AROUND])),
            self._content(opening - NEARBY, opening),
            content if inside else self._content(end - 2 * NEARBY, end),
            self._content(closing, closing + NEARBY),
            steps,
            [self.words[word] for word in nodes],
            [self.words[word] for word in nodes if self.content[word]],
            self._hanging(path.words, nodes),
            partial(self._spelled, opening, start, end, closing, inside),
            cues,
            self.parse.language,
        )

    def _hanging(self, path: list[int], nodes: list[int]) -> list[str]:
        """With the nouns that the path skips for a conjunct: "capital" in "is the capital and largest city of"."""
        joined = [at for at in path[1:-1] if at not in nodes and self.content[at] and self.parse.parts[at] == "NOUN"]
        sides = [child for word in path for child in self.children.get(word, ()) if child not in path]
        return [self.words[word] for word in (*joined, *sides)]

    def _named_again(self, first: Mention, second: Mention) -> bool:
        """Whether either name stands again between the two. The nearer pair then says what links them."""
        places = (*self._places.get(first.name, ()), *self._places.get(second.name, ()))
        return any(first.end <= place < second.start for place in places)

    def _between(self, start: int, end: int) -> tuple[list[str], list[str]]:
        """The wording and the content words."""
        if self.asides and (skipped := left_out(self.asides, self.shown, start, end)):
            kept = [at for at in range(start, end) if self.shown[at] and at not in skipped]
            return [self.shown[at] for at in kept], [self.words[at] for at in kept if self.content[at]]
        return list(filter(None, self.shown[start:end])), self._content(start, end)

    def _content(self, start: int, end: int) -> list[str]:
        start = max(start, 0)
        return list(compress(self.words[start:end], self.content[start:end]))

    def _spelled(self, opening: int, start: int, end: int, closing: int, inside: bool) -> list[str]:
        words = self.parse.words
        before, between, after = (
            [shown_word(plain_word(word)) for word in part]
            for part in (words[max(opening - AROUND, 0) : opening], words[start:end], words[closing : closing + AROUND])
        )
        return list(filter(None, [*before, "#1" if inside else "#1(topic)", *between, "#2", *after]))
