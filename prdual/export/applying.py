"""Runs an exported relation over documents, with no database."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.candidates.matches import columns_of
from prdual.export.further import FurtherCells
from prdual.features.graph import believed
from prdual.ingest.entries import entry
from prdual.learning.applying import Application, apply_model, worth_parsing
from prdual.learning.model import RelationModel
from prdual.model.applied import Applied
from prdual.model.arrays import Array
from prdual.model.documents import Document, Passage, Unreadable
from prdual.model.graph import Statement, Weights
from prdual.model.progress import Progress
from prdual.model.relations import Judgment
from prdual.model.results import Evidence, Fact, Origin
from prdual.nlp.languages import language_of
from prdual.nlp.parse import Parse
from prdual.nlp.sentences import sentence_spans
from prdual.patterns.keys import name_of, view_of
from prdual.reader.choice import reader_for, switched
from prdual.retrieval.memory import MemoryCorpus
from prdual.scoring.function import logistic
from prdual.workers import Workers


def apply(
    model: RelationModel,
    documents: Iterable[tuple[str, Document]],
    workers: Workers,
    progress: Progress,
    unreadable: Sequence[Unreadable],
    all: bool,
    reader: str | bool | None = None,
) -> Applied:
    """Each document comes with the key of its text. As in a workspace, a copy is no further witness."""
    sources: dict[str, Document] = {}
    for key, document in documents:
        sources.setdefault(key, document)
    corpus = MemoryCorpus(
        Passage(key, own.title, own.text, tuple(sentence_spans(own.text)), ()) for key, own in sources.items()
    )
    facts, read = find_facts(ParseContext(corpus, workers, progress, None), model, sources, all, reader=reader)
    return Applied(facts, model.name, model.all_slots, model.cut, len(sources), corpus.size(), read, tuple(unreadable))


def find_facts(
    context: ParseContext,
    model: RelationModel,
    sources: Mapping[str, Document],
    all: bool,
    parsed: Mapping[str, Parse] | None = None,
    reader: str | bool | None = None,
) -> tuple[list[Fact], int]:
    """The accepted tuples, or all, best first, and how many sentences were parsed."""
    hits = set(worth_parsing(context, model))
    judgments = [Judgment(own.x, own.y, own.verdict, own.origin) for own in model.judgments]
    # `reader` is the user's own word, and `model.reader` only the file's.
    setting, language = switched(model.reader, reader), language_of(model.extractor.pipeline)
    asked = reader_for(setting, language, context.workers, context.cache, context.progress, chosen=setting == reader)
    if (found := apply_model(context, model, asked, judgments, sorted(hits), parsed)) is None:
        return [], len(hits)
    shortlist, candidates = found.shortlist, found.shortlist.candidates
    scores = believed(shortlist.table(), logistic(found.scores.odds)).round(6)
    accepted = np.where(shortlist.belief == 0, scores >= model.cut, shortlist.belief > 0)
    shown = np.flatnonzero(accepted | all & ((found.scores.odds > model.least_score) | (shortlist.belief != 0)))
    further = FurtherCells(context, model, asked, candidates, parsed)
    evidence, (precision, recall) = (
        _evidence(found, model, shown, sources, further),
        _precision_and_recall(found, scores * accepted),
    )
    facts = []
    for at in shown.tolist():
        x, y = candidates.names(int(shortlist.tuples[at]))
        origin: Origin = "judged" if shortlist.judged[at] else "seed" if shortlist.belief[at] else "extracted"
        numbers = float(scores[at]), bool(accepted[at]), float(precision[at]), float(recall[at])
        facts.append(
            Fact(x.text, y.text, *numbers, origin, x_aliases=x.aliases, y_aliases=y.aliases, evidence=evidence[at])
        )
    rows = [row for row in further.rows(facts) if all or row.accepted]
    return sorted(rows, key=lambda fact: (-fact.score, not fact.accepted, fact.x, fact.y)), len(hits)


def _precision_and_recall(found: Application, scores: Array) -> tuple[Array, Array]:
    """Rule P2 from the file's precisions, and rules R1 and R2 from the facts that were found."""
    matrix, belief = found.contexts.matrix, found.shortlist.belief
    patterns, tuples = np.maximum(matrix.getnnz(axis=1), 1), np.maximum(matrix.getnnz(axis=0), 1)
    precision = matrix @ np.array([record.precision for record in found.records]) / patterns
    recall = matrix @ (matrix.T @ (scores / max(scores.sum(), 1e-9) / patterns) / tuples)
    return np.where(belief == 0, precision, belief > 0).round(6), recall.round(10)


def _evidence(
    found: Application, model: RelationModel, shown: Array, sources: Mapping[str, Document], further: FurtherCells
) -> dict[int, tuple[Evidence, ...]]:
    shortlist, reading = found.shortlist, found.shortlist.candidates.reading
    own = np.flatnonzero(shortlist.kept & np.isin(shortlist.owner, shown))
    own = own[np.lexsort((shortlist.marks[own], -shortlist.features["label"][own]))]
    # As `patterns` prints them: the most precise first, and a wording before a dependency path.
    order = {own.pattern: (view_of(own.pattern) == "syntax", -own.precision, own.pattern) for own in found.records}
    matched = columns_of(found.patterns.by_statement[own], list(order))
    labels: list[Weights] = [{"label": label} for label in shortlist.features["label"][own].tolist()]
    statements = shortlist.candidates.drafted(shortlist.statements[own], matched, labels)
    statements = further.fill(shortlist.tuples[shortlist.owner[own]].tolist(), statements)
    entries = {key: entry(sources[key], key, None, Path.as_posix) for key in {own.document for own in statements}}

    def described(statement: Statement, sentence: str) -> Evidence:
        source, document = entries[statement.document], sources[statement.document]
        return Evidence(
            *(sentence, statement.start, statement.x, statement.y),
            patterns=tuple(name_of(key, model.slots) for key in sorted(statement.patterns, key=order.__getitem__)),
            document=source.id,
            source=source.source,
            title=document.title,
            url=document.url,
            page=bisect_right(document.pages, statement.start) or None,
            metadata=document.metadata,
        )

    evidence: dict[int, list[Evidence]] = {}
    texts = reading.context.corpus.texts(reading.read.hits(shortlist.sentence[own]))
    for owner, statement, text in zip(shortlist.owner[own].tolist(), statements, texts, strict=True):
        evidence.setdefault(owner, []).extend(described(statement, text).for_each_row(statement.further))
    return {owner: tuple(items) for owner, items in evidence.items()}
