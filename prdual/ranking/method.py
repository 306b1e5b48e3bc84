"""The interface that every method stands behind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from prdual.model.corpus import Corpus
from prdual.model.graph import Draft, DraftPattern
from prdual.model.progress import Progress
from prdual.model.relations import Relation
from prdual.workers import Workers

if TYPE_CHECKING:
    from prdual.candidates.context import ParseContext


@dataclass(frozen=True, slots=True)
class Job:
    """What a method reads with."""

    relation: Relation
    corpus: Corpus
    workers: Workers
    progress: Progress
    cache: Path
    """The workspace's folder for what can be computed again."""

    def context(self) -> "ParseContext":
        from prdual.candidates.context import ParseContext

        return ParseContext(self.corpus, self.workers, self.progress, None if self.workers.remote else self.cache)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a ranking found out about itself."""

    cut: float
    """Tuples that score this much are accepted."""
    notices: tuple[str, ...] = ()
    figures: Mapping[str, float] = field(default_factory=dict)


Passes = Callable[..., list[dict[str, Any]]]
"""Runs `cypher/rank/<name>.cypher` with the given parameters and with `$graph`, the graph's key.

A pass writes scratch properties alone, so it may commit in concurrent parts. No part may read what another writes.
"""


class Method(Protocol):
    def build(self, job: Job) -> Draft:
        """Finds patterns and tuples in the whole corpus."""

    def extend(self, job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
        """Applies the stored patterns to `job.corpus`, which shows only the new documents."""

    def rank(self, passes: Passes, relation: Relation, state: Mapping[str, Any]) -> Verdict:
        """Leaves `next_precision`, `next_recall` and `next_score` on the graph's tuples and patterns.

        Tuples have `belief` 1 for a seed or a yes, -1 for a no, and 0 otherwise.
        """
