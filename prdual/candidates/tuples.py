"""Groups the pairs that were read into candidate tuples."""

from collections.abc import Mapping
from functools import cached_property
from zlib import crc32

import numpy as np
from scipy.sparse import csr_matrix

from prdual.candidates.batch import column
from prdual.candidates.entities import Entities
from prdual.candidates.pairs import MentionPairs
from prdual.candidates.repeats import repeats
from prdual.model.arrays import Array
from prdual.model.graph import Name, Statement, Weights


class Candidates:
    """A statement is a row of the reading, taken in one direction. Statements are sorted by tuple."""

    def __init__(self, reading: MentionPairs, renames: Mapping[str, str], symmetric: bool, merge: bool = True) -> None:
        self.reading, self.symmetric = reading, symmetric
        self.entities = entities = Entities(reading, renames)
        self._width = max(len(entities.keys), 1)
        rows = reading.rows
        first, second = entities.of[rows["first"]], entities.of[rows["second"]]
        usable = (first != second) & entities.usable[first] & entities.usable[second]
        forwards = np.flatnonzero(usable & (rows["forwards"] | rows["backwards"] * symmetric).astype(bool))
        if symmetric and "phrase" in reading.kinds:
            forwards = _once_each(rows, forwards)
        backwards = np.flatnonzero(usable & rows["backwards"].astype(bool) & (not symmetric))
        x, y = np.r_[first[forwards], second[backwards]], np.r_[second[forwards], first[backwards]]
        self.merged: dict[tuple[int, int], tuple[int, int]] = {}
        """Pairs that were taken for another spelling of a tuple."""
        if merge and len(x):
            x, y = self._without_repeats(x, y)
        swapped = (x > y) & symmetric
        codes = np.where(swapped, y * self._width + x, x * self._width + y)
        order = np.argsort(codes, kind="stable")
        self.rows: Array = np.r_[forwards, backwards][order]
        self.links: Array = rows["link"][self.rows]
        self.backwards: Array = (order >= len(forwards)).astype(np.int64)
        self._swapped = swapped[order]
        self._codes, firsts, self.tuple = np.unique(codes[order], return_index=True, return_inverse=True)
        self.bounds: Array = np.r_[firsts, len(order)]
        """Where each tuple's statements start."""
        self.x, self.y = np.divmod(self._codes, self._width)
        self.sides: tuple[Array, Array] = self.x, self.y

    def __len__(self) -> int:
        return len(self._codes)

    def _without_repeats(self, x: Array, y: Array) -> tuple[Array, Array]:
        codes, inverse = np.unique(x * self._width + y, return_inverse=True)
        sides = np.array(np.divmod(codes, self._width))
        before = sides.copy()
        for side in (0, 1):
            if self.reading.kinds[side] != "name":
                continue
            for repeat, kept in list(repeats(self.entities, sides[side], sides[1 - side])):
                sides[side, repeat] = sides[side, kept]
        for at in np.flatnonzero((before != sides).any(axis=0)):
            self.merged[tuple(before[:, at].tolist())] = tuple(sides[:, at].tolist())
        return sides[0][inverse], sides[1][inverse]

    def find(self, x: Array, y: Array) -> Array:
        """The tuple of each pair of entities, or -1."""
        codes = np.minimum(x, y) * self._width + np.maximum(x, y) if self.symmetric else x * self._width + y
        if not len(self):
            return np.full(len(codes), -1)
        nearest = np.minimum(np.searchsorted(self._codes, codes), len(self) - 1)
        return np.where(self._codes[nearest] == codes, nearest, -1)

    def statements(self, tuples: Array) -> Array:
        """The statements of these tuples, tuple after tuple."""
        sizes = self.bounds[tuples + 1] - self.bounds[tuples]
        found: Array = np.repeat(self.bounds[tuples] - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        return found

    def codes(self, tuples: Array) -> Array:
        """The codes of the patterns that match any of these tuples."""
        statements = self.statements(tuples)
        return self.reading.matches.codes(self.links[statements], self.backwards[statements])

    def matrices(self, codes: Array) -> tuple[csr_matrix, csr_matrix]:
        """Ones where a statement matches a pattern, and ones where a tuple does."""
        by_statement = self.reading.matches.matrix(self.links, self.backwards, codes)
        pieces = by_statement.data.copy(), by_statement.indices.copy(), by_statement.indptr[self.bounds]
        by_tuple = csr_matrix(pieces, shape=(len(self), len(codes)))
        by_tuple.sum_duplicates()
        by_tuple.data[:] = 1
        return by_statement, by_tuple

    def names(self, number: int) -> tuple[Name, Name]:
        """A tuple's names. The lesser key comes first in a symmetric one."""
        x, y = self.entities.name(int(self.x[number])), self.entities.name(int(self.y[number]))
        return (y, x) if self.symmetric and y.key < x.key else (x, y)

    @cached_property
    def gists(self) -> tuple[list[str], Array]:
        """The distinct gists, and which of them each statement has."""
        links, inverse = np.unique(self.links, return_inverse=True)
        numbers: dict[str, int] = {}
        places = np.array([numbers.setdefault(gist, len(numbers)) for gist in self.reading.matches.gists(links)])
        return list(numbers), places[inverse]

    def lots(self, tuples: Array) -> Array:
        """A hash of each tuple's names, which is the same in either order of the columns."""
        keys = self.entities.keys
        return np.array([crc32(keys[self.x[at]].encode()) ^ crc32(keys[self.y[at]].encode()) for at in tuples])

    def turned(self, statements: Array) -> Array:
        """Whether the second slot's name comes first in each statement's row."""
        turned: Array = self.backwards[statements].astype(bool) ^ self._swapped[statements]
        return turned

    def spans(self, statements: Array) -> tuple[Array, Array]:
        """For each slot, where each statement's name starts and ends in its document."""
        rows, turned = self.reading.rows[self.rows[statements]], self.turned(statements)[:, None]
        first, second = (np.column_stack([rows[f"{own}_start"], rows[f"{own}_end"]]) for own in ("first", "second"))
        return np.where(turned, second, first), np.where(turned, first, second)

    def drafted(self, statements: Array, patterns: list[tuple[str, ...]], weights: list[Weights]) -> list[Statement]:
        """Statements as the store takes them."""
        turned = self.turned(statements)
        if self.symmetric:
            tuples, inverse = np.unique(self.tuple[statements], return_inverse=True)
            firsts = [self.names(number)[0] != self.entities.name(int(self.x[number])) for number in tuples.tolist()]
            turned ^= np.array(firsts, dtype=bool)[inverse]
        columns = ["sentence", "first_start", "first_end", "second_start", "second_end"]
        rows = self.reading.rows[self.rows[statements]][columns].tolist()
        drafted = []
        for (sentence, *ends), turn, keys, numbers in zip(rows, turned.tolist(), patterns, weights, strict=True):
            hit, start = self.reading.read[sentence], self.reading.read.starts[sentence]
            first, second = (ends[0], ends[1]), (ends[2], ends[3])
            drafted.append(
                Statement(hit.document, start, *((second, first) if turn else (first, second)), keys, numbers)
            )
        return drafted


def _once_each(rows: Array, chosen: Array) -> Array:
    """Two terms may have a row for each direction, with their fits for it. The better fitting one stays."""
    chosen = chosen[np.argsort(-column(rows[chosen], "term_fit"), kind="stable")]
    names = "link", "first_start", "first_end", "second_start", "second_end"
    places = np.column_stack([rows[name][chosen] for name in names])
    return np.sort(chosen[np.unique(places, axis=0, return_index=True)[1]])
