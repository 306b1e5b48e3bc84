"""Snowball (Agichtein and Gravano 2000), over the whole corpus or over what QXtract (2003) retrieves from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from prdual.model.graph import Draft, DraftPattern
from prdual.model.relations import Relation
from prdual.ranking.method import Job, Method, Passes, Verdict
from prdual.ranking.snowball.passes import rank


@dataclass(frozen=True, slots=True)
class Snowball:
    qxtract: bool

    def build(self, job: Job) -> Draft:
        from prdual.ranking.snowball.building import build

        return build(job, self.qxtract)

    def extend(self, job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
        from prdual.ranking.snowball.building import extend

        return extend(job, state, patterns)

    def rank(self, passes: Passes, relation: Relation, state: Mapping[str, Any]) -> Verdict:
        return rank(passes, relation)


def method(name: str) -> Method:
    return Snowball(qxtract=name == "qxtract-snowball")
