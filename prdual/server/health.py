"""Whether the server may be trusted to write.

After a failed write to its transaction log, as on a full disk, Neo4j "panics" but runs on. If it is then stopped
cleanly it writes the half-written buffer again, and the database never starts after that. Killed, it recovers.
"""

import shutil
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from prdual.server.home import Home

# With less room than this, the panic may have gone unlogged too. Killing a sound server costs only a slower start.
LEAST_FREE_BYTES = 16 << 20


def can_write(home: Home) -> bool:
    return has_room(home) and not has_panicked(home)


def has_room(home: Home) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(home.path).free >= LEAST_FREE_BYTES
    return False


def has_started(home: Home) -> bool:
    # The port could be another program's; this line is the server's own word.
    return "INFO  Started." in home.output()


def is_doomed(home: Home) -> bool:
    """Whether it must be killed. A start on a full disk may fail in part, or lose the line that says it is done."""
    return has_panicked(home) or not (has_room(home) or has_started(home))


def has_panicked(home: Home) -> bool:
    with suppress(OSError):
        return _tells_of_panic(home.debug_log, home.debug_log.stat().st_mtime_ns)
    return False


def forget_failures(home: Home) -> None:
    """Gives a start a log of its own."""
    with suppress(FileNotFoundError):
        home.debug_log.replace(home.debug_log.with_name("debug.previous.log"))


@lru_cache(maxsize=1)
def _tells_of_panic(log: Path, _changed: int) -> bool:
    return b"] Database panic: " in log.read_bytes()
