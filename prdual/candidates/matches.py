"""The patterns and gists of all links that were read. They are most of a reading, so they wait on disk."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.batch import Batch, Matches, key_codes, unpacked
from prdual.candidates.spool import Spool
from prdual.model.arrays import Array
from prdual.patterns.keys import key_of, pattern_of


class StoredMatches:
    """Links are numbered as they come, and patterns are asked for by code."""

    def __init__(self, folder: Path | None) -> None:
        self._matches: Spool[Matches] = Spool(folder)
        self._patterns: Spool[bytes] = Spool(folder)
        self._gists: Spool[bytes] = Spool(folder)
        self._firsts = [0]

    def add(self, batch: Batch) -> None:
        self._matches.append(batch.matches)
        self._patterns.append(batch.patterns)
        self._gists.append(batch.gists)
        self._firsts.append(self._firsts[-1] + len(batch.matches.bounds) - 1)

    def __len__(self) -> int:
        return self._firsts[-1]

    def _by_batch(self, links: Array) -> Iterator[tuple[int, Array, Array]]:
        """For each batch that holds some of these links: their places among the given ones, and in the batch."""
        order = np.argsort(links, kind="stable")
        cuts = np.searchsorted(links[order], self._firsts)
        for number in np.flatnonzero(np.diff(cuts)).tolist():
            given = order[cuts[number] : cuts[number + 1]]
            yield number, given, links[given] - self._firsts[number]

    def _matched(self, links: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Batch by batch, its codes, and for each match of these links: the link's place among them, and the code's."""
        for number, given, inside in self._by_batch(links):
            codes, matched, bounds = self._matches[number]
            sizes = bounds[inside + 1] - bounds[inside]
            places = np.repeat(bounds[inside] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
            yield codes, np.repeat(given, sizes), matched[places]

    def codes(self, links: Array, backwards: Array) -> Array:
        """The sorted codes of the patterns that match any of these links."""
        found = [np.unique(codes[places] | backwards[given]) for codes, given, places in self._matched(links)]
        return np.unique(np.concatenate([np.zeros(0, np.int64), *found]))

    def counts(self, links: Array, backwards: Array) -> tuple[Array, Array]:
        """The same codes, and how many of the links each matches."""
        found = [codes[places] | backwards[given] for codes, given, places in self._matched(links)]
        return np.unique(np.concatenate([np.zeros(0, np.int64), *found]), return_counts=True)

    def matrix(self, links: Array, backwards: Array, codes: Array) -> csr_matrix:
        """Ones where a link, in this direction, matches a pattern with one of these sorted codes."""
        lines, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for own, given, places in self._matched(links if len(codes) else links[:0]):
            both = own | np.array([[0], [1]])
            nearest = np.minimum(np.searchsorted(codes, both), len(codes) - 1)
            column = np.where(codes[nearest] == both, nearest, -1).astype(np.int32)[backwards[given], places]
            lines.append(given[column >= 0].astype(np.int32))
            columns.append(column[column >= 0])
        cells = np.concatenate(lines), np.concatenate(columns)
        del lines, columns
        return csr_matrix((np.ones(len(cells[0]), np.int8), cells), shape=(len(links), len(codes)), dtype=np.float32)

    def keys(self, codes: Array, known: Sequence[str] = ()) -> list[str]:
        """The key of the pattern with each code. Those in `known` need not have matched."""
        patterns = {code & ~1: pattern_of(key)[0] for key, code in zip(known, key_codes(known).tolist(), strict=True)}
        missing = np.setdiff1d(codes & ~1, np.array(list(patterns), dtype=np.int64))
        for number in range(len(self._matches)):
            own = self._matches[number].codes if len(missing) else missing
            if len(places := np.flatnonzero(np.isin(own, missing, assume_unique=True))):
                texts = unpacked(self._patterns[number])
                patterns.update((int(own[place]), texts[place]) for place in places)
                missing = np.setdiff1d(missing, own[places], assume_unique=True)
        return [key_of(patterns[code & ~1], bool(code & 1)) for code in codes.tolist()]

    def gists(self, links: Array) -> list[str]:
        gists = [""] * len(links)
        for number, given, inside in self._by_batch(links):
            texts = unpacked(self._gists[number])
            for place, link in zip(given.tolist(), inside.tolist(), strict=True):
                gists[place] = texts[link]
        return gists


def columns_of(matrix: csr_matrix, names: list[str]) -> list[tuple[str, ...]]:
    """For each line of a matrix, the names of the columns that it fills."""
    filled = [names[column] for column in matrix.indices.tolist()]
    bounds = matrix.indptr.tolist()
    return [tuple(filled[start:end]) for start, end in zip(bounds, bounds[1:], strict=False)]
