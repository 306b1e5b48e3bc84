import socket
import threading
from dataclasses import replace

import pytest

from prdual.api.remote import remote_connection
from prdual.errors import ServerError
from prdual.model.connection import Connection
from prdual.store.database import Database


def message(connection):
    with pytest.raises(ServerError) as caught:
        database = Database(connection)
        try:
            database.read("schema/store")
        finally:
            database.close()
    assert connection.password not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def listener():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        yield own, Connection(f"bolt://127.0.0.1:{own.getsockname()[1]}", "neo4j", "secret")


def test_wrong_password_and_database(connection):
    assert 'refused the password of user "nobody"' in message(replace(connection, user="nobody", password="secret"))
    assert 'has no database "other"' in message(replace(connection, database="other"))


def test_wrong_addresses(listener):
    _, closed = listener
    assert "No Neo4j server answers at bolt://127.0.0.1" in message(closed)
    assert "No Neo4j server answers" in message(replace(closed, uri=closed.uri.replace("bolt", "neo4j")))
    for start in ("http://", "", "ftp://me:secret@", "bolt://127.0.0.1:port/"):
        assert "is not a Neo4j address" in message(replace(closed, uri=closed.uri.replace("bolt://", start)))


@pytest.mark.parametrize(("answer", "cause"), [(b"HTTP", "Bolt port"), (bytes(4), "too old"), (b"\0\0\4\4", "too old")])
def test_other_things_on_the_port(listener, answer, cause):
    own, connection = listener
    own.listen()

    def serve():
        with own.accept()[0] as client:
            client.recv(20)
            client.sendall(answer)
            client.recv(1)

    threading.Thread(target=serve, daemon=True).start()
    assert cause in message(connection)


def test_credentials_come_from_arguments_then_the_uri_then_the_environment(monkeypatch):
    assert remote_connection(None, None, None, None) is None
    for name in ("URI", "USERNAME", "PASSWORD", "DATABASE"):
        monkeypatch.setenv(f"NEO4J_{name}", name)
    assert remote_connection(None, None, "given", None) == Connection("URI", "USERNAME", "given", "DATABASE")
    assert remote_connection("bolt://me:p%40@ss@host", None, None, "db") == Connection(
        "bolt://host", "me", "p@@ss", "db"
    )
