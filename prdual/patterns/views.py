"""The views: each is one function from a pair of mentions in a parsed sentence to the patterns that match it.

A pattern is its own readable text, with `#1` and `#2` for the first and the second mention and `…` for a gap.
Learning, ingesting, `apply` and the pipeline component all match by looking these texts up.
"""

from collections.abc import Callable, Iterable, Iterator

from prdual.patterns.sentence import Link

LONGEST_EXACT = 7
"""Words between the mentions. Longer wordings hardly ever recur."""
LONGEST_PATH = 6
"""Steps in the dependency tree, for the same reason."""


def wording(link: Link) -> Iterator[str]:
    """The words between and around the two mentions."""
    between, first = link.between, link.first
    if link.in_sentence:
        if len(between) <= LONGEST_EXACT:
            exact = " ".join([first, *between, "#2"])
            yield exact
            if len(between) <= 2:
                yield from (f"{' '.join(link.before[-size:])} {exact}" for size in (1, 2) if size <= len(link.before))
                yield from (f"{exact} {' '.join(link.after[:size])}" for size in (1, 2) if size <= len(link.after))
        for size in range(1, min(len(between) + 1, 4)):
            yield f"{first} {' '.join(between[:size])} … #2"
            if size < len(between):
                yield f"{first} {between[0]} … {' '.join(between[-size:])} #2"
        if link.before:
            yield f"{link.before[-1]} {first} … #2"
    for size in range(1, min(len(between) + 1, 4)):
        tail = " ".join(between[-size:])
        yield f"{first} … {tail} #2"
        if link.main:
            yield f"#1(topic) … {tail} #2"
    if link.after and link.main:
        yield f"#1(topic) … {' '.join([*between[-1:], '#2', *link.after[:2]])}"


def keywords(link: Link) -> Iterator[str]:
    """Single content words between the mentions, or just outside them."""
    yield from (f"{link.first} … {word} … #2" for word in link.content)
    yield from (f"{word} … #1 … #2" for word in link.content_before)
    yield from (f"#1 … #2 … {word}" for word in link.content_after)


def syntax(link: Link) -> Iterator[str]:
    """The path between the mentions in the dependency tree: whole, in part, or with its words left out."""
    steps, words = link.steps, link.path_words
    if not steps:
        return
    pieces = [piece for pair in zip(steps, [*words, "#2"], strict=True) for piece in pair]
    if len(steps) <= LONGEST_PATH:
        whole = f"{link.first} {' '.join(pieces)}"
        yield whole
        yield from (f"{whole} +{word}" for word in link.hanging)
        if words:
            bare = f"{link.first} {' * '.join(steps)} #2"
            yield bare
            if len(words) > 1:
                yield from (f"{bare} +{word}" for word in link.path_content)
    for size in (1, 2):
        if len(words) >= size:
            yield f"#1 ⋯ {' '.join(pieces[-2 * size - 1 :])}"
            if link.in_sentence:
                yield f"#1 {' '.join(pieces[: 2 * size])} ⋯ #2"
    if len(steps) <= LONGEST_PATH:
        yield from (f"#1 ⋯ {word} ⋯ #2" for word in (*link.path_content, *link.hanging))


View = Callable[[Link], Iterable[str]]
VIEWS: tuple[View, ...] = (wording, keywords, syntax)
