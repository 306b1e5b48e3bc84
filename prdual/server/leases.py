"""Who is using the server: a file for each user, named after its process, so that a killed one counts no more."""

import os
import secrets
from pathlib import Path

import psutil

from prdual.server.home import Home

# A process's start time is reckoned from the boot, and drifts from the clock that stamps files.
_CLOCK_SLACK_SECONDS = 3600


def new_lease(home: Home) -> Path:
    """The file to create while using the server, and to delete afterwards."""
    return home.users / f"{os.getpid()}-{secrets.token_hex(4)}"


def live_users(home: Home) -> set[int]:
    """The pids that hold a lease. Leases of ended processes are cleared away."""
    users = set()
    for lease in home.users.glob("[0-9]*-*"):
        pid = int(lease.name.partition("-")[0])
        if _is_held(lease, pid):
            users.add(pid)
        else:
            lease.unlink(missing_ok=True)
    return users


def clear_leases(home: Home) -> None:
    """For leases that came with a copy of a workspace in use."""
    for lease in home.users.glob("[0-9]*-*"):
        lease.unlink(missing_ok=True)


def _is_held(lease: Path, pid: int) -> bool:
    try:
        process = psutil.Process(pid)
        # A process that is younger than the lease was only given the same pid, perhaps after a reboot.
        is_older = process.create_time() < lease.stat().st_mtime + _CLOCK_SLACK_SECONDS
        return is_older and process.status() != psutil.STATUS_ZOMBIE
    except (psutil.Error, FileNotFoundError):
        return False
