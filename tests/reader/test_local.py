import os
import signal

import numpy as np
import psutil
import pytest

from prdual.errors import ModelError, UsageError
from prdual.model.progress import Progress
from prdual.nlp import hub
from prdual.reader import local
from prdual.reader.answers import SpanAnswer
from prdual.reader.checkpoints import FILES
from prdual.reader.choice import JUDGE, SPAN_FINDER, checkpoints_of, fetch_reader, reader_for, reader_setting
from prdual.workers import Workers

DEAL = "Corvane snapped up Tilbrook Foods for $40 million on Monday."
ASKED = [(f"Corvane bought {number} {'red ' * (number % 20)}vans.", "Corvane bought vans.") for number in range(150)]


def reader(setting="default", cache=None, workers=None):
    return reader_for(reader_setting(str(setting)), "en", workers or Workers(), cache)


def test_the_default_models_give_sensible_answers():
    claim = "Corvane acquired Tilbrook Foods."
    true, turned, failed = reader().entailments(
        [(DEAL, claim), (DEAL, "Tilbrook Foods acquired Corvane."), ("Corvane failed to buy Tilbrook Foods.", claim)]
    )
    assert true > 0 > failed and true > turned
    questions = "Corvane acquired which company?", "Who painted the ceiling?"
    answers = reader().spans([(DEAL, question) for question in questions])
    assert [SpanAnswer(DEAL, logits).text for logits in answers] == ["Tilbrook Foods", "no answer"]


def test_answers_do_not_depend_on_the_batch_or_the_cache(tmp_path, monkeypatch):
    asked = [(DEAL, "Who bought?"), ("a\0b [SEP] </s>", "{x}"), ("word " * 400, "What?"), (DEAL, "Who bought?")]

    def answers(own, pairs):
        return list(zip(own.entailments(pairs), map(np.ndarray.tolist, own.spans(pairs)), strict=True))

    alone = [answers(reader(), [pair])[0] for pair in asked]
    assert answers(reader(cache=tmp_path), asked[::-1]) == alone[::-1]
    monkeypatch.setattr(Workers, "map", lambda *arguments: pytest.fail("not cached"))
    assert answers(reader(cache=tmp_path), asked) == alone
    assert not [file for file in tmp_path.iterdir() if b"Tilbrook" in file.read_bytes()]


def test_workers_give_the_same_answers_though_one_is_killed(tiny_model, monkeypatch):
    folder, shown = tiny_model(), []
    expected = reader(folder).entailments(ASKED)
    monkeypatch.setenv("PRDUAL_WORKERS", "2")
    monkeypatch.setattr(local, "QUESTIONS_PER_TASK", 5)
    workers, earlier = Workers(), set(psutil.Process().children())

    def kill_one(amount):
        if not shown:
            os.kill((set(psutil.Process().children()) - earlier).pop().pid, signal.SIGKILL)
        shown.append(amount)

    try:
        assert reader(folder, workers=workers).entailments(ASKED, kill_one) == expected
    finally:
        workers.close()
    assert len(set(expected)) > 10 and sum(shown) == len(ASKED) and max(shown) == 5


def test_an_own_model_takes_the_place_of_the_one_of_its_kind(tiny_model):
    judge, finder = tiny_model(), tiny_model("BertForQuestionAnswering")
    assert [own.name for own in checkpoints_of(str(judge), "en")] == [str(judge), SPAN_FINDER.name]
    assert [own.name for own in checkpoints_of(str(finder), "en")] == [JUDGE.name, str(finder)]
    assert reader(finder).spans([("One two.", "Which?")])[0].shape == (4, 2)


def test_a_model_that_was_trained_further_gets_no_cached_answers(tiny_model, tmp_path):
    first = reader(tiny_model(), tmp_path).entailments(ASKED[:3])
    assert reader(tiny_model(seed=1), tmp_path).entailments(ASKED[:3]) != first


def test_a_name_is_stored_with_its_commit_and_then_needs_no_look_up(monkeypatch):
    monkeypatch.setattr(hub, "look_up", lambda name, revision: (JUDGE.revision, FILES))
    setting = reader_setting(JUDGE.name)
    monkeypatch.setattr(hub, "look_up", lambda *arguments: pytest.fail("looked up"))
    assert setting == f"{JUDGE.name}@{JUDGE.revision}" == reader_setting(setting)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model_type": "llama"}, 'model_type is "llama"'),
        ({"hidden_act": "relu"}, 'hidden_act is "relu"'),
        ({"model_type": "deberta-v2"}, "relative_attention is false"),
        ({"max_position_embeddings": 128}, "word pieces"),
        ({"head": "BertForMaskedLM"}, "It is a BertForMaskedLM"),
        ({"id2label": {"0": "LABEL_0", "1": "LABEL_1"}}, "None of its labels"),
        ({"id2label": 2}, "config.json is damaged"),
        ({"without": "classifier"}, "lacks 'classifier.weight'"),
    ],
)
def test_what_cannot_be_run_is_named(tiny_model, changes, message):
    with pytest.raises(ModelError, match=message):
        reader(tiny_model(**changes)).entailments(ASKED[:1])


def test_missing_and_broken_files_are_named(tiny_model, tmp_path):
    weights = tiny_model() / "model.safetensors"
    weights.write_bytes(b"half a download")
    with pytest.raises(ModelError, match="cannot be loaded"):
        reader(weights.parent).entailments(ASKED[:1])
    weights.unlink()
    with pytest.raises(ModelError, match=r"no model\.safetensors"):
        reader(weights.parent)
    with pytest.raises(ModelError, match="does not exist"):
        reader(tmp_path / "nowhere")
    with pytest.raises(UsageError, match="no http"):
        reader("localhost:11434")


def test_a_download_is_announced_once(tmp_path, monkeypatch):
    def download(repository, revision, name, scratch):
        (file := tmp_path / name).touch()
        return file

    said, progress = [], Progress()
    progress.notice = said.append
    monkeypatch.setenv("PRDUAL_CACHE", str(tmp_path))
    monkeypatch.setattr(hub, "_download", download)
    for _ in range(2):
        fetch_reader("default", "en", progress)
    assert [notice.split()[3] for notice in said] == [JUDGE.name, SPAN_FINDER.name]
