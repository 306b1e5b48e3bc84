"""Rewrites what would mislead the parser. Each character keeps its place, so that offsets hold in the original."""

import re
from collections.abc import Iterator, Mapping

from prdual.nlp.lang.common import PARTICLES
from prdual.nlp.parse import Parse
from prdual.nlp.roles import OBJECTS, SUBJECTS

SHORTEST_CLAUSE = 3
"""In words. Anything shorter without the usual capitals is taken for a label, and left as it is."""
LONGEST_SMALL_WORD = 4
"""In letters. Title case may leave words this short in lower case."""

_NUMBERS = r"\d{1,3}(?: ?[,–-] ?\d{1,3}){0,9}"
_NOTE = rf"\[(?:\^?{_NUMBERS}|(?<! \[)[a-z]|(?:note|nb|n) \d{{1,3}}|[a-z ]{{3,20}}(?: needed|\?))\]"
_CITATION_MARKS = re.compile(
    # In "benzo[a]pyrene" and "[3H]thymidine", the brackets are part of a word.
    rf"(?:{_NOTE}){{1,20}}(?![\w\[-])"
    rf"|(?<=[^\W\d_][a-zß-ÿ]{{3}}[.,;]){_NUMBERS}(?= |$)"
    r"|(?:(?<=[^\W\d_]{4})|(?<=[.,;]))[⁰¹²³⁴-⁹†‡]{1,6}(?!\w)"
)
_UNSPLIT = re.compile(r"(?<=[A-Z]\.)-(?=[a-z]{3})|(?<=[a-zA-Z][.)]),(?=[A-Za-z]{3})")
"""The tokenizer leaves "U.S.-based" and "Co.,Ltd" in one piece."""
_ODD_APOSTROPHE = re.compile(r"(?<=[^\W\d_])[´`ʼ′‘](?=[^\W\d_])")
_TICKER = re.compile(r"<([A-Z][A-Z\d.]{0,9})>")
_WORD = re.compile(r"(?<![\w'’.])[^\W\d_]+(?![\w&])")
_PLAIN_WORD = re.compile(rf"(?<![\w'’.-])[a-z]{{{LONGEST_SMALL_WORD + 1}}}")
_NOMINAL = ("NOUN", "PROPN", "X")
_VERBS = ("VERB", "AUX")
_FUNCTION_PARTS = ("DET", "ADP", "CCONJ", "PRON", "AUX", "PART")
_NAME_LABELS = ("PERSON", "ORG", "GPE", "LOC", "FAC", "NORP")


def without_marks(text: str) -> str:
    """With spaces in place of citation marks, which the tokenizer would glue to names, and plain brackets."""
    text = _TICKER.sub(r"(\1)", _CITATION_MARKS.sub(lambda mark: " " * len(mark[0]), text))
    return _ODD_APOSTROPHE.sub("'", _UNSPLIT.sub(" ", text))


def has_odd_case(text: str) -> bool:
    """Whether capitals say nothing about names: in title case, in all capitals, or where there are none."""
    if text.islower():
        return text.count(" ") >= SHORTEST_CLAUSE - 1
    if _PLAIN_WORD.search(text):
        return False
    return sum(word[0].isupper() for word in _WORD.findall(text)) >= SHORTEST_CLAUSE


def lower_case(text: str) -> str:
    return _same_length(text, text.lower())


def possible_verbs(lower: Parse) -> list[str]:
    """The words to tag one by one. Alone, a word gets its usual part of speech."""
    pairs = zip(lower.words[1:], lower.parts[1:], strict=True)
    return [word for word, part in pairs if word.isalpha() and (word.endswith("s") or part in _VERBS)]


def truecased(text: str, lower: Parse, alone: Mapping[str, Parse]) -> str:
    """The text as a sentence would have it, from the parses of its lower case and of its `possible_verbs`.

    Without a verb, it is a name or a heading, and stays as it is.
    """
    verbs = _verbs(lower, {word for word in possible_verbs(lower) if alone[word].parts[0] in _VERBS})
    written = [text[start : lower.end(at)] for at, start in enumerate(lower.starts)]
    if text.islower():
        changes = {at: written[at].title() for at in _names(lower)} if text[0].isalpha() else {}
    elif verbs and not any(written[at].islower() for at in verbs):
        changes = {at: word.title() for at, word in enumerate(written) if text.isupper() and _is_word(word, lower, at)}
        changes |= {at: lower.words[at] for at in verbs | set(_ordinary_words(lower, written, verbs))}
    else:
        changes = {}
    letters = list(text)
    for at, word in changes.items():
        letters[lower.starts[at] : lower.end(at)] = _same_length(written[at], word)
    return "".join(letters)


