"""Runs a relation's model over new text. It learns nothing, so it costs what that text costs."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from prdual.candidates.batch import key_codes
from prdual.candidates.context import ParseContext
from prdual.candidates.judged import Judged
from prdual.candidates.pairs import MentionPairs
from prdual.candidates.plan import SMALL_CORPUS
from prdual.candidates.presumed import hint_sentences
from prdual.candidates.tuples import Candidates
from prdual.features.graph import Patterns, votes
from prdual.learning.asking import Asker
from prdual.learning.inference import Learned, MatrixContexts, Scores, score
from prdual.learning.model import PatternRecord, RelationModel
from prdual.learning.patterns import PatternSet
from prdual.learning.screening import Screened
from prdual.learning.shortlist import Shortlist
from prdual.learning.steering import next_links
from prdual.learning.thinning import KEPT_ROWS
from prdual.model.arrays import Array
from prdual.model.corpus import Hit
from prdual.model.relations import Judgment
from prdual.nlp.parse import Parse
from prdual.reader.base import Reader
from prdual.retrieval.search import retrieve

LEAST_BUDGET = 600
"""New text gets the reader's budget in proportion to its size, but at least this: little text is cheap to read well."""


@dataclass(frozen=True)
class Application:
    judged: Judged
    shortlist: Shortlist
    records: list[PatternRecord]
    """In the order of `patterns`."""
    patterns: PatternSet
    contexts: MatrixContexts
    scores: Scores


def worth_parsing(context: ParseContext, model: RelationModel, earlier: int = 0) -> list[Hit]:
    """All sentences while they and the `earlier` ones are few, and then what the search patterns and hints find."""
    corpus, search = context.corpus, model.search
    if search.exhaustive or not search.patterns or earlier + corpus.size() <= SMALL_CORPUS:
        return corpus.sample(1.0)
    found = [
        item.hit for item in retrieve(corpus, search.patterns, corpus.size() + 1) if item.weight >= search.threshold
    ]
    return found + [hit for hits in hint_sentences(context, model.extractor.hints) for hit in hits]


def apply_model(
    context: ParseContext,
    model: RelationModel,
    reader: Reader | None,
    judgments: Sequence[Judgment],
    hits: Sequence[Hit],
    parsed: Mapping[str, Parse] | None = None,
) -> Application | None:
    """Nothing if no pair is worth scoring."""
    pairs = MentionPairs(context, model.extractor, parsed=parsed)

    def screen() -> Screened | None:
        if not len(candidates := Candidates(pairs, model.renames, model.symmetric)):
            return None
        judged = Judged(candidates, judgments)
        return Screened.of(candidates, judged, judged.believed, model.profile, model.counts, model.terms, model.screen)

    def thin() -> None:
        if len(pairs.rows) > 2 * KEPT_ROWS and (found := screen()) and (own := found.shortlist(model.least_screen - 1)):
            pairs.keep(np.unique(found.candidates.rows[own.statements]))

    pairs.add(hits, "Reading the new text", thin)
    pairs.finish()
    if not (screened := screen()) or not (shortlist := screened.shortlist(model.least_screen)):
        return None
    shortlist.features |= shortlist.meanings.features(model.directions) if model.directions else {}
    applied = _Scorer(model, shortlist)
    if reader and model.questions:
        share = context.corpus.size() / max(model.search.sentences, 1)
        most = model.reader_budget if reader.metered else sys.maxsize
        budget = max(share * model.reader_budget, min(LEAST_BUDGET, model.reader_budget))
        applied.read(context, Asker(reader, model.slots, most), min(budget, most))
    return Application(screened.judged, shortlist, applied.records, applied.patterns, *applied.rank())


class _Scorer:
    def __init__(self, model: RelationModel, shortlist: Shortlist) -> None:
        self._model, self._shortlist = model, shortlist
        codes, order = np.unique(key_codes([record.pattern for record in model.patterns]), return_index=True)
        self.records = records = [model.patterns[at] for at in order.tolist()]
        verdicts = np.array([0 if record.verdict is None else 2 * record.verdict - 1 for record in records])
        told = Patterns(np.zeros((len(codes), 2)), verdicts, np.isin(codes, key_codes(model.extractor.hints)))
        self.patterns = PatternSet(codes, shortlist.matches(codes), told)
        shortlist.excluded = self.patterns.excluded
        names = shortlist.candidates.entities
        keys = [names.name(at).key if names.usable[at] else "" for at in range(len(names.keys) * any(model.residuals))]
        by_name = np.array([[own.get(key, 0.0) for key in keys] or [0.0] * len(names.keys) for own in model.residuals])
        totals, residuals = np.array([own.totals for own in records]).reshape(-1, 5), [own.residual for own in records]
        self._learned = Learned(totals, model.figures, model.score, model.leak, np.array(residuals), by_name)
        self._was_read = np.isin(shortlist.marks, model.read)
        self._seen = self._was_read | np.isin(shortlist.marks, model.unread)

    def rank(self) -> tuple[MatrixContexts, Scores]:
        shortlist = self._shortlist
        shortlist.label(self._model.label)
        contexts, tuples = MatrixContexts(shortlist.by_tuple(self.patterns.by_statement)), shortlist.table()
        counted = np.bincount(shortlist.owner, self._seen) > 0
        own: Array = votes(tuples, tuples.features["label"]) * counted[:, None]
        return contexts, score(contexts, tuples, self.patterns.patterns, self._learned, own)

    def read(self, context: ParseContext, asker: Asker, budget: float) -> None:
        """What `learn` has seen is read just as it was then, so the same text gives the same facts."""
        shortlist, questions = self._shortlist, self._model.questions
        assert questions
        shortlist.label(self._model.label)
        again = np.unique(shortlist.link[self._was_read])
        total = min(max(budget, asker.cost * len(again)), asker.cost * len(np.unique(shortlist.link)))
        with context.progress.step("Asking the reader", total) as asker.advance:
            asker.read(shortlist, again, questions)
            for parts in (2, 1):
                links = next_links(shortlist, *self.rank(), (shortlist.features["read"] == 0) & ~self._seen)
                asker.read(shortlist, links[: max(int((budget - asker.asked) / parts / asker.cost), 0)], questions)
