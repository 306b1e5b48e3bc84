"""The verb that explains one pair."""

from prdual.api.relations import RelationVerbs
from prdual.errors import UsageError
from prdual.model.explanations import Explanation
from prdual.store.corpus import StoredCorpus
from prdual.store.editions import Edition, read_steadily

LONGEST_NAME = 1_000


class ExplainVerb(RelationVerbs):
    def explain(self, name: str, x: str, y: str) -> Explanation:
        """Why a pair has its score, or at which step it was lost. Any alias, case or accents will do for a name."""
        from prdual.columns.hints import pair_relation
        from prdual.explain import Case, explain
        from prdual.ranking.method import Job

        x, y = _checked(x), _checked(y)

        def read(edition: Edition) -> Explanation:
            case = Case(self.database, edition, x, y)
            job = Job(
                pair_relation(case.relation), StoredCorpus(self.database), self.workers, self.progress, self.cache
            )
            return explain(case, job)

        return read_steadily(self.database, name, read)


def _checked(name: object) -> str:
    text = " ".join(str(name).encode(errors="replace").decode().split())
    if not 0 < len(text) <= LONGEST_NAME:
        raise UsageError(f"Each name of the pair needs from 1 to {LONGEST_NAME:,} characters. One has {len(text):,}.")
    return text
