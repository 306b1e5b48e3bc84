"""The three schemes of Fang and Chang (2011). Ranking needs no spaCy, so reading is imported only when it runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from prdual.model.graph import Draft, DraftPattern
from prdual.model.relations import Relation
from prdual.ranking.method import Job, Method, Passes, Verdict
from prdual.ranking.published.passes import rank

SCHEMES = {"dual-ext": ("extraction",), "dual-sch": ("search",), "dual-combine": ("extraction", "search")}
"""The kinds of pattern that each scores a tuple with."""


@dataclass(frozen=True, slots=True)
class Published:
    kinds: tuple[str, ...]

    def build(self, job: Job) -> Draft:
        from prdual.ranking.published.building import build

        return build(job, self.kinds)

    def extend(self, job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
        from prdual.ranking.published.building import extend

        return extend(job, state, patterns)

    def rank(self, passes: Passes, relation: Relation, state: Mapping[str, Any]) -> Verdict:
        return rank(passes, relation, self.kinds)


def method(name: str) -> Method:
    return Published(SCHEMES[name])
