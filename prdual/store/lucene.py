"""Keeps Lucene queries within what the full-text index accepts."""

import re
from collections.abc import Sequence

MOST_CLAUSES = 900
"""Lucene refuses a query past 1,024 clauses; the rest is left for the marks of ingests."""
MOST_MARKS = 100

_CLAUSE = re.compile(r'"[^"]*"|(?!(?:OR|AND|NOT)\b)(?<![^\s(+-])[^\s()"+-][^\s()"]*')
_OPERAND = r'(?:"[^"]*"|\([^()]*\)|\b\w+)'
_ALTERNATIVES = re.compile(rf"{_OPERAND}(?: OR {_OPERAND})*")
_NO_WORD = "0ingest0"


def ingest_mark(serial: int) -> str:
    """A word that is indexed with everything that one ingest added."""
    return f"0ingest{serial}"


def among(query: str, serials: Sequence[int]) -> str:
    """Narrows a query to what these ingests added, where marks allow it, so that the index skips the rest."""
    if not serials or len(serials) > MOST_MARKS:
        return query
    # Lucene drops a clause that holds no word, which would leave the marks to match everything.
    return f"+(({query}) {_NO_WORD}) +({' '.join(map(ingest_mark, serials))})"


def within_limit(query: str) -> list[str]:
    """Queries that together match the same: none for a query with no word, several for a long list of ORs."""
    if not re.search(r"[^\W_]", query):
        return []
    if len(query) <= MOST_CLAUSES or len(_CLAUSE.findall(query)) <= MOST_CLAUSES:
        return [query]
    start, end, operands = _longest_alternatives(query, 0, len(query))
    if len(operands) < 2:
        return [query]
    halves = operands[: len(operands) // 2], operands[len(operands) // 2 :]
    return [part for half in halves for part in within_limit(query[:start] + " OR ".join(half) + query[end:])]


def _longest_alternatives(query: str, start: int, end: int) -> tuple[int, int, list[str]]:
    found: list[tuple[int, int, list[str]]] = [(start, end, [])]
    for run in _ALTERNATIVES.finditer(query, start, end):
        operands = list(re.compile(rf"(?!OR\b){_OPERAND}").finditer(query, *run.span()))
        found.append((*run.span(), [operand.group() for operand in operands]))
        groups = [operand for operand in operands if operand.group().startswith("(")]
        found += [_longest_alternatives(query, group.start() + 1, group.end() - 1) for group in groups]
    return max(found, key=lambda alternatives: len(alternatives[2]))
