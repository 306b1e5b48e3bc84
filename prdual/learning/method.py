"""The default method's three verbs. Reading needs spaCy and ranking does not, so each is imported when it runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from prdual.model.graph import Draft, DraftPattern
from prdual.model.relations import Relation
from prdual.ranking.method import Job, Method, Passes, Verdict


class DualPlus:
    def build(self, job: Job) -> Draft:
        from prdual.learning.drafting import build

        return build(job)

    def extend(self, job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
        from prdual.learning.drafting import extend

        return extend(job, state, patterns)

    def rank(self, passes: Passes, relation: Relation, state: Mapping[str, Any]) -> Verdict:
        from prdual.learning.stored import rank

        return rank(passes, relation, state)


def method(name: str) -> Method:
    return DualPlus()
