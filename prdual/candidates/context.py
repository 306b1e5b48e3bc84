"""Cuts reading into tasks for the workers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np

from prdual.model.corpus import Corpus, Hit
from prdual.model.documents import Passage
from prdual.model.progress import Progress
from prdual.nlp.encoder import SIZE, Vectors, encode
from prdual.nlp.finder import MentionFinder
from prdual.nlp.mention import Mention
from prdual.nlp.parse import Parse
from prdual.workers import Workers

SENTENCES_PER_TASK = 400
"""Fewer leave less idle time at the end of a round, and cost more in passing tasks about."""
TEXTS_PER_TASK = 150
SECTION = 2_000
"""A longer document, in sentences, is read in sections, and nothing refers across them. Each task carries its text."""


@dataclass(frozen=True, slots=True)
class ParseContext:
    """What reading needs. `cache` is None where the workers cannot see the workspace."""

    corpus: Corpus
    workers: Workers
    progress: Progress
    cache: Path | None

    def tasks(self, hits: Iterable[Hit], places: list[tuple[Hit, int]]) -> Iterator[list[Passage]]:
        """Adds each sentence and its start to `places`, in the order in which the tasks hold them."""
        wanted: dict[str, dict[int, Hit]] = defaultdict(dict)
        for hit in sorted(hits):
            wanted[hit.document][hit.position] = hit
        task: list[Passage] = []
        size = 0
        for passage in self.corpus.passages(wanted):
            places += [(wanted[passage.key][position], passage.spans[position][0]) for position in passage.wanted]
            for piece in pieces_of(passage):
                task.append(piece)
                size += len(piece.wanted)
                if size >= SENTENCES_PER_TASK:
                    yield task
                    task, size = [], 0
        if task:
            yield task

    def mentions(self, finder: MentionFinder, hits: Iterable[Hit]) -> list[tuple[Parse, list[Mention]]]:
        """Each sentence's parse and mentions, in the order of the sorted hits."""
        return [found for task in self.workers.map(partial(_mentions, finder), self.tasks(hits, [])) for found in task]

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """The encoder's vector for each text. It is quickest on texts of one length, so those share a task."""
        order = np.argsort([-len(text) for text in texts], kind="stable")
        parts = [order[at : at + TEXTS_PER_TASK] for at in range(0, len(texts), TEXTS_PER_TASK)]
        encoded = self.workers.map(partial(encode, self.cache), ([texts[at] for at in part] for part in parts))
        vectors = np.empty((len(texts), SIZE), np.float32)
        for part, found in zip(parts, encoded, strict=True):
            vectors[part] = found
        return vectors


def pieces_of(passage: Passage) -> Iterator[Passage]:
    for number, positions in groupby(passage.wanted, key=lambda position: position // SECTION):
        section, first = passage, number * SECTION
        if len(passage.spans) > SECTION:
            spans = passage.spans[first : first + SECTION]
            offset = spans[0][0] if number else 0
            shifted = tuple((start - offset, end - offset) for start, end in spans)
            section = replace(passage, text=passage.text[offset : spans[-1][1] + 1], spans=shifted, offset=offset)
        wanted = tuple(position - first for position in positions)
        for at in range(0, len(wanted), SENTENCES_PER_TASK):
            yield replace(section, wanted=wanted[at : at + SENTENCES_PER_TASK])


def _mentions(finder: MentionFinder, passages: Sequence[Passage]) -> list[tuple[Parse, list[Mention]]]:
    return [(parse, mentions) for _, parse, mentions in finder.read(passages)]