def _same_length(old: str, new: str) -> str:
    """A few letters, such as İ and ß, grow when their case changes."""
    return new if len(new) == len(old) else old


def _is_word(word: str, lower: Parse, at: int) -> bool:
    """False for what is more likely an acronym."""
    return word.isalpha() and (len(word) > 3 or lower.parts[at] not in ("PROPN", "X"))


def _verbs(lower: Parse, usual: set[str]) -> set[int]:
    """Those that head a clause. `usual` are verbs by themselves, while the tagger takes many a name for one."""
    found = set()
    for at in range(1, len(lower.words) - 1):
        word, following = lower.words[at], lower.words[at + 1]
        if lower.glued(at) or following in ",.)" or word in lower.rules.calendar:
            continue
        tagged = lower.parts[at] in _VERBS and lower.roles[at] not in ("amod", "compound", "nmod")
        governed = lower.words[at - 1] == "to" or lower.parts[at - 1] in _VERBS
        if word.endswith("s"):
            is_verb = tagged or word in usual or following in ("up", "off", "out")
        elif word.endswith("ing"):
            is_verb = tagged and (governed or lower.parts[at - 1] in ("PUNCT", "ADP"))
        else:
            is_verb = tagged and (governed or word in usual)
        if is_verb:
            found.add(at)
    return {at for at in found if not _is_plural(lower, at, found, usual)}


def _is_plural(lower: Parse, at: int, verbs: set[int], usual: set[str]) -> bool:
    """Whether a word in -s ends a name since its clause has another verb: "Acme Works Bought Beta Brands Unit"."""
    word, rules = lower.words[at], lower.rules
    if not word.endswith("s") or word in rules.auxiliaries or word == "gets":
        return False
    if at + 1 in verbs and not lower.words[at + 1].endswith("ing"):
        return not (word in usual and lower.words[at + 1].endswith("s"))
    earlier = max((verb for verb in verbs if verb < at), default=0)
    same_clause = all(part in (*_NOMINAL, "ADJ") for part in lower.parts[earlier + 1 : at])
    return lower.words[earlier] in usual and earlier > 0 and same_clause and lower.words[earlier] not in rules.saying


def _ordinary_words(lower: Parse, written: list[str], verbs: set[int]) -> Iterator[int]:
    """The words of a headline that stand between its names."""
    rules, shouted = lower.rules, "".join(written).isupper()
    for at in range(1, len(lower.words)):
        word, part = lower.words[at], lower.parts[at]
        if written[at].isupper() and not shouted and word != "a":
            continue
        following = lower.words[at + 1] if at + 1 < len(lower.words) else ""
        opens_object = at - 1 in verbs or lower.parts[at - 1] in _FUNCTION_PARTS
        if (
            (part in _FUNCTION_PARTS and not lower.glued(at))
            or word in rules.possessives
            or word in rules.posts
            or part in ("ADV", "NUM")
            and (opens_object or at + 1 in verbs or lower.parts[at - 1] == "NUM")
            or part == "NOUN"
            and opens_object
            and following == "of"
            and word not in rules.heads
        ):
            yield at


def _names(lower: Parse) -> Iterator[int]:
    """In lower-case text: what the pipeline takes for names, and compounds of nouns that have no article."""
    named = {at for start, end, label in lower.entities if label in _NAME_LABELS for at in range(start, end)}
    named |= {at for at, part in enumerate(lower.parts) if part == "PROPN"}
    for at, role in enumerate(lower.roles):
        if lower.parts[at] in _NOMINAL and (role in SUBJECTS or role in OBJECTS or role == "pobj"):
            start = at
            while start and lower.parts[start - 1] in _NOMINAL and start <= lower.heads[start - 1] <= at:
                start -= 1
            if start < at and (not start or lower.parts[start - 1] not in ("DET", "PRON", "NUM", "PART")):
                named.update(range(start, at + 1))
    subjects = [
        at for at, role in enumerate(lower.roles) if role in SUBJECTS and lower.roles[lower.heads[at]] == "ROOT"
    ]
    if lower.parts[0] in ("CCONJ", "ADV") or not any(
        at in named or lower.words[at] in lower.rules.personal_pronouns for at in subjects
    ):
        # More likely the end of a sentence that a line break cut off.
        return iter(())
    bare = (at for at, role in enumerate(lower.roles) if role == "pobj" and lower.parts[at] == "NOUN" and named)
    named |= {at for at in bare if lower.words[at - 1] in lower.rules.locatives and not lower.words[at].endswith("s")}
    small = lower.rules.title_links | PARTICLES
    return (at for at in named if lower.words[at] not in small)
