import math
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
import spacy

from prdual import Document, Workspace
from prdual.errors import ModelError, UsageError
from prdual.reader import chat, choice
from prdual.reader.address import record_choice, was_chosen
from prdual.reader.checkpoints import Checkpoint
from prdual.reader.choice import reader_for, reader_setting
from prdual.server import ManagedServer
from prdual.workers import Workers

ASKED = [(f"Corvane bought shop {number}.", "Corvane bought a shop.") for number in range(12)]
CHIEFS = Path(__file__).with_name("prose") / "chiefs.txt"


def reader(url, cache=None):
    return reader_for(reader_setting(url), "en", Workers(), cache, chosen=True)


def test_log_probabilities_give_the_odds(server):
    odds = reader(server.url).entailments([("It is {so}.", "It is."), ("It is not so.", "It is.")])
    assert odds == pytest.approx([math.log(8), -math.log(9)], abs=0.01)
    assert {call["model"] for call in server.calls} == {"small"}


@pytest.mark.parametrize("refused", ["logprobs", "max_tokens"])
def test_a_server_that_refuses_an_option_is_asked_without_it(server, refused):
    def answer(call):
        if refused in call:
            return 400, {"error": {"message": "unsupported"}}
        return server.saying("Perhaps" if "odd" in call["text"] else "<think>No?</think> **Yes**, it does.")

    server.answer = answer
    assert reader(server.url).entailments([ASKED[0], ("odd", "odd")]) == [chat.PLAIN_ODDS, 0]


def test_it_waits_as_long_as_it_is_told_and_tries_again(server):
    failures = [(503, {}, {"Retry-After-Ms": 1}), (429, {}, {"Retry-After": 1})]
    server.answer = lambda call: failures.pop() if failures else server.usual(call)
    start = time.monotonic()
    assert reader(server.url).entailments(ASKED[:1])[0] > 0
    assert time.monotonic() - start >= 1 and len(server.calls) == 4


def test_a_run_that_failed_resumes_and_its_cache_holds_no_text(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PRDUAL_READER_CALLS", "1")
    limited = 429, {"error": {"message": "slow down"}}, {"Retry-After-Ms": 1}
    server.answer = lambda call: limited if len(server.calls) > 6 else server.usual(call)
    with pytest.raises(ModelError, match=r'429: "slow down".*run the command again'):
        reader(server.url, tmp_path).entailments(ASKED)
    assert len(server.calls) == 6 + 1 + chat.RETRIES
    server.answer, server.calls = server.usual, []
    assert min(reader(server.url, tmp_path).entailments(ASKED)) > 0
    assert len([call for call in server.calls if "Corvane" in call["text"]]) == len(ASKED) - 5
    assert [b"Corvane" in file.read_bytes() for file in tmp_path.iterdir()] == [False]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": {"message": "bad key sesame"}}), 'bad key …". Check the key in PRDUAL_READER_KEY'),
        ((404, {"error": "no such model"}), "the model's name"),
        ((307, {}, {"Location": "/elsewhere"}), "no redirect"),
        ((200, {"hello": 1}), "does not reply as"),
        ((200, {"choices": [{"message": {"content": "Once upon"}}]}), "neither yes nor no"),
    ],
)
def test_a_wrong_server_is_named_before_any_text_is_sent(server, monkeypatch, reply, message):
    monkeypatch.setenv("PRDUAL_READER_KEY", "sesame")
    server.answer = lambda call: reply
    with pytest.raises(ModelError, match=message):
        reader(server.url).entailments(ASKED)
    assert 1 <= len(server.calls) <= 3 and not any("Corvane" in call["text"] for call in server.calls)


