from pathlib import Path

import pytest

from prdual import Document
from prdual.errors import PrdualError, UsageError
from prdual.model.overview import RelationStatus
from tests import toy

learned, space = toy.learned, toy.space


def test_search_puts_the_phrase_first_and_takes_syntax_as_text(workspace):
    texts = ["Of all, the CAPITAL.", "The capital of France’s south.", "AC/DC OR C++ [bold] {x} `y`", "Plain C."]
    workspace.ingest(map(Document, texts))

    def found(text, **options):
        return [texts.index(match.sentence) for match in workspace.search(text, **options)]

    assert found("capital of") == [1, 0]
    assert found("capital of", limit=1) == found('"capital of" the') == found("france") == [1]
    assert found("OR") == found("c++") == found('AC/DC [bold] "{x}') == found("`y` ~ *") == [2]
    assert found("terms:capital") == found("capital", limit=0) == []
    with pytest.raises(UsageError, match="at least one word"):
        workspace.search("*")


def test_status_counts_changes_since_the_last_learn(learned):
    learned.ingest(toy.documents("Filler."))
    learned.ingest(toy.documents(*toy.FACTS[:5], "Oslo is the capital of Norway."), source="-", sync=True)
    expected = RelationStatus("capital", ("city", "country"), "dual-plus", 2, 0, 5, 6, 4, added=1, removed=2)
    assert learned.status(check=True).relations == (expected,)
    learned.learn("capital")
    status = learned.status(check=True)
    assert (status.documents, status.sentences, status.problems) == (6, 6, ())
    assert (status.relations[0].added, status.relations[0].removed) == (0, 0)


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        ("MATCH (n:Context) WITH n LIMIT 1 SET n.count = 9", "one context for each pattern"),
        ("MATCH (n:Pattern) WITH n LIMIT 1 DETACH DELETE n", "Every context"),
        ("MATCH (n:Sentence) WITH n LIMIT 1 DETACH DELETE n", "Every document"),
        ("MATCH (n:Document) WITH n LIMIT 1 DETACH DELETE n", "Every sentence"),
        ("MATCH (n:Entity) WITH n LIMIT 1 DETACH DELETE n", "a subject, an object"),
        ("MATCH (n:Tuple) SET n.accepted = true", "Every relation"),
        ("MATCH (:Judgment)-[n]->() DELETE n", "Every seed"),
    ],
)
def test_the_check_finds_damage(learned, damage, rule):
    learned.query(damage, write=True)
    assert any(rule in problem for problem in learned.status(check=True).problems)


def test_query_writes_only_when_told(workspace):
    workspace.ingest(Document("Text."))
    for change in ("MATCH (n) DETACH DELETE n", "CALL () { CREATE () } IN TRANSACTIONS", "DROP INDEX prdual_titles"):
        with pytest.raises(PrdualError, match="--write"):
            workspace.query(change)
    made = workspace.query(
        "UNWIND [1, 2] AS i CREATE (n:Mine {on: date($on)}) RETURN n", {"on": "2020-01-02"}, write=True, limit=1
    )
    assert list(made) == [{"n": {"on": "2020-01-02"}}]
    assert len(workspace.query("MATCH (n:Mine|Document) RETURN n")) == 3
    with pytest.raises(UsageError, match="--param relation="):
        workspace.query("conflicts")
    with pytest.raises(UsageError, match="cannot be sent"):
        workspace.query("RETURN $n", {"n": object()})


def test_every_cookbook_query_answers_and_is_documented(learned):
    extra = toy.documents("Lima is the capital of Chile.", "Peru lies in America.", "Lima is the capital of Peru.")
    learned.ingest(extra, source="extra")
    learned.learn("within", [("Lyon", "France"), ("Toronto", "Canada")])
    capital, lima = {"relation": "capital"}, "lima is the capital of peru"
    capitals = {"Paris", "Rome", "Ottawa", "Lima"}
    answers = {
        "documents": ({}, "copy_of", {None, f"-: {lima}"}),
        "why": (capital | {"x": "Lima", "y": "Peru"}, "sentence", {"Lima is the capital of Peru."}),
        "from_document": ({"document": lima}, "source", {"-", "extra"}),
        "from_pattern": (capital | {"pattern": "#city … of #country"}, "x", capitals),
        "one_source": (capital, "y", {"France", "Italy", "Canada", "Chile"}),
        "conflicts": (capital, "x", {"Lima"}),
        "join": ({"first": "capital", "second": "within"}, "y", {"America"}),
    }
    assert set(answers) == set(learned.cookbook())
    manual = (Path(__file__).parents[2] / "docs/graph.md").read_text(encoding="utf-8")
    for name, (parameters, column, expected) in answers.items():
        assert {row[column] for row in learned.query(name, parameters)} == expected, name
        assert f"`{name}`" in manual
