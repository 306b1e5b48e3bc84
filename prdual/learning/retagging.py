"""Gives the term taggers more examples than the seeds: the likeliest pairs in the text that is most like the seeds'."""

from dataclasses import replace

import numpy as np

from prdual.candidates.context import ParseContext
from prdual.candidates.plan import Plan, taggers_for
from prdual.candidates.seeds import seed_sentences
from prdual.candidates.tuples import Candidates
from prdual.learning.screening import Screened
from prdual.learning.searching import likely_sentences
from prdual.retrieval.search import Search

SEARCHED, USUAL = 900, 300
"""Sentences that are tagged for this: those that the seeds' words retrieve, and others by chance."""
EXAMPLES, SENTENCES_PER_EXAMPLE = 60, 20
"""A small corpus has few true pairs, so it gives fewer."""


def retagged(context: ParseContext, plan: Plan) -> Plan:
    corpus = context.corpus
    wanted = min(EXAMPLES, corpus.size() // SENTENCES_PER_EXAMPLE)
    if not any(plan.extractor.taggers) or wanted < len(plan.pairs):
        return plan
    pairs, sample = plan.reading(context), corpus.sample(min(3_000 / corpus.size(), 1.0))
    pairs.add([*seed_sentences(corpus, plan.pairs)[:SEARCHED], *sample[:USUAL]], "Learning what the slots hold")
    if not (screened := Screened.learned(plan, Candidates(pairs, plan.renames(), plan.relation.symmetric))):
        return plan
    witnesses = likely_sentences(screened.candidates, screened.belief, screened.seeds)
    pairs.add(Search(corpus, sample).next_round(witnesses, pairs.read, SEARCHED), "Learning what the slots hold")
    candidates = Candidates(pairs, plan.renames(), plan.relation.symmetric)
    if not (screened := Screened.learned(plan, candidates)):
        return plan
    # One example for each link, as the text has it, so that a term's variants do not blur its ends.
    features, barred = screened.features, np.r_[screened.seeds, screened.judged.rejected]
    order = np.argsort(-features["screen"], kind="stable")
    order = order[np.sort(np.unique(candidates.links[order], return_index=True)[1])]
    order = order[
        (features["topic"][order] + features["pronoun"][order] == 0) & ~np.isin(candidates.tuple[order], barred)
    ]
    order = order[np.sort(np.unique(candidates.tuple[order], return_index=True)[1])][:wanted]
    sentences = pairs.rows["sentence"][candidates.rows[order]]
    starts, texts = np.array(pairs.read.starts)[sentences], corpus.texts(pairs.read.hits(sentences))
    found = [
        (text[slice(*(x - start))], text[slice(*(y - start))])
        for text, start, x, y in zip(texts, starts, *candidates.spans(order), strict=True)
    ]
    taggers = taggers_for(context, plan.relation, plan.extractor.kinds, plan.pairs, found)
    return replace(plan, extractor=plan.extractor.model_copy(update={"taggers": taggers}))
