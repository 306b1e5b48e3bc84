"""Gives a method the user's amounts as the documents write them, so that it can match seeds by key alone."""

from collections.abc import Callable
from dataclasses import replace

from prdual.candidates.seeds import as_written
from prdual.model.graph import Draft
from prdual.model.relations import Judgment, Pair
from prdual.nlp.folding import name_key
from prdual.ranking.method import Job


def with_written_amounts(build: Callable[[Job], Draft], job: Job, language: str) -> Draft:
    """The draft that `build` makes. It also resolves the judgments as the user spelled them."""
    given = job.relation.judgments
    pairs = as_written(job.corpus, [(judgment.x, judgment.y) for judgment in given], language)
    spelled = {judgment: replace(judgment, x=x, y=y) for judgment, (x, y) in zip(given, pairs, strict=True)}
    true = {_keys(after) for after in spelled.values() if after.verdict}
    # A no for a clipped amount says nothing against the whole one that the user confirmed.
    for before, after in spelled.items():
        if not after.verdict and _keys(after) in true:
            spelled[before] = before
    draft = build(replace(job, relation=replace(job.relation, judgments=tuple(spelled.values()))))
    resolved = dict(draft.resolved)
    for before, after in spelled.items():
        if (old := _keys(before)) != (new := _keys(after)):
            resolved[old] = draft.resolved.get(new, new)
    return replace(draft, resolved=resolved)


def _keys(judgment: Judgment) -> Pair:
    return name_key(judgment.x), name_key(judgment.y)
