"""All that has been read for one relation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from prdual.discovery.batch import ROW, Array, Batch, Spelling, read_batch
from prdual.discovery.phrases import PhraseTypes
from prdual.discovery.tasks import Desk
from prdual.model.corpus import Hit
from prdual.model.relations import Pair
from prdual.patterns.keys import key_of
from prdual.patterns.matching import Matching
from prdual.text.reading import Reader


class Reading:
    """A row is one pair of mentions. Its patterns stay packed in their batches until they are asked for by code."""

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
        self._batches: list[Batch] = []

    def add(self, hits: Iterable[Hit], title: str = "Reading") -> None:
        new = set(hits) - self.read
        if not new:
            return
        if self.phrases:
            self.matching = replace(self.matching, phrases=self.phrases.after(self.desk, self.reader, new))
        done, rows = len(self.read), [self.rows]
        self.read |= new
        with self.desk.progress.step(title, len(new)) as advance:
            work = partial(read_batch, self.reader, self.matching)
            for batch in self.desk.workers.map(work, self.desk.tasks(new, self.sentences)):
                rows.append(self._renumbered(batch, done))
                self._batches.append(replace(batch, spellings=[], counts=[], rows=np.zeros(0, ROW)))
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
        for column in ("first", "second"):
            rows[column] = np.array(numbers, dtype=np.int32)[rows[column]]
        return rows

    def _by_batch(self, rows: Array) -> Iterator[tuple[Batch, Array, Array]]:
        """For each batch that holds some of these rows: their places among the given ones, and in the batch."""
        order = np.argsort(rows, kind="stable")
        firsts = np.cumsum([0, *(len(batch.bounds) - 1 for batch in self._batches)])
        cuts = np.searchsorted(rows[order], firsts)
        for number, batch in enumerate(self._batches):
            if len(given := order[cuts[number] : cuts[number + 1]]):
                yield batch, given, rows[given] - firsts[number]

    def _matched(self, rows: Array) -> Iterator[tuple[Batch, Array, Array]]:
        """For each match of these rows, batch by batch: the row's place among them, and the pattern's in the batch."""
        for batch, given, inside in self._by_batch(rows):
            sizes = batch.bounds[inside + 1] - batch.bounds[inside]
            places = np.repeat(batch.bounds[inside] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
            yield batch, np.repeat(given, sizes), batch.matched[places]

    def codes(self, rows: Array, backwards: Array) -> Array:
        """The sorted codes of the patterns that match any of these rows."""
        found = [batch.codes[places] | backwards[given] for batch, given, places in self._matched(rows)]
        return np.unique(np.concatenate([np.zeros(0, np.int64), *found]))

    def matrix(self, rows: Array, backwards: Array, codes: Array) -> csr_matrix:
        """Ones where a row, in this direction, matches a pattern with one of these sorted codes."""
        lines, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for batch, given, places in self._matched(rows if len(codes) else rows[:0]):
            both = batch.codes | np.array([[0], [1]])
            nearest = np.minimum(np.searchsorted(codes, both), len(codes) - 1)
            column = np.where(codes[nearest] == both, nearest, -1).astype(np.int32)[backwards[given], places]
            lines.append(given[column >= 0].astype(np.int32))
            columns.append(column[column >= 0])
        ones = np.ones(sum(map(len, lines)), np.float32)
        return csr_matrix((ones, (np.concatenate(lines), np.concatenate(columns))), shape=(len(rows), len(codes)))

    def keys(self, codes: Array) -> list[str]:
        """The key of the pattern with each code."""
        patterns: dict[int, str] = {}
        missing = np.unique(codes & ~1)
        for batch in self._batches:
            if len(places := np.flatnonzero(np.isin(batch.codes, missing, assume_unique=True))):
                texts = batch.patterns()
                patterns.update((int(batch.codes[place]), texts[place]) for place in places)
                missing = np.setdiff1d(missing, batch.codes[places], assume_unique=True)
        return [key_of(patterns[code & ~1], bool(code & 1)) for code in codes.tolist()]

    def gists(self, rows: Array) -> list[str]:
        gists = [""] * len(rows)
        for batch, given, inside in self._by_batch(rows):
            texts = batch.gists()
            for place, row in zip(given.tolist(), inside.tolist(), strict=True):
                gists[place] = texts[row]
        return gists
