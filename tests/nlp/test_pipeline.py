from functools import cache
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from thinc.api import get_current_ops

from prdual.errors import ModelError
from prdual.nlp import pipeline
from prdual.nlp.accelerator.standard import Accelerated, is_standard
from prdual.nlp.parse import Parse
from prdual.nlp.pipeline import load, parse_all
from prdual.nlp.sentences import sentence_spans

ENGLISH, GERMAN = "en_core_web_sm", "de_core_news_sm"
EXAMPLES = Path(__file__).parents[2] / "examples"
AWKWARD = [
    "a",
    " ",
    "  New   York is  in the U.S. ",
    "Who did you say that she wanted to talk to?",
    "A man came in yesterday who didn't like Paris, and we're gonna ask why.",
    "Darüber hat in Wien am 3. Mai niemand gesprochen, der es wusste.",
    "Lima, " * 300,
]
WORDS = [*'(),"$5', "the", "of", "who", "to", "was", "said", "and", "1990", "New", "York", "Mr.", "don't", "北京", "🙂"]


def sentences(folder):
    texts = [file.read_text("utf-8") for file in sorted((EXAMPLES / folder).glob("*.txt"))]
    found = [" ".join(text[start:end].split()) for text in texts for start, end in sentence_spans(text)]
    assert len(found) > 10
    return found + AWKWARD


@cache
def stock(model):
    return spacy.load(load(model).path, enable=load(model).pipe_names)


def by_spacy(model, texts):
    nlp = stock(model)
    docs = [nlp.make_doc(text) for text in texts]
    for token in (token for doc in docs for token in doc):
        token.is_sent_start = token.i == 0
    return dict(zip(texts, map(Parse.of, nlp.pipe(docs)), strict=True))


@pytest.mark.parametrize(("model", "folder"), [(ENGLISH, "capitals"), (GERMAN, "hauptstaedte")])
def test_standard_pipelines_give_the_parses_of_spacy(model, folder):
    assert isinstance(pipeline._loaded(model)[1], Accelerated)
    assert parse_all(model, sentences(folder), None) == by_spacy(model, sentences(folder))


@settings(max_examples=30)
@given(st.lists(st.lists(st.sampled_from([*WORDS, " "]), min_size=1, max_size=25).map(" ".join), min_size=1))
def test_any_jumble_of_words_gets_the_parse_of_spacy(texts):
    assert parse_all(ENGLISH, texts, None) == by_spacy(ENGLISH, texts)


def test_word_vectors_are_read_as_spacy_reads_them(tmp_path):
    """Random weights also make the moves that a trained parser seldom does."""
    config, random = load(ENGLISH).config.copy(), np.random.default_rng(0)
    config["components"]["tok2vec"]["model"]["embed"]["include_static_vectors"] = True
    config["initialize"] = spacy.blank("en").config["initialize"]
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    for word in WORDS[::2]:
        nlp.vocab.set_vector(word, random.normal(size=20).astype(np.float32))
    for name in ("tagger", "parser", "ner"):
        for label in load(ENGLISH).get_pipe(name).labels[:6]:
            nlp.get_pipe(name).add_label(label)
    nlp.initialize()
    for layer in (layer for _, pipe in nlp.pipeline for layer in pipe.model.walk()):
        for name in layer.param_names:
            layer.set_param(name, random.normal(size=layer.get_param(name).shape, scale=0.2).astype(np.float32))
    nlp.to_disk(tmp_path)
    texts = sentences("capitals")[:40]
    assert is_standard(load(str(tmp_path)))
    assert isinstance(pipeline._loaded(str(tmp_path))[1], Accelerated)
    assert parse_all(str(tmp_path), texts, None) == by_spacy(str(tmp_path), texts)


