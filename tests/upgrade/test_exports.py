"""Files that the first release exported give about the facts that they gave."""

import json
from pathlib import Path

import pytest

from prdual import Workspace
from tests.upgrade.make_exports import RELATIONS, applied

FACTS = json.loads(Path(__file__).with_name("version-1-facts.json").read_text())


@pytest.mark.parametrize("name", RELATIONS)
def test_a_version_1_file_gives_its_facts(name, tmp_path):
    with Workspace(tmp_path) as workspace:
        found = applied(workspace, name, Path(__file__).with_name(f"version-1-{name}.json"))
    now, then = set(map(tuple, found)), set(map(tuple, FACTS[name]))
    assert len(now ^ then) <= 0.1 * len(then), (then - now, now - then)
