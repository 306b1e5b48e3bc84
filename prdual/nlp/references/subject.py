"""What a document is about, from its raw text alone."""

import re
from dataclasses import dataclass

from prdual.nlp import folding
from prdual.nlp.lang import common
from prdual.nlp.lang.rules import Rules
from prdual.nlp.references.definition import Definition, define

OPENING = 4_000
"""How many characters tell the subject's gender. More would cost time on long documents and add little."""
FOLLOWING = 12
"""How many sentences tell whether a document without a title stays with what it opens with."""

Spans = tuple[tuple[int, int], ...]

_CAPITAL = r"(?:[a-z]{1,3}[-'’])?[^\W\d_a-zß-ÿ][^\s,;:()\[\]\"“”]*"
_SMALL = "|".join(sorted(common.PARTICLES | {"of", "the", "to", "&"}))
_NICKNAME = r'["“][\w. -]{1,25}["”] '
_NAME = re.compile(rf'(?<![^\s"“]){_CAPITAL}(?: (?:(?:{_SMALL}) ){{0,2}}(?:{_NICKNAME})?{_CAPITAL}){{0,9}}')
_PLACE_TITLE = re.compile(r"[^,]+(?:, [^\W\da-z][\w.'-]*(?: [\w.'-]+){0,3}){1,2}")
_SUFFIX = re.compile(r", ([\w.]+)")
_FILE_NAME = re.compile(r"\.[a-z]{2,4}$")
_DISAMBIGUATION = re.compile(r" \([^()]*\)$")


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    span: tuple[int, int]
    """Where the text first names it."""
    spelling: str
    """How the text names it there, which may be fuller than the title."""
    label: str
    gender: str
    nouns: frozenset[str]
    proper: bool
    """False for a common noun, such as "Capital city"."""


def find_subject(title: str, text: str, spans: Spans, rules: Rules) -> Subject | None:
    """The thing that the opening sentence defines. A headline is no name, so news has no subject."""
    title, spans = _title_and_body(title, text, spans)
    if not spans:
        return None
    start, opening = spans[0][0], text[slice(*spans[0])]
    name = _DISAMBIGUATION.sub("", title)
    place = _named_by_title(name, opening, rules) if name else _named_alone(opening, rules)
    if not place:
        return None
    at, end = place
    definition = define(opening[at:end], opening[:at], opening[end:], text[:OPENING], rules)
    if ", " in name and not (name in opening and definition.label in ("WORK", "ORG")) and _is_qualified(name, opening):
        name = name.partition(", ")[0]
        end = at + len(opening[at:end].partition(", ")[0])
    spelling = opening[at:end]
    if not spelling.strip():
        return None
    if not name and not _stays_with(spelling, definition, [text[slice(*span)] for span in spans[1:FOLLOWING]], rules):
        return None
    nouns = definition.nouns | set(title.lower().replace("(", " ").replace(")", " ").split()[-1:])
    proper = _is_proper(spelling, definition.label, opening[:at], text[:OPENING])
    span = start + at, start + end
    return Subject(name or spelling, span, spelling, definition.label, definition.gender, nouns, proper)


def other_definition(sentence: str, rules: Rules) -> str:
    """The name in a sentence that opens as "Berlin is the capital" does, or nothing."""
    name = _NAME.match(sentence)
    defined = (
        name
        and rules.definitions.copula_and_article.match(sentence, name.end())
        and name[0].split()[0].lower() not in rules.openers
    )
    return name[0] if name and defined else ""


def _title_and_body(title: str, text: str, spans: Spans) -> tuple[str, Spans]:
    """A first line without a full stop is a heading, and the title of a document that has none."""
    title = "" if _FILE_NAME.search(title) and title not in text[:OPENING] else title.strip()
    if len(spans) > 1 and "\n" in text[spans[0][1] : spans[1][0]]:
        heading = text[slice(*spans[0])]
        if heading == title or (not title and heading[-1] not in '.!?"”:'):
            return heading, spans[1:]
    return title, spans


def _is_link(word: str, rules: Rules) -> bool:
    return word in rules.title_links or word in common.PARTICLES


def _is_name(text: str, rules: Rules) -> bool:
    words = text.split()
    return (
        len(words) <= 10 and not text.islower() and all(not word.islower() or _is_link(word, rules) for word in words)
    )


def _is_qualified(title: str, opening: str) -> bool:
    """Whether what follows a comma only tells namesakes apart, as in "Derby, Connecticut"."""
    return title not in opening or bool(_PLACE_TITLE.fullmatch(title))


