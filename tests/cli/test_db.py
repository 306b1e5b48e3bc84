import signal
import subprocess
import sys
from functools import partial
from urllib.request import urlopen

import pytest

from prdual import Document
from prdual.cli import run
from prdual.nlp import encoder
from prdual.server import ManagedServer
from prdual.server.jars import library_folder, listed_jars
from prdual.settings import cache_folder


@pytest.fixture
def prdual(capsys):
    def call(*words, status=0):
        assert run([str(word) for word in words]) == status
        return "".join(capsys.readouterr())

    return call


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    managed = ManagedServer(tmp_path / ".prdual")
    yield managed
    managed.stop()


def test_a_workspace_is_dumped_and_loaded_elsewhere(prdual, server, tmp_path):
    assert "stopped" in prdual("db", "status")
    assert "was not running" in prdual("db", "stop")
    assert not server.home.workspace.exists()

    (tmp_path / "atlas.txt").write_text("Paris is the capital of France.")
    prdual("ingest", "atlas.txt")
    shown = prdual("db", "start")
    assert "running" in shown and server.status().uri in shown and server.password() not in shown
    assert server.password() in prdual("db", "status", "--show-password")
    command = [sys.executable, "-m", "prdual", "browse", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as browse:
        assert browse.stdout.readline().startswith("http://127.0.0.1")
        assert "has stopped" in prdual("db", "stop")
        assert "Neo4j has stopped" in browse.stderr.read() and browse.wait() == 1

    assert "Wrote backup" in prdual("db", "dump", "backup")
    assert "replaced" not in prdual("db", "load", "backup", "--workspace", "other")
    assert ManagedServer("other").home.has_database and server.status().state == "stopped"


@pytest.mark.parametrize("words", [["start"], ["dump", "file"], ["load", "file"]])
def test_the_users_own_server_is_left_alone(prdual, cli_env, words):
    assert "your own" in prdual("db", *words, status=2)


def test_browse_serves_until_interrupted_and_prints_no_password(prdual, cli_env, connection, tmp_path):
    (tmp_path / "atlas.txt").write_text("Paris is the capital of France.")
    prdual("ingest", tmp_path / "atlas.txt")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [sys.executable, "-m", "prdual", "browse", "--no-open"], preexec_fn=listen, **pipes
    ) as browse:
        try:
            url = browse.stdout.readline().strip()
            with urlopen(url) as page:
                assert b"Neo4j Browser" in page.read()
        finally:
            browse.send_signal(signal.SIGINT)
        notices = browse.stderr.read()
    assert browse.returncode == 0 and "Sign in as neo4j" in notices and connection.password not in url + notices


def test_erase_clears_the_cache_beside_the_users_own_server(prdual, cli_env, workspace):
    workspace.ingest(Document("Text."))
    (workspace.cache / "parses").mkdir(parents=True)
    assert "your own server may still hold" in prdual("db", "erase") and not workspace.cache.exists()


def test_fetch_fills_the_one_folder(prdual):
    assert str(cache_folder()) in prdual("fetch")
    assert all(jar.matches(library_folder() / jar.name) for jar in listed_jars())
    assert list(cache_folder().glob(f"models/*/{encoder.REVISION}/tokenizer.json"))
