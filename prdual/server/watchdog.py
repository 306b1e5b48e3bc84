"""A small process beside the server that stops it when it goes unused, fails, or loses its folder."""

import json
import os
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import psutil

from prdual.server.health import is_doomed
from prdual.server.home import Home
from prdual.server.leases import live_users
from prdual.server.process import Launch, spawn
from prdual.settings import positive_setting

# Longer spares the next command a start; shorter gives the memory back sooner.
IDLE_SECONDS = 30 * 60
LOOK_SECONDS = 0.5
_PROGRAM = "from prdual.server.watchdog import main; main()"


def idle_seconds() -> int:
    return positive_setting("PRDUAL_IDLE_SECONDS", IDLE_SECONDS)


def start_watchdog(launch: Launch, idle: int) -> int:
    # It runs in another folder, and must find prdual wherever this process did.
    search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    command = [sys.executable, "-c", _PROGRAM, launch.mark, json.dumps(asdict(launch)), str(idle)]
    return spawn(command, env={**os.environ, "PYTHONPATH": search_path})


def watch(launch: Launch, idle: int) -> None:
    home = Home(Path(launch.path))
    last_use, last_change = time.monotonic(), 0
    while launch.server() and not launch.displaced() and not is_doomed(home):
        # The folder may go at any moment; the next round notices.
        with suppress(OSError, psutil.Error):
            # The folder's time shows leases that came and went between two looks.
            change = home.users.stat().st_mtime_ns
            if live_users(home) or change != last_change:
                last_use, last_change = time.monotonic(), change
            elif time.monotonic() - last_use > idle:
                _stop_if_unused(launch, home)
                last_use = time.monotonic()
        time.sleep(LOOK_SECONDS)
    launch.end()


def _stop_if_unused(launch: Launch, home: Home) -> None:
    with home.lock():
        if not live_users(home) and not _has_clients(launch):
            launch.end()


def _has_clients(launch: Launch) -> bool:
    """Browser and other programs take no lease, but hold a connection."""
    return any(link.status == psutil.CONN_ESTABLISHED for link in psutil.Process(launch.pid).net_connections("tcp"))


def main() -> None:
    watch(Launch(**json.loads(sys.argv[2])), int(sys.argv[3]))
