"""The sentences that a relation has read. There is an entry for each, so it is kept small."""

from array import array
from collections.abc import Iterable

import numpy as np

from prdual.model.arrays import Array
from prdual.model.corpus import Hit


class Sentences:
    """Numbered in the order in which they were read."""

    def __init__(self) -> None:
        self._documents: list[str] = []
        self._positions, self._lots = array("I"), array("I")
        self.starts = array("I")
        """Where each starts in its document."""
        self._bits: dict[str, int] = {}
        """For each document, a bit for each position that was read."""

    def extend(self, places: Iterable[tuple[Hit, int]]) -> None:
        for (document, position, lot), start in places:
            self._documents.append(document)
            self._positions.append(position)
            self._lots.append(lot)
            self.starts.append(start)
            self._bits[document] = self._bits.get(document, 0) | 1 << position

    def __len__(self) -> int:
        return len(self._documents)

    def __contains__(self, hit: Hit) -> bool:
        return bool(self._bits.get(hit.document, 0) >> hit.position & 1)

    def __getitem__(self, number: int) -> Hit:
        return Hit(self._documents[number], self._positions[number], self._lots[number])

    def hits(self, numbers: Array) -> list[Hit]:
        return [self[number] for number in numbers.tolist()]

    @property
    def lots(self) -> Array:
        return np.array(self._lots, dtype=np.int64)
