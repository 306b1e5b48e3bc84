import socket

from hypothesis import given
from hypothesis import strategies as st

from prdual.server.config import LEAST_MEGABYTES, LOOPBACK, free_port, memory_for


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
