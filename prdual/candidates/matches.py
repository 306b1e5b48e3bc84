"""The patterns and gists of all rows that were read. They are most of a reading, so they wait on disk."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.batch import Batch, Matches, unpacked
from prdual.candidates.spool import Spool
from prdual.model.arrays import Array
from prdual.patterns.keys import key_of


class StoredMatches:
    """Rows are numbered as they come, and patterns are asked for by code."""

    def __init__(self, folder: Path | None) -> None:
        self._matches: Spool[Matches] = Spool(folder)
        self._patterns: Spool[bytes] = Spool(folder)
        self._gists: Spool[bytes] = Spool(folder)
        self._firsts = [0]
        self._serials: Array = np.zeros(0, np.int64)
        """Of each row that was kept, its place among all that came."""
        self._listed = 0

    def add(self, batch: Batch) -> None:
        self._matches.append(batch.matches)
        self._patterns.append(batch.patterns)
        self._gists.append(batch.gists)
        self._firsts.append(self._firsts[-1] + len(batch.rows))

    def keep(self, rows: Array) -> None:
        """Forgets the other rows, and numbers these afresh."""
        self._serials = self._serials_of(rows)

    def _serials_of(self, rows: Array) -> Array:
        if self._listed < self._firsts[-1]:
            self._serials, self._listed = np.r_[self._serials, self._listed : self._firsts[-1]], self._firsts[-1]
        serials: Array = self._serials[rows]
        return serials

    def _by_batch(self, rows: Array) -> Iterator[tuple[int, Array, Array]]:
        """For each batch that holds some of these rows: their places among the given ones, and in the batch."""
        serials = self._serials_of(rows)
        order = np.argsort(serials, kind="stable")
        cuts = np.searchsorted(serials[order], self._firsts)
        for number in np.flatnonzero(np.diff(cuts)).tolist():
            given = order[cuts[number] : cuts[number + 1]]
            yield number, given, serials[given] - self._firsts[number]

    def _matched(self, rows: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Batch by batch, its codes, and for each match of these rows: the row's place among them, and the code's."""
        for number, given, inside in self._by_batch(rows):
            codes, matched, bounds = self._matches[number]
            sizes = bounds[inside + 1] - bounds[inside]
            places = np.repeat(bounds[inside] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
            yield codes, np.repeat(given, sizes), matched[places]

    def codes(self, rows: Array, backwards: Array) -> Array:
        """The sorted codes of the patterns that match any of these rows."""
        found = [np.unique(codes[places] | backwards[given]) for codes, given, places in self._matched(rows)]
        return np.unique(np.concatenate([np.zeros(0, np.int64), *found]))

    def matrix(self, rows: Array, backwards: Array, codes: Array) -> csr_matrix:
        """Ones where a row, in this direction, matches a pattern with one of these sorted codes."""
        lines, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for own, given, places in self._matched(rows if len(codes) else rows[:0]):
            both = own | np.array([[0], [1]])
            nearest = np.minimum(np.searchsorted(codes, both), len(codes) - 1)
            column = np.where(codes[nearest] == both, nearest, -1).astype(np.int32)[backwards[given], places]
            lines.append(given[column >= 0].astype(np.int32))
            columns.append(column[column >= 0])
        cells = np.concatenate(lines), np.concatenate(columns)
        del lines, columns
        return csr_matrix((np.ones(len(cells[0]), np.int8), cells), shape=(len(rows), len(codes)), dtype=np.float32)

    def keys(self, codes: Array) -> list[str]:
        """The key of the pattern with each code."""
        patterns: dict[int, str] = {}
        missing = np.unique(codes & ~1)
        for number in range(len(self._matches)):
            own = self._matches[number].codes if len(missing) else missing
            if len(places := np.flatnonzero(np.isin(own, missing, assume_unique=True))):
                texts = unpacked(self._patterns[number])
                patterns.update((int(own[place]), texts[place]) for place in places)
                missing = np.setdiff1d(missing, own[places], assume_unique=True)
        return [key_of(patterns[code & ~1], bool(code & 1)) for code in codes.tolist()]

    def gists(self, rows: Array) -> list[str]:
        gists = [""] * len(rows)
        for number, given, inside in self._by_batch(rows):
            texts = unpacked(self._gists[number])
            for place, row in zip(given.tolist(), inside.tolist(), strict=True):
                gists[place] = texts[row]
        return gists
