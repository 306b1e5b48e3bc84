import hashlib
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from prdual.errors import ServerError
from prdual.model.progress import Progress
from prdual.server import ManagedServer
from prdual.server.jars import Jar, fetch_jars, library_folder, listed_jars

CONTENT = b"the bytes of a jar"
JAR = Jar("org.example", "thing", "1.0", "", hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PRDUAL_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def published(tmp_path, monkeypatch):
    """The jar's file in a Maven repository on loopback."""
    path = tmp_path / "repository/org/example/thing/1.0" / JAR.name
    path.parent.mkdir(parents=True)
    path.write_bytes(CONTENT)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "repository")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("PRDUAL_MAVEN_URL", f"http://127.0.0.1:{http.server_port}/")
        yield path
        http.shutdown()


def fetch():
    fetch_jars([JAR], "a jar", Progress())
    return (library_folder() / JAR.name).read_bytes()


def test_a_fetched_jar_needs_the_repository_no_more(published):
    assert fetch() == CONTENT
    published.unlink()
    assert fetch() == CONTENT


def test_a_broken_download_is_named_and_not_kept(published):
    published.write_bytes(CONTENT[:5])
    with pytest.raises(ServerError, match="thing-1.0.jar has the wrong checksum"):
        fetch()
    assert not list(library_folder().parent.rglob("*.jar"))


def test_a_damaged_jar_in_the_cache_is_fetched_again(published):
    fetch()
    (library_folder() / JAR.name).write_bytes(b"rot")
    assert fetch() == CONTENT


def test_being_offline_is_named(tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PRDUAL_MAVEN_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(ServerError, match="Could not download Neo4j.*Check the network"):
            ManagedServer(tmp_path / "workspace").start()


def test_no_two_jars_share_a_file_name():
    assert len({jar.name for jar in listed_jars()}) == len(listed_jars())
