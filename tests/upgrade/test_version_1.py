"""A dump that the first release wrote, and so its workspace, opens whole. The tests take turns in one workspace."""

import json
import re
from pathlib import Path

import pytest

from prdual import Document, Workspace
from prdual.errors import InputError, PrdualError
from prdual.learn import Learner
from prdual.server import dumps
from prdual.store import graphs, schema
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


def outdated(workspace):
    return {method for method, graph in graphs.load_graphs(workspace.database, "capital").items() if graph.outdated}


def test_reading_it_learns_nothing(old):
    assert old.explain("capital", "Kenya", "Nairobi").parts
    assert old.explain("capital", "Peru", "Tokyo").lost_at
    assert shown(old) == EXPECTED and outdated(old) == {"dual-plus", "dual-ext"}


def test_it_keeps_its_scores_and_its_cut_where_it_cannot_be_learned_again(old, monkeypatch):
    def build(learner, relation):
        raise InputError("The documents state none of the seeds.")

    monkeypatch.setattr(Learner, "build", build)
    cut = old.facts("capital").cut
    ranking = old.rank("capital")
    assert (ranking.cut, ranking.new, ranking.gone) == (cut, (), ()) and "earlier release" in ranking.notices[0]
    with pytest.raises(PrdualError, match="state none of the seeds"):
        old.export("capital")
    assert shown(old) == EXPECTED


def test_every_verb_works_on_it(old, tmp_path, monkeypatch):
    facts, notices = pairs(old.facts("capital")), []
    monkeypatch.setattr(old.progress, "notice", notices.append)
    assert old.rank("capital", method="dual-ext").facts and not notices
    assert old.rank("capital", method="dual-plus").method == "dual-plus"
    assert "earlier release" in notices[0] and outdated(old) == {"dual-ext"}
    assert pairs(old.facts("capital")) >= facts
    old.ingest(Document("Oslo is the capital of Norway.", "oslo"))
    assert ("Norway", "Oslo") in pairs(old.facts("capital")) and not outdated(old)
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
