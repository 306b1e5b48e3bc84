"""All that has been read for one relation."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from math import ceil

import numpy as np

from prdual.discovery.batch import ROW, Array, Batch, Spelling, read_batch
from prdual.discovery.matches import StoredMatches
from prdual.discovery.phrases import PhraseTypes
from prdual.discovery.tasks import Desk
from prdual.model.corpus import Hit
from prdual.model.relations import Pair
from prdual.patterns.matching import Matching
from prdual.text.reading import Reader

PORTION = 30_000
"""Sentences read before a caller can drop the rows that it has no use for. More take more memory and fewer pauses."""


class Reading:
    """A row is one pair of mentions."""

    def __init__(
        self,
        desk: Desk,
        reader: Reader,
        matching: Matching,
        phrases: PhraseTypes | None = None,
        seeds: Sequence[Pair] = (),
    ) -> None:
        self.desk, self.reader, self.matching, self.phrases, self.seeds = desk, reader, matching, phrases, seeds
        self.read: set[Hit] = set()
        self.sentences: list[tuple[Hit, int]] = []
        """Each sentence that was read, and where it starts."""
        self.spellings: dict[Spelling, int] = {}
        self.counts: list[float] = []
        self.rows: Array = np.zeros(0, ROW)
        self.matches = StoredMatches(desk.cache)

    def add(self, hits: Iterable[Hit], title: str = "Reading", pause: Callable[[], None] = lambda: None) -> None:
        """Reads in portions, and calls `pause` between them."""
        new = sorted(set(hits) - self.read)
        if not new:
            return
        size = ceil(len(new) / ceil(len(new) / PORTION))
        with self.desk.progress.step(title, len(new) * (2 if self.phrases else 1)) as advance:
            for start in range(0, len(new), size):
                if start:
                    pause()
                self._add(new[start : start + size], advance)

    def _add(self, hits: list[Hit], advance: Callable[[float], None]) -> None:
        if self.phrases:
            self.matching = replace(self.matching, phrases=self.phrases.after(self.desk, self.reader, hits, advance))
        done, rows = len(self.read), [self.rows]
        self.read.update(hits)
        work = partial(read_batch, self.reader, self.matching)
        for batch in self.desk.workers.map(work, self.desk.tasks(hits, self.sentences)):
            rows.append(self._renumbered(batch, done))
            self.matches.add(batch)
            done += batch.sentences
            advance(batch.sentences)
        self.rows = np.concatenate(rows)

    def _renumbered(self, batch: Batch, first_sentence: int) -> Array:
        numbers = [self.spellings.setdefault(spelling, len(self.spellings)) for spelling in batch.spellings]
        self.counts += [0] * (len(self.spellings) - len(self.counts))
        for number, count in zip(numbers, batch.counts, strict=True):
            self.counts[number] += count
        rows = batch.rows.copy()
        rows["sentence"] += first_sentence
        _respell(rows, np.array(numbers, dtype=np.int32))
        return rows

    def keep(self, rows: Array) -> None:
        """Forgets all other rows, and the spellings that only they held and that stood no more than once."""
        self.matches.keep(rows)
        self.rows = self.rows[rows]
        kept = np.array(self.counts) > 1
        kept[self.rows["first"]] = kept[self.rows["second"]] = True
        self.spellings = {spelling: number for number, spelling in enumerate(compress(self.spellings, kept))}
        self.counts = list(compress(self.counts, kept))
        _respell(self.rows, np.cumsum(kept) - 1)


def _respell(rows: Array, numbers: Array) -> None:
    for column in ("first", "second"):
        rows[column] = numbers[rows[column]]
