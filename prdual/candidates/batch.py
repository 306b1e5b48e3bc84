"""What a worker makes of one task: every pair of mentions in it, packed small."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from murmurhash.mrmr import hash as murmur

from prdual.candidates.extractor import Extractor
from prdual.features import links
from prdual.model.arrays import Array
from prdual.model.documents import Passage
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.patterns.keys import pattern_of
from prdual.patterns.views import View

ROW = np.dtype(
    [(name, np.int32) for name in ("sentence", "link", "first", "second")]
    + [(name, np.int32) for name in ("first_start", "first_end", "second_start", "second_end")]
    + [(name, np.uint8) for name in ("forwards", "backwards", "first_form", "second_form")]
    + [("features", np.float16, len(links.MEANINGS))]
)
"""One pair of mentions. `first` and `second` number spellings. Rows with the same `link` have the same patterns."""
WRITTEN, PRONOUN, POSSESSIVE, TOPIC = range(4)
"""How a name is present in a sentence."""


def column(rows: Array, feature: str) -> Array:
    """One of the features in `links.MEANINGS`."""
    return rows["features"][:, list(links.MEANINGS).index(feature)].astype(np.float32)


class Spelling(NamedTuple):
    name: str
    kind: str
    label: str
    said: str


class Matches(NamedTuple):
    codes: Array
    """The distinct patterns, as `pattern_codes` gives them."""
    matched: Array
    """For link after link, the places in `codes` of its patterns."""
    bounds: Array
    """Where each link starts in `matched`."""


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
    """That of each link."""


def _packed(lines: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode(), 1)


def unpacked(packed: bytes) -> list[str]:
    return zlib.decompress(packed).decode().split("\n")


def pattern_codes(patterns: Sequence[str]) -> Array:
    """A 63-bit hash of each pattern. The last bit is left free to say that a pair stands backwards."""
    high = np.array([murmur(pattern) for pattern in patterns], dtype=np.int64)
    low = np.array([zlib.crc32(pattern.encode()) for pattern in patterns], dtype=np.int64)
    return high << 32 | low & ~1


def key_codes(keys: Sequence[str]) -> Array:
    """The code of the pattern with each key."""
    patterns = [pattern_of(key) for key in keys]
    return pattern_codes([text for text, _ in patterns]) | np.array([back for _, back in patterns], dtype=np.int64)


def read_batch(
    extractor: Extractor,
    views: tuple[View, ...],
    cache: Path | None,
    parsed: Mapping[str, Parse] | None,
    passages: Sequence[Passage],
) -> Batch:
    spellings: dict[tuple[str, str, str, str], int] = {}
    counts: Counter[int] = Counter()
    patterns: dict[str, int] = {}
    rows, bounds = [], [0]
    gists: list[str] = []
    matched: list[int] = []

    def number(mention: Mention) -> int:
        return spellings.setdefault((mention.name, mention.kind, mention.label, mention.said), len(spellings))

    for sentence, (passage, parse, mentions, _, matches) in enumerate(
        extractor.extract(passages, cache, views, parsed)
    ):
        paired = {id(mention): mention for mention in mentions if mention.kind == "name" and "name" in extractor.kinds}
        for match in matches:
            for pairing in match.pairings:
                first, second = pairing.first.mention, pairing.second.mention
                offsets = [passage.offset + offset for offset in (*first.span, *second.span)]
                traits = pairing.forwards, pairing.backwards, _form(parse, first), _form(parse, second)
                features = links.link_features(parse, match, pairing)
                rows.append((sentence, len(gists), number(first), number(second), *offsets, *traits, features))
                paired[id(first)], paired[id(second)] = first, second
            matched += [patterns.setdefault(pattern, len(patterns)) for pattern in match.patterns]
            bounds.append(len(matched))
            gists.append(match.link.gist())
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


def _form(parse: Parse, mention: Mention) -> int:
    if mention.form == "pronoun":
        return POSSESSIVE if parse.roles[mention.start] == "poss" else PRONOUN
    return TOPIC if mention.start < 0 else WRITTEN
