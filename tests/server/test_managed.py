"""A start takes seconds, so each test here takes one server through several events."""

import ipaddress
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from prdual.errors import ServerError
from prdual.server.health import has_panicked
from prdual.server.process import Launch

START = "import sys; from prdual.server import ManagedServer as M; s = M(sys.argv[1]); s.start(); print(s.status().pid)"


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def is_loopback(address):
    parsed = ipaddress.ip_address(address)
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_loopback


def test_status_and_stop_create_nothing(server_in, tmp_path):
    server = server_in("none")
    assert server.status().state == "stopped"
    assert server.stop() is False
    assert not list(tmp_path.iterdir())


def test_commands_that_start_at_once_share_one_private_server_that_outlives_them(server_in, notes):
    server = server_in("a földer, with $paces")
    command = [sys.executable, "-c", START, server.home.workspace]
    starts = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    pids = {int(start.communicate(timeout=120)[0]) for start in starts}
    assert server.status().running
    connection = server.start()
    assert pids == {server.status().pid}

    assert notes(connection, "hello") == {"hello"}
    with pytest.raises(AuthError):
        notes(replace(connection, password="neo4j"))
    process = psutil.Process(server.status().pid)
    sockets = process.net_connections("inet")
    assert sockets and all(is_loopback(each.laddr.ip) for each in sockets)
    assert server.home.password.stat().st_mode & 0o777 == 0o600
    assert server.home.path.stat().st_mode & 0o777 == 0o700
    assert connection.password not in " ".join(process.cmdline()) + server.home.log.read_text() + repr(connection)

    assert server.stop() is True
    assert server.status().state == "stopped"


def test_a_running_workspace_may_be_copied_moved_and_deleted(server_in, notes, tmp_path):
    original = server_in("original")
    notes(original.start(), "shared")
    first = Launch.read(original.home)

    shutil.copytree(tmp_path / "original", tmp_path / "copy")
    copy = server_in("copy")
    assert copy.stop() is False
    # A lost password costs no data.
    copy.home.password.unlink()
    assert notes(copy.start(), "in the copy") == {"shared", "in the copy"}
    assert notes(original.start(), "in the original") == {"shared", "in the original"}

    (tmp_path / "original").rename(tmp_path / "moved")
    assert notes(server_in("moved").start()) == {"shared", "in the original"}
    assert first.server() is None and not (tmp_path / "original").exists()

    doomed = Launch.read(copy.home)
    shutil.rmtree(tmp_path / "copy")
    assert eventually(lambda: doomed.server() is None)
    assert not (tmp_path / "copy").exists()


def test_a_stale_pid_and_a_port_taken_during_the_start_are_passed_over(server_in, notes):
    server = server_in("workspace")
    server.home.create()
    Launch(os.getpid(), 0, "-Dprdual.launch=old", str(server.home.path), server.home.identity()).write(server.home)
    assert server.stop() is False

    server.begin()
    assert server.status().state == "starting"
    with socket.create_server(("127.0.0.1", Launch.read(server.home).port)) as taken:
        connection = server.start()
        assert not connection.uri.endswith(f":{taken.getsockname()[1]}")
    assert notes(connection, "up") == {"up"}


def test_the_server_stops_by_itself_only_when_unused(server_in, monkeypatch):
    monkeypatch.setenv("PRDUAL_IDLE_SECONDS", "1")
    server = server_in("workspace")
    server.begin()
    launch = Launch.read(server.home)
    psutil.Process(launch.watchdog).kill()
    # The lease alone carries it through a start, which is longer than the idle time.
    server.start()
    assert server.status().pid == launch.pid

    with socket.create_connection(("127.0.0.1", launch.port)):
        server.release()
        time.sleep(2.5)
        assert server.status().running

    # A command that ends without releasing holds it no longer.
    subprocess.run([sys.executable, "-c", START, server.home.workspace], check=True)
    assert eventually(lambda: server.status().state == "stopped")


def test_a_failed_start_names_its_cause_and_log(server_in, monkeypatch):
    monkeypatch.setenv("PRDUAL_JAVA_OPTIONS", "-XX:+NoSuchOption")
    with pytest.raises(ServerError, match="did not start.*NoSuchOption.*console.log"):
        server_in("workspace").start()


def test_a_folder_that_cannot_be_made_is_named(server_in, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match="can be written"):
        server_in("file/workspace").start()


@pytest.mark.skipif(sys.platform != "linux", reason="limits the file size of a running process")
def test_a_server_whose_log_write_failed_is_ended_without_harm(server_in, notes):
    server = server_in("workspace")
    connection = server.start()
    notes(connection, "committed")
    process = psutil.Process(server.status().pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (1_000_000, psutil.RLIM_INFINITY))
    driver = GraphDatabase.driver(connection.uri, auth=(connection.user, connection.password))
    with driver, pytest.raises((Neo4jError, DriverError)), driver.session() as session:
        session.run("CREATE (:Note {text: $text})", text="x" * 3_000_000).consume()
    with suppress(psutil.NoSuchProcess):
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert eventually(lambda: has_panicked(server.home))
    server.stop()
    assert notes(server.start()) == {"committed"}
