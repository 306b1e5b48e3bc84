"""What was removed is gone from all that leaves the workspace, whatever a method keeps in its state."""

import json
from dataclasses import replace

import pytest

from prdual import Document
from prdual.errors import PrdualError
from prdual.store.database import statement
from tests import toy
from tests.toy import FACTS, SEEDS, documents, pairs

space = toy.space

SECRET = Document("Quuxville is the capital of Zembla.", "secret")


@pytest.fixture
def hoarding(space, monkeypatch):
    """The toy method, but with every name that it has seen in its state, under two methods."""
    build, extend = toy.Toy.build, toy.Toy.extend

    def hoard(self, job):
        draft = build(self, job)
        return replace(draft, state={"names": [item.x.text for item in draft.tuples]})

    monkeypatch.setattr(toy.Toy, "build", hoard)
    monkeypatch.setattr(toy.Toy, "extend", lambda self, job, _, patterns: extend(self, job, {"toy": True}, patterns))
    space.ingest(SECRET)
    space.learn("capital", SEEDS, method="half")
    space.learn("capital", method="dual-plus")
    return space


def holders(cypher):
    nodes = cypher("MATCH (n) RETURN properties(n) AS n")
    return [row["n"].get("name") for row in nodes if "quuxville" in json.dumps(row, default=str).lower()]


def test_remove_leaves_the_text_nowhere_in_the_graph(hoarding, cypher):
    assert {"half", "dual-plus"} <= set(holders(cypher))
    (ranking,) = hoarding.remove("secret").rankings
    assert (ranking.gone, ranking.method, holders(cypher)) == ((("Quuxville", "Zembla"),), "dual-plus", [])
    assert hoarding.rank("capital", method="half").tuples == len(FACTS)


def test_replaced_text_goes_before_a_report_is_written(hoarding, cypher, tmp_path):
    hoarding.ingest(replace(SECRET, text="Nothing."))
    assert sorted(holders(cypher)) == ["dual-plus", "half"]
    hoarding.report("capital", tmp_path / "report.html")
    assert holders(cypher) == ["half"]


def test_a_relation_that_cannot_be_learned_again_keeps_its_facts_and_stays_inside(hoarding, cypher):
    hoarding.remove(["secret", *(document.id for document in documents(*FACTS[:2]))])
    assert pairs(hoarding.facts("capital", all=True)) and holders(cypher) == ["dual-plus"]
    with pytest.raises(PrdualError, match="removed text"):
        hoarding.export("capital")
    hoarding.learn("capital", [("Lima", "Peru")])
    assert holders(cypher) == []


def test_a_migrated_graph_is_learned_again_before_it_is_applied(hoarding, cypher, monkeypatch):
    cypher(statement("schema/v2_outdated"))
    monkeypatch.delattr(toy.Toy, "extend")
    (ranking,) = hoarding.ingest(documents("Oslo is the capital of Norway.")).rankings
    assert ranking.new == (("Oslo", "Norway"),) and not cypher("MATCH (g:PrdualGraph) WHERE g.outdated RETURN g")