def test_a_pipeline_with_another_component_runs_whole(tmp_path):
    nlp = spacy.load(load(ENGLISH).path, exclude=["lemmatizer", "attribute_ruler", "senter"])
    nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "DRUG", "pattern": "aspirin"}])
    nlp.to_disk(tmp_path)
    [parse] = parse_all(str(tmp_path), ["They sell aspirin in France."], None).values()
    assert parse.entities == [(2, 3, "DRUG"), (4, 5, "GPE")]


def test_an_entity_ruler_may_match_on_parts_of_speech_and_lemmas(tmp_path):
    nlp = spacy.load(load(ENGLISH).path)
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PET", "pattern": [{"POS": "ADJ"}, {"LEMMA": "mouse"}]}])
    nlp.to_disk(tmp_path)
    [parse] = parse_all(str(tmp_path), ["They keep white mice in France."], None).values()
    assert parse.entities == [(2, 4, "PET"), (5, 6, "GPE")]


def test_a_ruler_that_lacks_what_it_matches_on_is_named(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PET", "pattern": [{"LEMMA": "mouse"}]}])
    nlp.to_disk(tmp_path)
    with pytest.raises(ModelError, match="cannot parse.*LEMMA"):
        parse_all(str(tmp_path), ["They keep mice."], None)


@pytest.mark.parametrize("fault", [lambda self, docs: iter(()), lambda self, docs: 1 / 0])
def test_an_accelerator_that_disagrees_with_spacy_is_not_used(monkeypatch, fault):
    monkeypatch.setattr(Accelerated, "__call__", fault)
    monkeypatch.setattr(pipeline, "_loaded", cache(pipeline._loaded.__wrapped__))
    assert parse_all(ENGLISH, AWKWARD[:5], None) == by_spacy(ENGLISH, AWKWARD[:5])


def test_loading_leaves_the_callers_spacy_as_it_was():
    backend = get_current_ops()
    pipeline._loaded.__wrapped__(ENGLISH)
    assert get_current_ops() is backend
    assert [token.like_num for token in spacy.blank("en")("seventeen zebras")] == [True, False]


def test_a_parse_does_not_depend_on_its_batch(monkeypatch):
    texts = sentences("capitals")[-60:]
    alone = {text: parse_all(ENGLISH, [text], None)[text] for text in texts}
    assert parse_all(ENGLISH, texts, None) == alone
    monkeypatch.setattr(pipeline, "BATCH_CHARACTERS", 500)
    assert parse_all(ENGLISH, reversed(texts), None) == alone


def test_a_large_vocabulary_is_dropped(monkeypatch):
    text = "Zzyzx is in California."
    before = parse_all(ENGLISH, [text], None)
    assert "Zzyzx" in load(ENGLISH).vocab
    monkeypatch.setattr(pipeline, "MOST_WORDS", len(load(ENGLISH).vocab) - 1)
    assert parse_all(ENGLISH, [text], None) == before
    assert "Zzyzx" not in load(ENGLISH).vocab


def test_odd_spaces_and_long_runs_of_symbols_are_no_words():
    text = "Lima\xa0is " + "=" * 5000 + " big"
    parses = parse_all(ENGLISH, [text, ""], None)
    assert (parses[text].words, parses[text].starts) == (["Lima", "is", "big"], [0, 5, 5009])
    assert parses[""].words == []


def test_the_cache_spares_the_parser_and_holds_no_words(tmp_path, monkeypatch):
    texts = ["Ouagadougou is the capital of Burkina Faso."]
    first = parse_all(ENGLISH, texts, tmp_path)
    monkeypatch.delattr(pipeline, "_parse")
    assert parse_all(ENGLISH, texts, tmp_path) == first
    [file] = tmp_path.iterdir()
    assert b"Ouagadougou" not in file.read_bytes()


def test_a_broken_pipeline_is_named(tmp_path):
    (tmp_path / "config.cfg").write_text("[nlp]")
    with pytest.raises(ModelError, match="cannot be loaded"):
        load(str(tmp_path))
