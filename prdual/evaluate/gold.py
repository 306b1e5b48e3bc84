"""Tells which true pair a tuple is, under any spelling of either."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from prdual.files.tables import GoldPair
from prdual.model.relations import Pair
from prdual.nlp.dates import date_key
from prdual.nlp.folding import name_key, term_key
from prdual.store.graphs import Scored


class Gold:
    """True pairs are known by their numbers in `pairs`. A `partial` table says nothing of subjects that it lacks."""

    def __init__(
        self, pairs: Sequence[GoldPair], kinds: Sequence[str] = (), symmetric: bool = False, partial: bool = False
    ) -> None:
        self.symmetric, self.partial = symmetric, partial
        self._fold = term_key if "phrase" in kinds else name_key
        self._numbers: dict[Pair, set[int]] = defaultdict(set)
        self.pairs: list[GoldPair] = []
        places: dict[Pair, int] = {}
        for pair in pairs:
            # Rows that differ in letter case alone, or that give a symmetric pair both ways, are one pair.
            number = places.setdefault(min(self._keys(pair.x[:1], pair.y[:1])), len(places))
            if number == len(self.pairs):
                self.pairs.append(pair)
            for key in self._keys(pair.x, pair.y):
                self._numbers[key].add(number)
        self._subjects = {x for x, _ in self._numbers}

    def _keys(self, xs: Sequence[str], ys: Sequence[str]) -> set[Pair]:
        keys = set(product(map(self._fold, xs), map(self._fold, ys)))
        return keys | {(y, x) for x, y in keys} if self.symmetric else keys

    def named(self, xs: Sequence[str], ys: Sequence[str]) -> set[int]:
        """The true pairs with any of these spellings. A date also states its year."""
        xs, ys = ([*names, *(date.partition("-")[0] for date in map(date_key, names) if date)] for names in (xs, ys))
        return {number for key in self._keys(xs, ys) for number in self._numbers.get(key, ())}

    def matches(self, item: Scored) -> set[int]:
        return self.named([item.x], [item.y]) or self.named([item.x, *item.x_aliases], [item.y, *item.y_aliases])

    def covers(self, x: str, y: str) -> bool:
        """Whether the table has the pair's subject, or has the pair the other way round."""
        return any(first in self._subjects for first, _ in self._keys([x], [y])) or bool(self.named([y], [x]))
