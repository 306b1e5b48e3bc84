"""The tagger of a slot that holds terms, on documents in memory."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prdual.candidates.context import ParseContext
from prdual.candidates.plan import Plan
from prdual.candidates.tuples import Candidates
from prdual.model.progress import Progress
from prdual.model.relations import Judgment, Relation
from prdual.retrieval.memory import MemoryCorpus
from prdual.workers import Workers
from tests.atlas import EFFECTS
from tests.sentences import passage

TEXTS = [
    *(f"Doctors know that {drug} causes {effect}." for drug, effect in EFFECTS),
    "Ibuprofen\n\nThe tablets are white. In old people they can cause severe stomach pain.",
    "Warfarin (WFN) was given for a week. WFN then led to bruising and to vitamin K loss.",
    "Heparin",
    "?!",
    "The ward closed in 2019. Dr. Reed blamed lithium for the tremor.",
]
PASSAGES = [replace(passage(text), key=str(at)) for at, text in enumerate(TEXTS)]


@pytest.fixture(scope="module")
def terms(tmp_path_factory):
    """Gives the terms of each sentence of some passages."""
    cache = tmp_path_factory.mktemp("cache")
    context = ParseContext(MemoryCorpus(PASSAGES), Workers(), Progress(), cache)
    relation = Relation("effect", ("drug", "effect"), judgments=tuple(Judgment(*pair) for pair in EFFECTS[:3]))
    extractor = Plan.of(context, relation).extractor
    return lambda passages: {(own.passage.key, own.parse.text): own.terms for own in extractor.extract(passages, cache)}


def test_each_slot_finds_its_own_kind_of_term(terms):
    (found,) = terms(PASSAGES[3:4]).values()
    assert (found[0][0].mention.name, found[1][0].mention.name) == EFFECTS[3]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(range(len(TEXTS))), min_size=1, unique=True), st.booleans())
def test_a_sentences_terms_do_not_depend_on_its_batch(terms, chosen, last_only):
    batch = [replace(PASSAGES[at], wanted=PASSAGES[at].wanted[-last_only:]) for at in chosen]
    found, whole = terms(batch), terms(PASSAGES)
    assert len(found) == sum(len(own.wanted) for own in batch)
    assert found == {key: whole[key] for key in found}


def test_two_terms_of_a_symmetric_relation_make_one_statement():
    mixed = [("aspirin", "warfarin"), ("morphine", "codeine"), ("lithium", "caffeine"), ("heparin", "quinine")]
    corpus = MemoryCorpus(replace(passage(f"Doctors know that {x} interacts with {y}."), key=x) for x, y in mixed)
    context = ParseContext(corpus, Workers(), Progress(), None)
    seeds = tuple(Judgment(*pair) for pair in mixed[:3])
    pairs = Plan.of(context, Relation("mix", ("drug", "other"), judgments=seeds, symmetric=True)).reading(context)
    pairs.add(corpus.sample(1.0))
    pairs.finish()
    candidates = Candidates(pairs, {}, symmetric=True)
    found = [{name.text for name in candidates.names(at)} for at in candidates.tuple.tolist()]
    assert [found.count(set(pair)) for pair in mixed] == [1] * len(mixed)
