"""One real Neo4j for each test process: in a container where a Docker engine answers, otherwise the managed one."""

import os
import secrets
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings
from neo4j import GraphDatabase

from prdual.model.connection import Connection
from prdual.server import ManagedServer
from prdual.server.jars import NEO4J_VERSION
from prdual.store.database import Database

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

USER_SETTINGS = ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE", "PRDUAL_WORKSPACE")


def pytest_configure():
    # Tests empty the database, so they must never reach the developer's own.
    for name in USER_SETTINGS:
        os.environ.pop(name, None)
    # The quick compiler alone starts sooner, and tests are too small to gain from the other.
    os.environ.setdefault("PRDUAL_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:C1MaxInlineSize=35")
    # Each new worker would load spaCy again. A test of workers asks for them.
    os.environ["PRDUAL_WORKERS"] = "1"
    # The reader takes seconds for each relation. A test of it asks for it.
    os.environ["PRDUAL_READER"] = "none"
    # For tests that import onnxruntime before prdual does.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    # A server that a failed test leaves behind goes soon.
    os.environ.setdefault("PRDUAL_IDLE_SECONDS", "60")


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    os.environ["PRDUAL_STATE"] = str(tmp_path_factory.mktemp("state"))


def docker_answers():
    """PRDUAL_TEST_SERVER=managed leaves Docker alone."""
    configured = os.environ.get("DOCKER_HOST") or Path("/var/run/docker.sock").exists()
    if not configured or os.environ.get("PRDUAL_TEST_SERVER") == "managed":
        return False
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def container_server():
    from testcontainers.community.neo4j import Neo4jContainer

    password = secrets.token_hex(16)
    container = Neo4jContainer(f"neo4j:{NEO4J_VERSION}-community", username="neo4j", password=password)
    with container.with_env("NEO4J_dbms_usage__report_enabled", "false"):
        yield Connection(container.get_connection_url(), "neo4j", password, "neo4j")


@contextmanager
def managed_server(folder):
    server = ManagedServer(folder)
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture(scope="session")
def connection(tmp_path_factory):
    with container_server() if docker_answers() else managed_server(tmp_path_factory.mktemp("neo4j")) as found:
        yield found


@pytest.fixture(scope="session")
def driver(connection):
    auth = (connection.user, connection.password)
    with GraphDatabase.driver(connection.uri, auth=auth, notifications_min_severity="OFF") as opened:
        yield opened


@pytest.fixture(scope="session")
def cypher(driver):
    """Runs any statement, and gives its rows as dicts."""

    def run(text, /, **parameters):
        with driver.session() as session:
            return session.run(text, parameters).data()

    return run


@pytest.fixture
def database(connection, cypher):
    """The shared database, emptied. Indexes stay, since making them is slow."""
    cypher("MATCH (n) DETACH DELETE n")
    opened = Database(connection)
    yield opened
    opened.close()


@pytest.fixture
def workspace(database, connection, tmp_path):
    from prdual import Workspace

    login = {"uri": connection.uri, "user": connection.user, "password": connection.password}
    with Workspace(tmp_path / "workspace", **login) as opened:
        yield opened


@pytest.fixture
def cli_env(database, connection, tmp_path, monkeypatch):
    """Points commands, in this process and its children, at the emptied shared database."""
    values = (connection.uri, connection.user, connection.password, connection.database, tmp_path / "workspace")
    for name, value in zip(USER_SETTINGS, values, strict=True):
        monkeypatch.setenv(name, str(value))


@pytest.fixture
def browser():
    """Chromium, driven by Playwright. Not shared: while it is open, its event loop occupies this thread."""
    executable = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # No name resolves, so that neither a page nor Chromium itself reaches past this machine.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=executable, args=[offline, "--no-proxy-server"])
