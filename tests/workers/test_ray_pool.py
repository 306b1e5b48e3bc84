import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from prdual.cli import run
from prdual.errors import PrdualError, UsageError
from prdual.nlp.folding import index_terms
from prdual.settings import cache_folder
from prdual.workers import Workers

EXAMPLES = Path(__file__).parents[2] / "examples"
EXTRACT = ["extract", str(EXAMPLES / "capitals"), "--seeds", str(EXAMPLES / "capitals.csv"), "--all"]


@pytest.fixture
def deaf_address():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{deaf.getsockname()[1]}"


@pytest.fixture
def contained(tmp_path, deaf_address, cli_env):
    """An environment in which Ray contacts nothing outside, which turning its statistics off does not achieve."""
    # With this file, Ray asks no cloud's metadata service which cloud it is on.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    # Ray's sockets need a short path.
    with TemporaryDirectory(dir="/tmp") as short:
        yield {name: value for name, value in os.environ.items() if name != "PRDUAL_WORKERS"} | {
            "HOME": str(tmp_path),
            "PRDUAL_CACHE": str(cache_folder()),
            "RAY_TMPDIR": short,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": f"http://{deaf_address}",
            # Binds to loopback, rather than find its own address by a socket towards a public host.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }


def test_two_nodes_give_the_local_results_though_a_worker_is_killed(contained, tmp_path, cypher, capsys, monkeypatch):
    monkeypatch.setenv("PRDUAL_WORKERS", "2")
    assert run(EXTRACT) == 0
    local = capsys.readouterr().out
    cypher("MATCH (n) DETACH DELETE n")
    shutil.rmtree(tmp_path / "workspace")

    command = [sys.executable, "-P", Path(__file__).with_name("ray_scenario.py"), tmp_path, *EXTRACT]
    done = subprocess.run(command, env=contained, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    assert done.stdout.splitlines() == local.splitlines() and "Paris" in local
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen["terms"] == list(map(index_terms, seen["texts"]))
    assert seen["killed"] and seen["numbers"] == list(range(20))
    assert (seen["count"], seen["nodes"], seen["threads"]) == (2, 2, ["1"])
    assert seen["raised"].startswith("UsageError: HOME is")
    assert seen["odds"][0] == seen["odds"][1] and seen["odds"][0][0] > seen["odds"][0][1]
    assert seen["left"]


def test_an_address_with_no_cluster_is_named_at_once(deaf_address):
    with pytest.raises(PrdualError, match=f"No Ray cluster answers at {deaf_address}"):
        list(Workers(deaf_address).map(abs, [1]))


@pytest.mark.parametrize("address", ["local", "127.0.0.1", "127.0.0.1:99999"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(UsageError, match="HOST:PORT"):
        list(Workers(address).map(abs, [1]))
