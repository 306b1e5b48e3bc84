"""Gives the further cells to a draft of pairs, whichever method made it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from prdual.columns.filling import Stated, fill
from prdual.columns.learning import learn_columns
from prdual.columns.model import Columns
from prdual.learning.drafting import reader_of
from prdual.model.graph import Draft
from prdual.model.relations import Judgment, Pair
from prdual.nlp.folding import name_key
from prdual.ranking.method import Job
from prdual.store.relations import standing_rows


def with_cells(job: Job, draft: Draft, state: Mapping[str, Any] | None) -> Draft:
    """The job's relation has all its slots. With no `state` of an earlier graph, the columns are learned first."""
    context, relation = job.context(), job.relation
    said = _by_pair(standing_rows(relation), draft.resolved, relation.symmetric)
    stated = []
    for item in draft.tuples:
        own = said.get((item.x.key, item.y.key)) or said.get((name_key(item.x.text), name_key(item.y.text)), [])
        stated += [Stated((item.x.text, item.y.text), statement, own) for statement in item.statements]
    # Only a method that asked the reader about the pairs has a phrase for them.
    questions = (draft.state if state is None else state).get("questions")
    reader = reader_of(job, relation.reader, relation.model) if questions else None
    if state is None:
        model = learn_columns(context, relation, reader, questions["phrases"][0] if questions else "", stated)
        draft = replace(draft, state={**draft.state, "further": model.model_dump(mode="json")})
    else:
        model = Columns.model_validate(state["further"])
    filled = iter(fill(context, model, reader, stated))
    tuples = [replace(item, statements=[next(filled) for _ in item.statements]) for item in draft.tuples]
    return replace(draft, tuples=tuples)


def _by_pair(
    judgments: Iterable[Judgment], resolved: Mapping[Pair, Pair], symmetric: bool
) -> Mapping[Pair, Sequence[Judgment]]:
    said: dict[Pair, list[Judgment]] = defaultdict(list)
    for judgment in judgments:
        keys = name_key(judgment.x), name_key(judgment.y)
        for pair in {resolved.get(own, own) for own in (keys, keys[::-1])[: 1 + symmetric]}:
            said[pair].append(judgment)
    return said
