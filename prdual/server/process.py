"""Processes that outlive the command that started them, and the record that finds them again."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO

import psutil

from prdual.server.console import ask_to_stop, detached
from prdual.server.health import can_write
from prdual.server.home import Home

# A clean stop writes out the page cache. Past this the server is killed, and recovers from its log at the next start.
STOP_SECONDS = 120
POLL_SECONDS = 0.03


def spawn(
    command: Sequence[str], output: IO[bytes] | int = subprocess.DEVNULL, env: Mapping[str, str] | None = None
) -> int:
    """Starts a process that Ctrl-C and a closed terminal do not reach, and that holds none of our pipes."""
    process = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        env=env,
        cwd=Path(sys.executable).anchor,
        **detached(),
    )
    threading.Thread(target=process.wait, daemon=True).start()
    # For an instant after the exec the command line reads as empty, and `find` would miss the process.
    with suppress(psutil.Error):
        while process.returncode is None and not psutil.Process(process.pid).cmdline():
            time.sleep(0.001)
    return process.pid


def find(pid: int, argument: str) -> psutil.Process | None:
    """The process, if it still runs with that argument. The system gives old pids to other programs."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if argument in process.cmdline():
            return process
    return None


@dataclass(frozen=True, slots=True)
class Launch:
    """One start of the server, as recorded in its home."""

    pid: int
    port: int
    # On the command lines of the server and its watchdog, and of no other process.
    mark: str
    path: str
    identity: str | None
    watchdog: int = 0

    @classmethod
    def read(cls, home: Home) -> "Launch | None":
        """None if there is no record, or if it came with a copy of another workspace, whose server is not ours."""
        try:
            launch = cls(**json.loads(home.record.read_bytes()))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return None
        return launch if launch.identity == home.identity() else None

    def write(self, home: Home) -> None:
        draft = home.record.with_suffix(".new")
        draft.write_text(json.dumps(asdict(self)), encoding="utf-8")
        draft.replace(home.record)

    def server(self) -> psutil.Process | None:
        return find(self.pid, self.mark)

    def displaced(self) -> bool:
        """Whether the folder that the server works in was moved or deleted."""
        recorded = Launch.read(Home(Path(self.path)))
        return recorded is None or recorded.mark != self.mark

    def end(self) -> bool:
        """Stops the server, cleanly where that is safe, and says whether it was running."""
        server = self.server()
        if server is None:
            return False
        # A displaced server would write to its old path. What was committed is in its log, which moved with the rest.
        if not self.displaced() and can_write(Home(Path(self.path))):
            with suppress(psutil.NoSuchProcess):
                if ask_to_stop(server):
                    _await_exit(server)
        _kill(server)
        return True

    def kill(self) -> None:
        if server := self.server():
            _kill(server)


def _kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
        _await_exit(process)


def _await_exit(process: psutil.Process) -> None:
    # Not process.wait(): in a container, an orphan may stay a zombie for ever.
    deadline = time.monotonic() + STOP_SECONDS
    while time.monotonic() < deadline and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1):
        time.sleep(POLL_SECONDS)
