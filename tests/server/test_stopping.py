"""Starts that cannot succeed, and stops on Windows."""

import subprocess
from types import SimpleNamespace

import psutil
import pytest

from prdual.errors import ServerError
from prdual.server import console, health, managed
from prdual.server.process import Launch


def test_a_full_disk_is_named_at_once_and_leaves_no_server_behind(server_in, monkeypatch):
    server = server_in("workspace")
    server.begin()
    starting = psutil.Process(server.status().pid)
    with monkeypatch.context() as full:
        full.setattr(health, "LEAST_FREE_BYTES", 1 << 62)
        with pytest.raises(ServerError, match="disk .* is full"):
            server.start()
    assert not psutil.wait_procs([starting], 5)[1] and server.status().state == "stopped"


def test_a_server_that_cannot_be_recorded_is_killed(server_in, monkeypatch):
    launches = []

    def write(launch, home):
        launches.append(launch)
        raise OSError("No space left on device")

    monkeypatch.setattr(managed.Launch, "write", write)
    with pytest.raises(ServerError, match="No space"):
        server_in("workspace").start()
    assert [Launch.server(launch) for launch in launches] == [None]


def test_windows_gets_a_console_of_its_own_and_ctrl_c_in_place_of_a_kill(monkeypatch):
    """Stand-ins take the place of Windows, so this checks only which calls are made, and in what order."""
    calls = []

    class Kernel:
        def __getattr__(self, name):
            return lambda *arguments: calls.append((name, *arguments)) or True

    def run(command, check, creationflags):
        monkeypatch.setattr("sys.argv", ["-c", command[3]])
        with pytest.raises(SystemExit) as end:
            exec(command[2])
        return subprocess.CompletedProcess(command, int(end.value.code))

    monkeypatch.setattr(console, "WINDOWS", True)
    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=Kernel()), raising=False)
    assert console.detached() == {"creationflags": console.CREATE_NO_WINDOW}
    assert console.ask_to_stop(SimpleNamespace(pid=7))
    assert calls == [
        ("FreeConsole",),
        ("AttachConsole", 7),
        ("SetConsoleCtrlHandler", None, True),
        ("GenerateConsoleCtrlEvent", 0, 0),
    ]
