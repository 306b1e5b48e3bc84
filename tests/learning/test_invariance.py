"""What must make no difference to the default method, on names and on terms."""

import random
import shutil
from pathlib import Path

import pytest

from prdual import Workspace
from prdual.candidates import context
from prdual.files import read_documents
from tests.atlas import SEEDS, pairs
from tests.upgrade.make_exports import RELATIONS, documents

DOCUMENTS = [*read_documents([Path(__file__).parents[2] / "examples" / "capitals"]), *documents("effect", 0, 20)]
TASKS = {"capital": (SEEDS, ("country", "capital")), "effect": (RELATIONS["effect"][0][:6], ("drug", "effect"))}


def scores(workspace, name):
    return {(fact.x, fact.y): fact.score for fact in workspace.facts(name, all=True)}


@pytest.fixture(scope="module")
def learned(connection, cypher, tmp_path_factory):
    cypher("MATCH (n) DETACH DELETE n")
    login = {"uri": connection.uri, "user": connection.user, "password": connection.password}
    with Workspace(tmp_path_factory.mktemp("invariance"), **login) as workspace:
        workspace.ingest(DOCUMENTS)
        for name, (seeds, slots) in TASKS.items():
            workspace.learn(name, seeds, slots=slots)
        yield workspace


@pytest.mark.parametrize("name", TASKS)
def test_apply_gives_the_facts_of_learn_on_the_same_documents(learned, tmp_path, name):
    learned.export(name, tmp_path / "relation.json")
    ours, theirs = set(pairs(learned.facts(name))), set(pairs(learned.apply(tmp_path / "relation.json", DOCUMENTS)))
    assert len(ours) > len(TASKS[name][0]) + 5
    assert len(ours & theirs) >= 0.95 * len(ours | theirs), (ours - theirs, theirs - ours)


@pytest.mark.parametrize("name", TASKS)
def test_the_order_of_the_columns(learned, name):
    seeds, slots = TASKS[name]
    learned.learn("turned", [seed[::-1] for seed in seeds], slots=slots[::-1])
    turned = {(y, x): score for (x, y), score in scores(learned, "turned").items()}
    learned.forget("turned")
    assert turned == pytest.approx(scores(learned, name), abs=1e-3)


def test_the_order_of_ingestion_the_cache_and_the_workers(learned, cypher, monkeypatch):
    expected = {name: scores(learned, name) for name in TASKS}
    cypher("MATCH (n) DETACH DELETE n")
    learned.disconnect()
    shutil.rmtree(learned.cache)
    shuffled = random.Random(0).sample(DOCUMENTS, len(DOCUMENTS))
    learned.ingest(shuffled[:30])
    learned.ingest(shuffled[30:])
    monkeypatch.setenv("PRDUAL_WORKERS", "2")
    monkeypatch.setattr(context, "SENTENCES_PER_TASK", 25)
    for name, (seeds, slots) in TASKS.items():
        learned.learn(name, seeds, slots=slots)
    assert {name: scores(learned, name) for name in TASKS} == expected
