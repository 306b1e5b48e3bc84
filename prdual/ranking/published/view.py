"""The paper's extraction patterns: the words around a pair, with a gap allowed."""

from collections.abc import Iterator

from prdual.patterns.sentence import Link
from prdual.patterns.views import LONGEST_EXACT

TAILS = (2, 3)
"""How many words follow a gap. With one, a pattern joins so many tuples that the walks forget the seeds."""


def surface(link: Link) -> Iterator[str]:
    between = link.between
    if link.in_sentence and len(between) <= LONGEST_EXACT:
        yield (exact := " ".join(["#1", *between, "#2"]))
        if len(between) <= 2:
            yield from (" ".join([*link.before[-size:], exact]) for size in (1, 2))
            yield from (" ".join([exact, *link.after[:size]]) for size in (1, 2))
    for size in TAILS:
        tail = " ".join(between[-size:])
        if link.in_sentence and size < len(between):
            yield f"#1 {between[0]} … {tail} #2"
        if link.main and size <= len(between):
            yield f"#1(topic) … {tail} #2"
    if len(between) >= TAILS[-1]:
        yield " ".join([link.first, "…", *between[-TAILS[-1] :], "#2"])
    if link.main and link.after:
        yield " ".join(["#1(topic) …", *between[-1:], "#2", *link.after[:2]])
