"""What can be checked without a Docker engine."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from prdual.server.config import Memory, write_config
from prdual.server.home import Home
from prdual.server.jars import NEO4J_VERSION

ROOT = Path(__file__).parents[2]


def resolve(password):
    if shutil.which("docker-compose") is None:
        pytest.skip("docker-compose is not on the PATH")
    command = ["docker-compose", "-f", ROOT / "docker/compose.yaml", "--profile=command", "config", "--format=json"]
    return subprocess.run(command, env=os.environ | {"NEO4J_PASSWORD": password}, capture_output=True, text=True)


def test_there_is_no_default_password():
    done = resolve("")
    assert done.returncode != 0 and "Set NEO4J_PASSWORD" in done.stderr


def test_the_server_is_our_release_on_loopback_with_a_volume_and_a_health_check():
    services = json.loads(resolve("long enough").stdout)["services"]
    neo4j, prdual = services["neo4j"], services["prdual"]
    assert neo4j["image"] == f"neo4j:{NEO4J_VERSION}-community"
    assert {port["host_ip"] for port in neo4j["ports"]} == {"127.0.0.1"}
    assert [(volume["type"], volume["target"]) for volume in neo4j["volumes"]] == [("volume", "/data")]
    assert neo4j["healthcheck"]["test"] and prdual["depends_on"]["neo4j"]["condition"] == "service_healthy"
    assert neo4j["environment"]["NEO4J_AUTH"] == "neo4j/" + prdual["environment"]["NEO4J_PASSWORD"]


def test_the_image_copies_only_what_exists_and_is_in_its_context():
    copies = re.findall(r"^COPY (?!--from)(.+) \S+$", (ROOT / "docker/Dockerfile").read_text(), re.MULTILINE)
    sources = " ".join(copies).split()
    admitted = (ROOT / "docker/Dockerfile.dockerignore").read_text().split()
    assert sources and all((ROOT / source).exists() and f"!{source}" in admitted for source in sources)


def test_the_server_has_the_managed_ones_settings_for_transactions_and_reports(tmp_path):
    home = Home(tmp_path)
    home.create()
    write_config(home, 0, Memory(1, 1))
    managed = re.findall(
        r"^(.*(?:transaction|telemetry|usage_report).*)=(.*)", (home.conf / "neo4j.conf").read_text(), re.M
    )
    expected = {"NEO4J_" + key.replace("_", "__").replace(".", "_"): value for key, value in managed}
    environment = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]["neo4j"]["environment"]
    assert len(expected) > 3 and environment.items() >= expected.items()
