"""Gives a method the user's amounts as the documents write them, so that it can match seeds by key alone."""

from collections.abc import Callable
from dataclasses import replace

from prdual.candidates.seeds import as_written
from prdual.model.graph import Draft
from prdual.nlp.folding import name_key
from prdual.ranking.method import Job


def with_written_amounts(build: Callable[[Job], Draft], job: Job, language: str) -> Draft:
    """The draft that `build` makes. It also resolves the judgments as the user spelled them."""
    given = job.relation.judgments
    pairs = as_written(job.corpus, [(judgment.x, judgment.y) for judgment in given], language)
    written = tuple(replace(judgment, x=x, y=y) for judgment, (x, y) in zip(given, pairs, strict=True))
    draft = build(replace(job, relation=replace(job.relation, judgments=written)))
    resolved = dict(draft.resolved)
    for before, after in zip(given, written, strict=True):
        old, new = ((name_key(judgment.x), name_key(judgment.y)) for judgment in (before, after))
        if old != new:
            resolved[old] = draft.resolved.get(new, new)
    return replace(draft, resolved=resolved)
