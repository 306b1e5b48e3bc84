"""A dump that the first release wrote, and so its workspace, opens whole. The tests take turns in one workspace."""

import json
import re
from pathlib import Path

import pytest

from prdual import Document, Workspace
from prdual.server import dumps
from prdual.store import schema
from tests.upgrade.make_dump import shown

DUMP = Path(__file__).with_name("version-1.dump")
EXPECTED = json.loads(DUMP.with_suffix(".json").read_text())
NOTED = "MATCH (:Note)-[:ABOUT]->(t:Tuple) RETURN t.y"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("version-1")) as workspace:
        try:
            workspace.db_load(DUMP)
            yield workspace
        finally:
            workspace.db_stop()


def pairs(facts):
    return {(fact.x, fact.y) for fact in facts}


def files_with(word, folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path.name for path in files if re.search(word, path.read_bytes(), re.IGNORECASE)]


def test_it_shows_all_that_it_showed(old):
    assert shown(old) == EXPECTED and EXPECTED["pattern_verdicts"] and len(EXPECTED["edges"]) > 5
    assert schema.schema_version(old.database) == schema.VERSION and old.status(check=True).problems == ()
    assert ("Italy", "Genoa") not in pairs(old.review("capital", 20))


def test_every_verb_works_on_it(old, tmp_path):
    facts = pairs(old.facts("capital"))
    assert old.explain("capital", "Kenya", "Nairobi")
    assert old.rank("capital", method="dual-ext").facts
    old.rank("capital", method="dual-plus")
    assert pairs(old.facts("capital")) >= facts
    old.ingest(Document("Oslo is the capital of Norway.", "oslo"))
    assert ("Norway", "Oslo") in pairs(old.facts("capital"))
    assert "quuxville" not in old.export("capital", tmp_path / "capital.json").lower()
    applied = old.apply(tmp_path / "capital.json", Document("Bern is the capital of Switzerland."))
    assert pairs(applied) == {("Switzerland", "Bern")}
    old.judge("capital", [("Spain", "Madrid", False)])
    now = shown(old)
    edges = set(map(tuple, now["edges"]))
    assert edges == pairs(old.facts("capital")) and ("Spain", "Madrid") not in edges
    assert now["pattern_verdicts"] == EXPECTED["pattern_verdicts"]
    assert [row for row in EXPECTED["judgments"] if row not in now["judgments"]] == []
    assert old.query(NOTED).rows == [["Nairobi"]]


def test_removed_text_is_in_no_dump_and_can_be_erased(old, tmp_path):
    # Neo4j packs short strings into fewer bits, where no search of the bytes would find them.
    more = " Nothing else of note has ever been said about that place by anybody."
    old.ingest([Document(f"Xyzzyton is the capital of Plughland.{more}", "secret"), Document(f"Keptville.{more}")])
    old.learn("capital")
    old.remove("secret")
    old.query("CREATE ({day: date('2020-02-29'), at: point({x: 1, y: 2}), none: []})", write=True)
    odd = "MATCH (n) WHERE n.day IS NOT NULL RETURN n.day.year, n.at.y, n.none"
    word, before = rb"xyzzyton|quuxville", (shown(old), old.query(odd).rows, old.query(NOTED).rows)
    assert files_with(word, old.path)

    old.db_dump(tmp_path / "new.dump")
    with dumps.unpacked(tmp_path / "new.dump", old.server.home) as data:
        assert files_with(b"Keptville", data) and not files_with(word, data)

    old.db_erase()
    assert (shown(old), old.query(odd).rows, old.query(NOTED).rows) == before
    assert old.search("Nairobi") and old.status(check=True).problems == ()
    assert not files_with(word, old.path) and not schema.read_store(old.database).remnants
