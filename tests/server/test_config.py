import os
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual import machine
from prdual.server.config import LEAST_MEGABYTES, LOOPBACK, free_port, machine_memory, memory_for


@given(st.integers(1_000, 2_000_000), st.integers(1, 256))
def test_the_server_leaves_most_of_the_machine_to_others(megabytes, cores):
    memory = memory_for(megabytes, cores)
    assert LEAST_MEGABYTES <= memory.heap + memory.page_cache <= max(LEAST_MEGABYTES, megabytes / 3)
    assert memory.heap > memory.page_cache > 0


def test_two_cores_get_under_two_gigabytes_however_large_the_machine():
    memory = memory_for(64_000, 2)
    assert memory.heap + memory.page_cache < 2_000


def test_the_user_may_set_the_memory(monkeypatch):
    monkeypatch.setenv("PRDUAL_SERVER_MB", "10000")
    memory = memory_for(4_000, 2)
    assert memory.heap + memory.page_cache == 10_000


def test_a_port_is_kept_only_while_free():
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        assert free_port(port) != port
    assert free_port(port) == port


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": 1 << 30, "cpu.max": "250000 100000"}),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 1 << 30, "a/b/cpu.max": "3 1", "cpu.max": "max 1"}),
        (
            "4:memory:/docker/x\n3:cpu,cpuacct:/docker/x",
            {"memory/memory.limit_in_bytes": 1 << 30, "cpu/cpu.cfs_quota_us": 300, "cpu/cpu.cfs_period_us": 100},
        ),
    ],
)
def test_a_container_is_sized_by_its_limits_and_not_by_its_host(tmp_path, monkeypatch, membership, files):
    for name, content in (files | {"membership": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    assert (machine.memory_megabytes(), machine.cores()) == (1024, 3)
    assert machine_memory() == memory_for(1024, 3)
