"""Follows a pair that is no tuple through the corpus, to the step at which it was lost."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from prdual.candidates.judged import near_spellings
from prdual.candidates.seeds import name_query
from prdual.explain import losses
from prdual.explain.case import Case
from prdual.explain.rereading import Finding, Rereader
from prdual.model.corpus import Corpus, Hit
from prdual.model.documents import Passage
from prdual.model.explanations import Loss, Step
from prdual.model.results import Evidence
from prdual.nlp.folding import name_key, words
from prdual.ranking.method import Job
from prdual.store import grounds, marks
from prdual.store.results import TupleRow

MOST_SENTENCES = 40
"""How many of the pair's sentences are read again. More take longer, and seldom get further."""
MOST_SPELLINGS = 12

_STEPS = list(Step)


class _Places(NamedTuple):
    """Where one name stands."""

    hits: set[Hit]
    documents: set[str]

    @classmethod
    def of(cls, corpus: Corpus, spellings: Sequence[str]) -> "_Places":
        queries = [name_query(name) for name in spellings[:MOST_SPELLINGS] if words(name)]
        hits = {hit for found in corpus.search(queries) for hit in found}
        return cls(hits, {hit.document for hit in hits}.union(*corpus.titled(queries)))


def trace(case: Case, job: Job) -> TupleRow | tuple[Loss, tuple[Evidence, ...]]:
    """The loss with its sentences, or the tuple under which the pair was stored after all."""
    spellings = case.spellings(case.x), case.spellings(case.y)
    x, y = (_Places.of(job.corpus, names) for names in spellings)
    for name, places in ((case.x, x), (case.y, y)):
        if not places.documents:
            return losses.absent(name, near_spellings(job.corpus, name)), ()
    shared, together = x.documents & y.documents, x.hits & y.hits
    if not shared:
        return losses.apart(case, 0), ()
    # A sentence with one name may state the pair through a pronoun or the title.
    near = [hit for hit in x.hits | y.hits if hit.document in shared]
    wanted = defaultdict(list)
    for hit in sorted(near, key=lambda hit: (hit not in together, hit.lot, hit))[:MOST_SENTENCES]:
        wanted[hit.document].append(hit.position)
    passages = list(job.corpus.passages(wanted))
    if row := _stored_otherwise(case, passages):
        return row
    both = {(hit.document, hit.position) for hit in together}
    findings = [
        finding
        for finding in Rereader(case, job, spellings).findings(passages)
        if finding.loss.step != Step.UNRECOGNISED or (finding.document, finding.position) in both
    ]
    return _furthest(case, findings) if findings else (losses.apart(case, len(shared)), ())


def _stored_otherwise(case: Case, passages: Sequence[Passage]) -> TupleRow | None:
    """A name that the text uses may have been merged into another, which then does not always list it as an alias."""
    texts = {passage.key: passage.text for passage in passages}
    asked = name_key(case.x), name_key(case.y)
    ids = set()
    for id, key, *spans in grounds.stated_in(case.database, case.edition, {p.key: p.wanted for p in passages}):
        said = tuple(name_key(texts[key][start:end]) for start, end in spans)
        if said == asked or (case.edition.symmetric and said[::-1] == asked):
            ids.add(id)
    return next((row for row in case.tuples if row.id in ids), None)


def _furthest(case: Case, findings: list[Finding]) -> tuple[Loss, tuple[Evidence, ...]]:
    """Reading more is the remedy only if an unread sentence would get as far as to pair the two names."""
    read = marks.unpacked(case.graph.marks)
    unread = [f for f in findings if f.paired and read.isdisjoint(marks.marks_of(f.document, [f.position]))]
    best = max(findings, key=lambda finding: (_STEPS.index(finding.loss.step), finding.paired, finding in unread))
    loss = losses.unread(case) if best in unread else best.loss
    shown = [
        best,
        *(f for f in findings if f is not best and f.loss == best.loss and (f in unread) == (best in unread)),
    ]
    names = grounds.document_names(case.database, {finding.document for finding in shown})
    return loss, tuple(Evidence(f.sentence, f.start, f.x, f.y, f.patterns, *names[f.document]) for f in shown)