def test_only_the_readers_own_key_is_sent(server, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nauthorization: private")
    reader(server.url).entailments(ASKED[:1])
    monkeypatch.setenv("PRDUAL_READER_KEY", "sesame")
    reader(server.url).entailments(ASKED[:1])
    assert "private" not in str(server.calls) and "Bearer sesame" in server.calls[-1]["headers"].values()


def test_addresses(server):
    bare = server.url.removesuffix("/v1")
    assert reader_setting(bare) == reader_setting(f"{server.url}/chat/completions#small") == f"{server.url}#small"
    server.models = ["b", "a"]
    with pytest.raises(UsageError, match="The server has: a, b"):
        reader_setting(server.url)
    for wrong in (server.url.replace("//", "//me:sesame@"), server.url + "?key=sesame", "ftp://127.0.0.1", "http://"):
        with pytest.raises(UsageError) as raised:
            reader_setting(wrong + "#a")
        assert "sesame" not in str(raised.value)


def test_a_server_gets_text_only_from_a_user_who_named_it(server, workspace, tiny_model, tmp_path, monkeypatch):
    monkeypatch.setattr(choice, "SPAN_FINDER", Checkpoint.named(str(tiny_model("BertForQuestionAnswering"))))
    monkeypatch.setenv("PRDUAL_READER_KEY", "sesame")
    workspace.extract(CHIEFS, CHIEFS.with_suffix(".csv"), reader=server.url, reader_budget=60)
    assert 10 < len(server.calls) <= 60
    file, news = tmp_path / "chiefs.json", Document("Ida Berg, the chief executive of Tern Airways, has resigned.")
    assert "sesame" not in workspace.export("chiefs", file)
    workspace.ingest(news)
    assert "Ida Berg" in str(server.calls)

    server.calls.clear()
    with pytest.raises(ModelError, match="nothing was sent"):
        workspace.apply(file, news)
    assert len(workspace.apply(file, news, reader=False, all=True))
    named, plain = spacy.blank("en"), spacy.blank("en")
    named.add_pipe("prdual", config={"path": str(file)})
    plain.add_pipe("prdual", config={"path": str(file), "reader": False, "all": True})
    assert plain(news.text)._.facts
    with pytest.raises(ModelError, match="nothing was sent"):
        named(news.text)
    # Another user, who shares the database or has loaded a dump of it.
    monkeypatch.setenv("PRDUAL_STATE", str(tmp_path / "other"))
    with pytest.raises(ModelError, match="nothing was sent"):
        workspace.ingest(Document("Jon Alder, the chief executive of Marlin Rail, has retired."))
    workspace.learn("chiefs", reader=False)
    assert not server.calls

    workspace.apply(file, news, reader=server.url)
    assert "Ida Berg" in str(server.calls)


def test_loading_a_dump_withdraws_the_servers_that_were_named(server, tmp_path, monkeypatch):
    monkeypatch.setattr(ManagedServer, "load", lambda *arguments: None)
    with Workspace(tmp_path) as workspace:
        choice_made = workspace.cache, "chiefs", f"{server.url}#small"
        record_choice(*choice_made)
        assert was_chosen(*choice_made)
        workspace.db_load(tmp_path / "theirs.dump")
        assert not was_chosen(*choice_made)


@pytest.mark.skipif(
    not (shutil.which("llama-server") and os.environ.get("PRDUAL_TEST_GGUF")),
    reason="needs llama-server on the PATH, and a chat model's file in PRDUAL_TEST_GGUF",
)
def test_a_real_server():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = ["llama-server", "-m", os.environ["PRDUAL_TEST_GGUF"], "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*command, "-t", "1", "-c", "1024"], stderr=subprocess.DEVNULL) as process:
        try:
            while not (setting := _once_up(f"http://127.0.0.1:{port}")):
                assert process.poll() is None
            claim = "Corvane bought Ambry."
            true, false = reader(setting).entailments([(claim, claim), ("It rained all day in the hills.", claim)])
        finally:
            process.kill()
    # A model that is small enough for a test answers by chance, so this checks only that its own odds arrive.
    assert true != false and {abs(true), abs(false)}.isdisjoint({0, chat.PLAIN_ODDS})


def _once_up(url):
    try:
        return reader_setting(url)
    except ModelError:
        return None
