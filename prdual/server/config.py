"""The managed server's settings: its port, its memory and its neo4j.conf."""

import socket
from dataclasses import dataclass

from prdual import machine
from prdual.server.home import Home
from prdual.settings import positive_setting

LOOPBACK = "127.0.0.1"
# Heap and page cache together. Each core also runs a worker, so the server grows with the cores that feed it,
# up to a share of the machine that leaves room for them.
MEGABYTES_PER_CORE = 850
SHARE_OF_MACHINE = 0.3
LEAST_MEGABYTES = 768
# The heap bounds the largest transaction; the page cache only saves reads that the system may have cached anyway.
HEAP_SHARE = 0.7


@dataclass(frozen=True, slots=True)
class Memory:
    """In megabytes."""

    heap: int
    page_cache: int


def memory_for(machine_megabytes: int, cores: int) -> Memory:
    fitting = int(min(max(cores, 2) * MEGABYTES_PER_CORE, machine_megabytes * SHARE_OF_MACHINE))
    total = max(LEAST_MEGABYTES, positive_setting("PRDUAL_SERVER_MB", fitting))
    heap = int(total * HEAP_SHARE)
    return Memory(heap, total - heap)


def machine_memory() -> Memory:
    return memory_for(machine.memory_megabytes(), machine.cores())


def free_port(preferred: int = 0) -> int:
    """The preferred port if it is free, so that open connections and bookmarks outlive a restart."""
    try:
        with socket.create_server((LOOPBACK, preferred)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        if not preferred:
            raise
        return free_port()


def write_config(home: Home, port: int, memory: Memory) -> None:
    settings = {
        "server.default_listen_address": LOOPBACK,
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": f"{LOOPBACK}:{port}",
        "server.bolt.advertised_address": f"{LOOPBACK}:{port}",
        # `browse` serves Browser itself, which spares every start the web server.
        "server.http.enabled": "false",
        "server.https.enabled": "false",
        "dbms.security.auth_enabled": "true",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        "browser.remote_content_hostname_whitelist": "localhost",
        "server.directories.import": "import",
        "server.memory.pagecache.size": f"{memory.page_cache}m",
        # Neo4j's estimate of a commit is several times what it takes, and would refuse a ranking that fits the heap.
        "dbms.memory.transaction.total.max": "0",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "internal.dbms.index_population.workers": str(machine.cores()),
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    }
    lines = ["# Written by prdual at each start.", *(f"{key}={value}" for key, value in settings.items())]
    (home.conf / "neo4j.conf").write_text("\n".join(lines) + "\n", encoding="ascii")