def _named_by_title(title: str, opening: str, rules: Rules) -> tuple[int, int] | None:
    short = title.partition(", ")[0]
    exact = _find(title, opening) or (_find(short, opening) if short != title else None)
    if exact and not (rules.definitions.copula.search(opening) or _is_name(title, rules)):
        return None
    fuller = _fuller_name(short, opening, rules) if _is_name(short, rules) else None
    if exact and fuller:
        covers = fuller[0] <= exact[0] and exact[1] <= fuller[1]
        return fuller if covers or fuller[1] <= exact[0] else exact
    return exact or fuller


def _find(name: str, opening: str) -> tuple[int, int] | None:
    """Whatever its case, and in the plural too."""
    lower = opening.lower()
    at = lower.find(name.lower()) if len(lower) == len(opening) else opening.find(name)
    end = at + len(name) + opening.startswith("s", at + len(name))
    if at >= 0 and not (opening[at - 1 : at].isalnum() or opening[end : end + 1].isalnum()):
        return at, end
    pieces = re.split(r" ?[–/-] ?", name)
    spaced = re.search(" ?[–/-] ?".join(map(re.escape, pieces)), opening) if 1 < len(pieces) < 5 else None
    return spaced.span() if spaced else None


def _fuller_name(title: str, opening: str, rules: Rules) -> tuple[int, int] | None:
    """The name in front of the verb that spells the title another way, or that a person known by it was born with."""
    copula = rules.definitions.copula.search(opening)
    if not copula:
        return None
    wanted = [word for word in folding.words(title) if not _is_link(word, rules)]
    for found in _NAME.finditer(opening[: copula.start()].partition("(")[0]):
        at, end = _without_honours(found, rules)
        words, rest = folding.words(opening[at:end]), opening[found.end() : copula.start()]
        shared = sum(word in words for word in wanted)
        lived = bool(rules.definitions.life_dates.search(rest)) and len(words) > 1 and len(wanted) <= 4
        leads = found.start() <= 4 and (not rest or rest.startswith((" (", ",", " or ", '"', "”")))
        if leads and (
            lived or (shared and 2 * shared >= len(wanted) and rules.definitions.copula_and_article.search(opening))
        ):
            return at, end
        if lived and shared and rest.startswith(" ("):
            return at, end
    return None


def _without_honours(found: re.Match[str], rules: Rules) -> tuple[int, int]:
    words, at = found[0].split(" "), found.start()
    while len(words) > 1 and (words[0].lower().rstrip(".") in rules.honorifics or words[0] in ("The", "A", "An")):
        at += len(words.pop(0)) + 1
    while len(words) > 2 and (words[-1] in common.POSTNOMINALS or _is_link(words[-1], rules)):
        words.pop()
    return at, at + len(" ".join(words))


def _named_alone(opening: str, rules: Rules) -> tuple[int, int] | None:
    found = _NAME.match(opening, opening.startswith(('"', "“")))
    verb = rules.definitions.copula_and_article.search(opening)
    if not found or not verb or verb.start() < found.end():
        return None
    at, end = _without_honours(found, rules)
    aside = opening[found.end() : verb.start()].lstrip('"”')
    if (suffix := _SUFFIX.match(opening, end)) and (common.legal_form(suffix[1]) or suffix[1] in ("Jr.", "Sr.")):
        end = suffix.end()
    named = opening[at:end].split()[0].lower() not in rules.openers
    return (at, end) if named and (not aside or aside.startswith((" (", ","))) else None


def _stays_with(name: str, definition: Definition, sentences: list[str], rules: Rules) -> bool:
    """Whether the next sentence refers back to it, and few of the later ones define something else."""
    if not sentences:
        return True
    others = sum(other_definition(sentence, rules) not in name for sentence in sentences)
    words = folding.words(sentences[0])
    pronouns = rules.personal_pronouns if definition.gender else rules.thing_pronouns
    refers = any(word in pronouns for word in words) or name.split()[-1] in sentences[0]
    return (refers or not definition.nouns.isdisjoint(set(words[1:2]) - rules.title_links)) and 6 * others <= len(
        sentences
    )


def _is_proper(spelling: str, label: str, before: str, text: str) -> bool:
    if spelling.islower():
        return label in ("PERSON", "ORG", "WORK") and not before
    if label or not spelling[1:].islower():
        return True
    return before not in ("A ", "An ") and f" {spelling.lower()}" not in text
