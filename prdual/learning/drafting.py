"""Turns what was learned, or found in new text, into the draft of a graph."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from prdual.candidates.matches import columns_of
from prdual.learning.applying import apply_model, worth_parsing
from prdual.learning.freezing import freeze
from prdual.learning.loop import learn, prune
from prdual.learning.model import RelationModel, model_in, state_of
from prdual.learning.patterns import PatternSet
from prdual.learning.shortlist import Shortlist
from prdual.model.arrays import Array
from prdual.model.graph import Draft, DraftPattern, DraftTuple, Weights
from prdual.model.relations import Pair
from prdual.nlp.languages import language_of
from prdual.patterns.keys import name_of, view_of
from prdual.ranking.method import Job
from prdual.reader.address import was_chosen
from prdual.reader.base import Reader
from prdual.reader.choice import reader_for
from prdual.retrieval import search

LIKELY = -1.0
"""The log odds from which a statement counts for the search patterns that retrieve its sentence."""


def reader_of(job: Job, setting: str, pipeline: str) -> Reader | None:
    """Answers are cached by this process, and so also where the workers cannot see the workspace."""
    chosen = was_chosen(job.cache, job.relation.name, setting)
    return reader_for(setting, language_of(pipeline), job.workers, job.cache, job.progress, chosen=chosen)


def build(job: Job) -> Draft:
    context, relation = job.context(), job.relation
    learning = learn(context, relation, reader_of(job, relation.reader, relation.model))
    with job.progress.step("Choosing what to store"):
        stored, least = prune(learning)
        model, shortlist = freeze(learning, stored, least), learning.shortlist
        keys = shortlist.candidates.reading.matches.keys(learning.patterns.codes)
        tuples = _tuples(model, shortlist, stored, learning.patterns, keys)
    beyond = learning.patterns.patterns.beyond.round(4).tolist()
    patterns = [_extraction_pattern(model, key, *own) for key, own in zip(keys, beyond, strict=True)]
    used = Counter(key for item in tuples for statement in item.statements for key in statement.patterns)
    for term in model.search.shown:
        # The sentences that a search pattern retrieves without giving a likely tuple count against its precision.
        key = search.key_of(term)
        patterns.append(
            DraftPattern(key, key, "search", "search", {"beyond": max(learning.search.counts[term] - used[key], 0)})
        )
    if model.questions:
        asked = "; ".join(f'"{name_of(phrase, model.slots)}"' for phrase in model.questions.phrases)
        job.progress.notice(f"The reader was asked {learning.asked:,} questions, about: {asked}.")
    return Draft(
        tuples, patterns, learning.screened.judged.resolved(), state_of(model), len(shortlist.candidates.reading.read)
    )


def extend(job: Job, state: Mapping[str, Any], patterns: Sequence[DraftPattern]) -> Draft:
    if (model := model_in(state)) is None:
        return Draft(())
    context = job.context()
    hits = worth_parsing(context, model, model.search.sentences)
    found = apply_model(
        context, model, reader_of(job, model.reader, model.extractor.pipeline), job.relation.judgments, hits
    )
    if found is None:
        return Draft((), read=len(set(hits)))
    stored = np.flatnonzero((found.scores.odds > model.least_score) | (found.shortlist.belief != 0))
    keys, known = [record.pattern for record in found.records], {pattern.key for pattern in patterns}
    fresh = [_extraction_pattern(model, key, 0.0, 0.0) for key in keys if key not in known]
    tuples = _tuples(model, found.shortlist, stored, found.patterns, keys)
    return Draft(tuples, fresh, found.judged.resolved(), read=len(set(hits)))


def _extraction_pattern(model: RelationModel, key: str, tuples: float, labels: float) -> DraftPattern:
    view = "hint" if key in model.extractor.hints else view_of(key)
    return DraftPattern(key, name_of(key, model.slots), "extraction", view, {"beyond": tuples, "beyond_labels": labels})


def _tuples(
    model: RelationModel, shortlist: Shortlist, stored: Array, patterns: PatternSet, keys: list[str]
) -> list[DraftTuple]:
    candidates, own = shortlist.candidates, np.flatnonzero(shortlist.kept & np.isin(shortlist.owner, stored))
    matched = columns_of(patterns.by_statement[own], keys)
    likely = np.flatnonzero((shortlist.features["label"][own] > LIKELY) | (shortlist.belief[shortlist.owner[own]] > 0))
    texts = candidates.reading.context.corpus.texts(candidates.reading.read.hits(shortlist.sentence[own[likely]]))
    for at, text in zip(likely.tolist(), texts, strict=True):
        matched[at] += tuple(map(search.key_of, sorted(search.search_terms(text).intersection(model.search.shown))))
    missing = np.full(len(shortlist), np.nan)
    table = np.column_stack([shortlist.features.get(name, missing)[own] for name in model.stored_features]).round(4)
    weights: list[Weights] = [
        {"label": label, "features": row} | _dialogue(shortlist.dialogue.get(link, ()))
        for label, row, link in zip(
            shortlist.features["label"][own].tolist(), table.tolist(), shortlist.link[own].tolist(), strict=True
        )
    ]
    statements = candidates.drafted(shortlist.statements[own], matched, weights)
    bounds = [*np.searchsorted(shortlist.owner[own], stored).tolist(), len(own)]
    return [
        DraftTuple(*candidates.names(number), statements[start:end])
        for number, start, end in zip(shortlist.tuples[stored].tolist(), bounds, bounds[1:], strict=False)
    ]


def _dialogue(said: Sequence[Pair]) -> dict[str, list[str]]:
    return {"questions": [question for question, _ in said], "answers": [answer for _, answer in said]} if said else {}
