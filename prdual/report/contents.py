"""What a report shows, and the compact form in which its script gets it."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from prdual.model.listings import VERDICT_WORDS, Facts
from prdual.model.results import Evidence, Fact, Pattern

MOST_SENTENCES = 5
"""For each fact, besides those that show a further pattern. More would swell the file with sentences nobody opens."""

MOST_REJECTED = 5000
"""The best tuples under the cut are worth a look. The rest only show in the spread of scores."""

MOST_PATTERNS = 2000

SCORE_BINS = 40

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?=$|[T ]\d)")
_DATE_FIELD = re.compile(r"(?<![a-z])(?:date|year)|Date|Year|pubdate")


@dataclass(frozen=True, slots=True)
class Contents:
    relation: str
    tuples: Facts
    """The facts and the best rejected tuples, best first."""
    patterns: Sequence[Pattern]
    documents: int
    sentences: int
    unlisted: Sequence[float] = ()
    """The scores of the other rejected tuples."""
    latest: Collection[str] = ()
    """The keys of the facts that only the last documents state."""


class _Pool(dict[Hashable, int]):
    """Numbers each distinct value, so that the file holds it once."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def page_data(contents: Contents, *, located: bool = False) -> dict[str, Any]:
    """ranking.js unpacks these lists by position."""
    patterns = contents.patterns[:MOST_PATTERNS]
    return packed_facts(contents.tuples, patterns, contents.latest, located=located) | {
        "slots": contents.tuples.slots,
        "patterns": list(map(_pattern, patterns)),
        "unlisted": len(contents.unlisted),
        "unlisted_patterns": len(contents.patterns) - len(patterns),
        "spread": _spread(contents),
        "cut": contents.tuples.cut,
    }


def packed_facts(
    facts: Iterable[Fact], patterns: Sequence[Pattern] = (), latest: Collection[str] = (), *, located: bool = False
) -> dict[str, Any]:
    """`located` adds each document's id and source, which may be a path that a report's reader should not see."""
    texts, sources = _Pool(), _Pool()
    numbers = {pattern.name: number for number, pattern in enumerate(patterns)}

    def sentence(item: Evidence, matched: set[int]) -> list[Any]:
        place = (item.document, item.source) if located else ()
        source = sources[item.title or item.document, item.url, item.page, document_date(item.metadata), *place]
        pattern = texts[item.patterns[0] if item.patterns else ""]
        return [texts[item.sentence], _marks(item), source, item.start, pattern, sorted(matched)]

    def row(fact: Fact) -> list[Any]:
        head = [fact.cells, round(fact.score, 4), int(fact.accepted), fact.origin, fact.support]
        sentences = [sentence(*entry) for entry in _sentences(fact, numbers)]
        return [*head, list(chain(*fact.aliases)), int(fact.key in latest), sentences]

    return {"facts": list(map(row, facts)), "texts": list(texts), "sources": list(sources)}


def document_date(metadata: Mapping[str, Any]) -> str:
    """The value of a field that is named as a date, or else the first value that is an ISO date. Without its time."""
    values = {name: str(value) for name, value in metadata.items() if isinstance(value, str | int) and value}
    named = [value for name, value in values.items() if _DATE_FIELD.search(name.lower() if name.isupper() else name)]
    date = next(iter(named or filter(_ISO_DAY.match, values.values())), "")
    return day[0] if (day := _ISO_DAY.match(date)) else date


def _sentences(fact: Fact, numbers: Mapping[str, int]) -> list[tuple[Evidence, set[int]]]:
    """The best sentences, and one for each listed pattern that none of those shows, each with its patterns."""
    distinct: dict[str, tuple[Evidence, set[int]]] = {}
    for item in fact.evidence:
        matched = distinct.setdefault(item.sentence, (item, set()))[1]
        matched.update(numbers[name] for name in item.patterns if name in numbers)
    kept: list[tuple[Evidence, set[int]]] = []
    shown: set[int] = set()
    for item, matched in distinct.values():
        if len(kept) < MOST_SENTENCES or not matched <= shown:
            kept.append((item, matched))
            shown |= matched
    return kept


def _marks(evidence: Evidence) -> list[tuple[int, int, int]]:
    """The start, end and slot of each name that is in the sentence itself, in order."""
    spans = [(start - evidence.start, end - evidence.start) for start, end in evidence.spans]
    return sorted((*span, slot) for slot, span in enumerate(spans) if 0 <= span[0] < span[1] <= len(evidence.sentence))


def _pattern(pattern: Pattern) -> list[Any]:
    scores = (float(f"{value:.4g}") for value in (pattern.score, pattern.precision, pattern.recall))
    return [pattern.name, *scores, pattern.support, VERDICT_WORDS[pattern.verdict], pattern.example]


def _spread(contents: Contents) -> list[list[int]]:
    """For each band of scores, how many tuples were rejected and how many accepted."""
    counts = [[0, 0] for _ in range(SCORE_BINS)]
    listed = ((fact.score, fact.accepted) for fact in contents.tuples)
    for score, accepted in (*listed, *((score, False) for score in contents.unlisted)):
        counts[min(max(int(score * SCORE_BINS), 0), SCORE_BINS - 1)][accepted] += 1
    return counts
