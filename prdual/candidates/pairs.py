"""All that has been read for one relation."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from math import ceil

import numpy as np

from prdual.candidates.batch import ROW, Batch, Spelling, read_batch
from prdual.candidates.context import ParseContext
from prdual.candidates.extractor import Extractor
from prdual.candidates.matches import StoredMatches
from prdual.candidates.sentences import Sentences
from prdual.model.arrays import Array
from prdual.model.corpus import Hit
from prdual.model.relations import Pair
from prdual.nlp.parse import Parse
from prdual.patterns.views import VIEWS, View

PORTION = 30_000
"""About so many sentences are read before a caller can drop rows. More take more memory and fewer pauses."""


class MentionPairs:
    """A row is one pair of mentions in one of the sentences of `read`."""

    def __init__(
        self,
        context: ParseContext,
        extractor: Extractor,
        views: tuple[View, ...] = VIEWS,
        seeds: Sequence[Pair] = (),
        parsed: Mapping[str, Parse] | None = None,
    ) -> None:
        self.context, self.extractor, self.kinds, self.seeds = context, extractor, extractor.kinds, seeds
        self._work = partial(read_batch, extractor, views, context.cache, parsed)
        self.read = Sentences()
        self.spellings: dict[Spelling, int] = {}
        self.counts: list[float] = []
        self.rows: Array = np.zeros(0, ROW)
        self.matches = StoredMatches(context.cache)
        self.done = 0
        """How many of those sentences have given their rows."""
        self._coming: Iterator[Batch] = iter(())

    def add(
        self, hits: Iterable[Hit], title: str = "Reading", pause: Callable[[], None] = lambda: None, leave: float = 0
    ) -> None:
        """Reads in portions, and calls `pause` between them.

        It leaves this share of the last one to the workers, whose rows come with `finish` or the next `add`.
        """
        self.finish()
        new = sorted({hit for hit in hits if hit not in self.read})
        if not new:
            return
        size = ceil(len(new) / max(round(len(new) / PORTION), 1))
        with self.context.progress.step(title, len(new)) as advance:
            for start in range(0, len(new), size):
                if start:
                    pause()
                self._add(new[start : start + size], advance, leave * (start + size >= len(new)))

    def finish(self) -> None:
        self._take(self._coming, lambda sentences: None)

    def _add(self, hits: list[Hit], advance: Callable[[float], None], leave: float) -> None:
        context, work = self.context, self._work
        places: list[tuple[Hit, int]] = []
        now = len(hits) - int(leave * len(hits))
        self._take(context.workers.map(work, context.tasks(hits[:now], places)), advance)
        self._coming = context.workers.start(work, context.tasks(hits[now:], places))
        self.read.extend(places)
        advance(len(hits) - now)

    def _take(self, batches: Iterable[Batch], advance: Callable[[float], None]) -> None:
        rows = [self.rows]
        for batch in batches:
            rows.append(self._renumbered(batch))
            self.matches.add(batch)
            self.done += batch.sentences
            advance(batch.sentences)
        self.rows = np.concatenate(rows)

    def _renumbered(self, batch: Batch) -> Array:
        numbers = [self.spellings.setdefault(spelling, len(self.spellings)) for spelling in batch.spellings]
        self.counts += [0] * (len(self.spellings) - len(self.counts))
        for number, count in zip(numbers, batch.counts, strict=True):
            self.counts[number] += count
        rows = batch.rows.copy()
        rows["sentence"] += self.done
        rows["link"] += len(self.matches)
        _respell(rows, np.array(numbers, dtype=np.int32))
        return rows

    def keep(self, rows: Array) -> None:
        """Forgets all other rows, and the spellings that only they held and that stood no more than once."""
        self.rows = self.rows[rows]
        kept = np.array(self.counts) > 1
        kept[self.rows["first"]] = kept[self.rows["second"]] = True
        self.spellings = {spelling: number for number, spelling in enumerate(compress(self.spellings, kept))}
        self.counts = list(compress(self.counts, kept))
        _respell(self.rows, np.cumsum(kept) - 1)


def _respell(rows: Array, numbers: Array) -> None:
    for column in ("first", "second"):
        rows[column] = numbers[rows[column]]
