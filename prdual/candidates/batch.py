"""What a worker makes of one task: every pair of mentions in it, packed small."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from murmurhash.mrmr import hash as murmur

from prdual.model.arrays import Array
from prdual.model.documents import Passage
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mention import Mention
from prdual.patterns.matching import Matching

ROW = np.dtype(
    [(name, np.int32) for name in ("sentence", "first", "second", "first_start", "first_end", "second_start")]
    + [("second_end", np.int32)]
    + [(name, np.uint8) for name in ("forwards", "backwards", "in_sentence", "skipped", "main")]
    + [("tense", np.int8)]
)
"""One pair. `first` and `second` number spellings, and `main` counts those that the document is about."""


class Spelling(NamedTuple):
    name: str
    kind: str
    label: str
    said: str


class Matches(NamedTuple):
    codes: Array
    """The distinct patterns, as `pattern_codes` gives them."""
    matched: Array
    """For row after row, the places in `codes` of its patterns."""
    bounds: Array
    """Where each row starts in `matched`."""


@dataclass(frozen=True, slots=True)
class Batch:
    sentences: int
    spellings: list[Spelling]
    counts: list[int]
    """How often each spelling stands in the text. A pronoun is no further witness of a name."""
    rows: Array
    matches: Matches
    patterns: bytes
    """The text of each code, packed."""
    gists: bytes
    """That of each row."""


def _packed(lines: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode(), 1)


def unpacked(packed: bytes) -> list[str]:
    return zlib.decompress(packed).decode().split("\n")


def pattern_codes(patterns: Sequence[str]) -> Array:
    """A 63-bit hash of each pattern. The last bit is left free to say that a pair stands backwards."""
    high = np.array([murmur(pattern) for pattern in patterns], dtype=np.int64)
    low = np.array([zlib.crc32(pattern.encode()) for pattern in patterns], dtype=np.int64)
    return high << 32 | low & ~1


def read_batch(finder: MentionFinder, matching: Matching, passages: Sequence[Passage]) -> Batch:
    spellings: dict[tuple[str, str, str, str], int] = {}
    counts: Counter[int] = Counter()
    patterns: dict[str, int] = {}
    rows, gists, bounds = [], [], [0]
    matched: list[int] = []

    def number(mention: Mention) -> int:
        return spellings.setdefault((mention.name, mention.kind, mention.label, mention.said), len(spellings))

    for sentence, (passage, parse, mentions) in enumerate(finder.read(passages)):
        paired = {id(mention): mention for mention in mentions if mention.kind == "name"}
        for first, second, forwards, backwards, link, skipped, found in matching.matches(parse, mentions):
            offsets = [passage.offset + offset for offset in (*first.span, *second.span)]
            traits = forwards, backwards, link.in_sentence, skipped, first.main + second.main, link.tense()
            rows.append((sentence, number(first), number(second), *offsets, *traits))
            matched += [patterns.setdefault(pattern, len(patterns)) for pattern in found]
            bounds.append(len(matched))
            gists.append(link.gist())
            paired[id(first)], paired[id(second)] = first, second
        counts.update(number(mention) for mention in paired.values() if mention.form == "plain")
    return Batch(
        sum(len(passage.wanted) for passage in passages),
        [Spelling(*spelling) for spelling in spellings],
        [counts[at] for at in range(len(spellings))],
        np.array(rows, dtype=ROW),
        Matches(
            pattern_codes(list(patterns)),
            np.array(matched, dtype=np.min_scalar_type(len(patterns))),
            np.array(bounds, dtype=np.int32),
        ),
        _packed(patterns),
        _packed(gists),
    )
