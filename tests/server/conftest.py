import pytest
from neo4j import GraphDatabase

from prdual.server import ManagedServer


@pytest.fixture
def server_in(tmp_path):
    """Makes a managed server in the named folder, and stops it after the test."""
    made = []

    def make(name):
        made.append(ManagedServer(tmp_path / name))
        return made[-1]

    yield make
    for server in made:
        server.stop()


@pytest.fixture
def notes():
    """Adds notes to a server's database, and gives all that it then holds."""

    def add(connection, *texts):
        with GraphDatabase.driver(connection.uri, auth=(connection.user, connection.password)) as driver:
            driver.execute_query("UNWIND $texts AS text CREATE (:Note {text: text})", texts=list(texts))
            return {row["text"] for row in driver.execute_query("MATCH (n:Note) RETURN n.text AS text").records}

    return add
