import itertools
import os
import signal
import subprocess
import sys
import time
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prdual import machine
from prdual.errors import PrdualError, UsageError
from prdual.settings import positive_setting
from prdual.workers import TASKS_PER_WORKER, Workers

# Workers import what they run, so these tasks are expressions for the built-in `eval`.
PID = "__import__('os').getpid()"
DIE = "__import__('os').kill(__import__('os').getpid(), 9)"


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setenv("PRDUAL_WORKERS", "2")
    pool = Workers()
    yield pool
    pool.close()


def is_gone(pid):
    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


def test_results_equal_those_of_plain_map(workers):
    @settings(max_examples=30)
    @given(st.lists(st.text()))
    def check(texts):
        assert list(workers.map(str.upper, texts)) == [text.upper() for text in texts]

    check()


def test_a_slow_task_keeps_its_place(workers):
    assert list(workers.map(eval, ["__import__('time').sleep(0.3) or 1", "2", "3"])) == [1, 2, 3]


def test_tasks_larger_than_a_pipe_pass(workers):
    assert list(workers.map(bytes.upper, [b"a" * 3_000_000] * 3)) == [b"A" * 3_000_000] * 3


def test_only_a_few_tasks_are_drawn_ahead(workers):
    tasks = itertools.count()
    assert next(workers.map(abs, tasks)) == 0
    assert next(tasks) <= 2 * TASKS_PER_WORKER


def test_started_tasks_run_before_their_results_are_asked_for(workers, tmp_path):
    workers.warm(int)
    results = workers.start(os.mkdir, [tmp_path / "a", tmp_path / "b"])
    while len(list(tmp_path.iterdir())) < 2:
        time.sleep(0.02)
    assert list(results) == [None, None]


def test_one_task_runs_in_this_process_unless_workers_are_up(workers):
    assert list(workers.map(eval, [PID])) == [os.getpid()]
    workers.warm(int, "not a number")
    assert list(workers.map(eval, [PID])) != [os.getpid()]


def test_one_worker_means_no_subprocess(workers, monkeypatch):
    monkeypatch.setenv("PRDUAL_WORKERS", "1")
    assert set(workers.map(eval, [PID] * 3)) == {os.getpid()}


@pytest.mark.parametrize(
    ("cpu", "memory", "count"),
    [("max 100000", 4 << 30, 2), ("300000 100000", "max", 3), ("max 100000", 1 << 29, 1), ("max 100000", "max", 64)],
)
def test_the_count_heeds_a_containers_limits_on_a_large_host(monkeypatch, tmp_path, cpu, memory, count):
    for file, text in {"cgroup": "0::/", "cpu.max": cpu, "memory.max": memory}.items():
        (tmp_path / file).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "MEMBERSHIP", tmp_path / "cgroup")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=256 << 30))
    monkeypatch.delenv("PRDUAL_WORKERS", raising=False)
    assert Workers().count == count


def test_a_senseless_count_is_named(workers, monkeypatch):
    monkeypatch.setenv("PRDUAL_WORKERS", "many")
    with pytest.raises(UsageError, match="PRDUAL_WORKERS"):
        list(workers.map(abs, [1, 2]))


def test_workers_use_one_blas_thread_and_may_print(workers):
    assert list(workers.map(os.getenv, ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"])) == ["1", "1"]
    assert list(workers.map(partial(print, flush=True), ["a", "b"])) == [None, None]


def test_our_errors_pass_through_and_the_pool_goes_on(workers, monkeypatch):
    monkeypatch.setenv("SOME_COUNT", "0")
    with pytest.raises(UsageError) as raised:
        list(workers.map(partial(positive_setting, "SOME_COUNT"), [1, 2]))
    assert str(raised.value).startswith('SOME_COUNT is "0"')
    assert list(workers.map(abs, [-1, -2])) == [1, 2]


def test_a_killed_worker_is_replaced_and_its_task_repeated(workers, tmp_path):
    flag = f"__import__('pathlib').Path({str(tmp_path / 'died')!r})"
    once = f"2 if {flag}.exists() else ({flag}.touch(), {DIE})"
    assert list(workers.map(eval, ["1", once, "3"])) == [1, 2, 3]
    assert (tmp_path / "died").exists()


def test_a_task_that_always_kills_is_an_error(workers):
    with pytest.raises(PrdualError, match="worker was killed"):
        list(workers.map(eval, ["1", DIE]))


def test_close_ends_the_workers(workers):
    pids = set(workers.map(eval, [PID] * 4))
    workers.close()
    assert all(map(is_gone, pids))


UNGUARDED_SCRIPT = """
import time
from prdual.workers import Workers
workers = Workers()
try:
    for _ in workers.map(time.sleep, [0, 600, 600]):
        print("working", flush=True)
except KeyboardInterrupt:
    workers.close()
"""


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_no_worker_outlives_a_script_without_a_main_guard(workers, tmp_path, blow):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], preexec_fn=listen, **pipes) as script:
        assert script.stdout.readline() == "working\n"
        children = psutil.Process(script.pid).children()
        script.send_signal(blow)
        assert script.communicate(timeout=20) == ("", "")
    assert children and all(is_gone(child.pid) for child in children)
