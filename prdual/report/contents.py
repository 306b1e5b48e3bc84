"""What a report shows, and the compact form in which its script gets it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from prdual.model.listings import VERDICT_WORDS, Facts
from prdual.model.results import Evidence, Fact, Pattern

MOST_SENTENCES = 5
"""For each fact. More would swell the file with sentences that nobody opens."""

MOST_REJECTED = 5000
"""The best tuples under the cut are worth a look. The rest only show in the spread of scores."""

MOST_PATTERNS = 2000

SCORE_BINS = 40


@dataclass(frozen=True, slots=True)
class Contents:
    relation: str
    tuples: Facts
    """All scored tuples, best first."""
    patterns: Sequence[Pattern]
    documents: int
    sentences: int


class _Pool(dict[Hashable, int]):
    """Numbers each distinct value, so that the file holds it once."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def page_data(contents: Contents) -> dict[str, Any]:
    """report.js unpacks these lists by position."""
    texts, sources = _Pool(), _Pool()
    rejected = [fact for fact in contents.tuples if not fact.accepted]
    shown = [fact for fact in contents.tuples if fact.accepted] + rejected[:MOST_REJECTED]
    patterns = contents.patterns[:MOST_PATTERNS]
    numbers = {pattern.name: number for number, pattern in enumerate(patterns)}
    return {
        "facts": [_fact(fact, texts, sources, numbers) for fact in shown],
        "texts": list(texts),
        "sources": list(sources),
        "patterns": list(map(_pattern, patterns)),
        "spread": _spread(contents.tuples),
        "cut": contents.tuples.cut,
    }


def _fact(fact: Fact, texts: _Pool, sources: _Pool, numbers: dict[str, int]) -> list[Any]:
    distinct: dict[str, Evidence] = {}
    for evidence in fact.evidence:
        distinct.setdefault(evidence.sentence, evidence)
    sentences = [
        [
            texts[each.sentence],
            _marks(each),
            sources[each.title or each.document, each.url, each.page],
            texts[each.patterns[0] if each.patterns else ""],
        ]
        for each in list(distinct.values())[:MOST_SENTENCES]
    ]
    patterns = sorted({numbers[name] for each in fact.evidence for name in each.patterns if name in numbers})
    head = [fact.x, fact.y, round(fact.score, 4), int(fact.accepted), fact.origin, len(distinct)]
    return [*head, [*fact.x_aliases, *fact.y_aliases], patterns, sentences]


def _marks(evidence: Evidence) -> list[tuple[int, int, int]]:
    """The start, end and slot of each name that is in the sentence itself, in order."""
    spans = [(start - evidence.start, end - evidence.start) for start, end in (evidence.x, evidence.y)]
    return sorted((*span, slot) for slot, span in enumerate(spans) if 0 <= span[0] < span[1] <= len(evidence.sentence))


def _pattern(pattern: Pattern) -> list[Any]:
    scores = (float(f"{value:.4g}") for value in (pattern.score, pattern.precision, pattern.recall))
    return [pattern.name, *scores, pattern.support, VERDICT_WORDS[pattern.verdict], pattern.example]


def _spread(tuples: Facts) -> list[list[int]]:
    """For each band of scores, how many tuples were rejected and how many accepted."""
    counts = [[0, 0] for _ in range(SCORE_BINS)]
    for fact in tuples:
        counts[min(max(int(fact.score * SCORE_BINS), 0), SCORE_BINS - 1)][fact.accepted] += 1
    return counts
