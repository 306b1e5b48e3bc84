"""Tells which true pair a tuple is, under any spelling of either."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from prdual.columns.keys import means
from prdual.files.tables import GoldPair
from prdual.model.relations import Pair
from prdual.nlp.dates import date_key
from prdual.nlp.folding import name_key, term_key
from prdual.store.graphs import Scored


class Gold:
    """True pairs are known by their numbers in `pairs`. A `partial` table says nothing of subjects that it lacks."""

    def __init__(
        self,
        pairs: Sequence[GoldPair],
        kinds: Sequence[str] = (),
        symmetric: bool = False,
        partial: bool = False,
        language: str = "en",
    ) -> None:
        self.symmetric, self.partial = symmetric, partial
        self._fold = term_key if "phrase" in kinds[:2] else name_key
        self._further_kinds, self._language = kinds[2:], language
        self._numbers: dict[Pair, set[int]] = defaultdict(set)
        self.pairs: list[GoldPair] = []
        places: dict[tuple[str, ...], int] = {}
        for pair in pairs:
            # Rows that differ in letter case alone, or that give a symmetric pair both ways, are one pair.
            further = (name_key("".join(cell[:1])) for cell in pair.further)
            number = places.setdefault((*min(self._keys(pair.x[:1], pair.y[:1])), *further), len(places))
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
        return self.having(self._of_pair(item), item.further)

    def having(self, numbers: set[int], further: Sequence[str], lacking: bool = False) -> set[int]:
        """Those of some true rows whose known cells are these. With `lacking`, an empty cell agrees with any."""

        def agrees(spellings: Sequence[str], cell: str, kind: str) -> bool:
            same = any(means(own, cell, kind, self._language) for own in spellings)
            return same or not spellings or (lacking and not cell)

        return {n for n in numbers if all(map(agrees, self.pairs[n].further, further, self._further_kinds))}

    def is_incomplete(self, item: Scored) -> bool:
        """Whether a row is a true one but for its empty cells."""
        return bool(self.having(self._of_pair(item), item.further, lacking=True))

    def _of_pair(self, item: Scored) -> set[int]:
        return self.named([item.x], [item.y]) or self.named([item.x, *item.x_aliases], [item.y, *item.y_aliases])

    def covers(self, x: str, y: str) -> bool:
        """Whether the table has the pair's subject, or has the pair the other way round."""
        return any(first in self._subjects for first, _ in self._keys([x], [y])) or bool(self.named([y], [x]))
