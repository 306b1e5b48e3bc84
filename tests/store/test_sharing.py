"""What users put in the same database survives, and does not get in prdual's way."""

import pytest

from prdual import Document
from prdual.store import schema
from tests import toy
from tests.toy import FACTS, SEEDS, documents, pairs

learned, space = toy.learned, toy.space

TYPES = ["SUBJECT", "OBJECT", "STATED_IN", "IN_CONTEXT", "OF_PATTERN", "OF_RELATION", "GRAPH_OF", "IN_DOCUMENT"]
TYPES += ["COPY_OF"]


def test_a_users_nodes_survive_whatever_their_edges_are_called(learned, cypher):
    facts, patterns = learned.facts("capital", all=True), learned.patterns("capital", all=True)
    cypher(
        """MATCH (ours) WHERE NOT ours:PrdualStore|PrdualLock UNWIND $types AS type
           CREATE (:Mine:Tuple {graph: 'x'})-[:$(type)]->(ours)-[:$(type)]->(:Mine {source: '', id: ''})""",
        types=TYPES,
    )
    mine = "MATCH (n:Mine) RETURN labels(n), n ORDER BY elementId(n)"
    before = cypher(mine)
    assert (learned.facts("capital", all=True), learned.patterns("capital", all=True)) == (facts, patterns)
    learned.publish("capital")
    learned.ingest(Document("Lima lies in Peru.", documents(FACTS[3])[0].id))
    learned.learn("capital")
    assert learned.remove(documents(FACTS[2])[0].id).removed == 1
    assert pairs(learned.facts("capital")) == SEEDS and not learned.search("Ottawa")
    assert learned.status(check=True).problems == ()
    learned.forget("capital")
    assert cypher(mine) == before


def test_a_users_edges_follow_tuples_patterns_and_seeds_to_each_new_ranking(learned, cypher):
    cypher("""
        MATCH (lima:Tuple {x: 'Lima'}), (rome:Tuple {x: 'Rome'}), (p:Pattern {key: 'lies in'}), (j:Judgment {x: 'Rome'})
        CREATE (n:Note {name: 'note'})-[:MINE {n: 1}]->(lima)-[:MINE {n: 2}]->(rome)-[:MINE {n: 3}]->(rome),
               (p)-[:MINE {n: 4}]->(n)-[:MINE {n: 5}]->(j), (lima)-[:SUBJECT {n: 6}]->(n)""")
    public = "Tuple|Pattern|Judgment|Note"
    mine = f"MATCH (a:{public})-[e]->(b:{public}) WHERE e.n > 0 RETURN a.name, type(e), e.n, b.name ORDER BY e.n"
    before = cypher(mine)
    learned.learn("capital", [*SEEDS, ("Lima", "Peru")])
    learned.learn("capital", method="half")
    assert cypher(mine) == before and len(before) == 6
    learned.rank("capital", method="dual-plus")
    assert cypher(mine) == before


def test_published_edges_follow_each_ranking_and_keep_the_users_properties(learned, cypher):
    def edges():
        return {row["x"]: row["note"] for row in cypher("MATCH (x)-[e:CAPITAL]->() RETURN x.name AS x, e.note AS note")}

    learned.publish("capital")
    cypher("MATCH ({name: 'Rome'})-[e:CAPITAL]->() SET e.note = 'seen'")
    learned.judge("capital", [("Lyon", "France", True), ("Toronto", "Canada", False)])
    learned.ingest(documents("Oslo is the capital of Norway."))
    assert edges() == dict.fromkeys(["Paris", "Lima", "Ottawa", "Lyon", "Oslo"]) | {"Rome": "seen"}
    learned.judge("capital", [("Lima", "Peru", False)])
    assert set(edges()) == {fact.x for fact in learned.facts("capital")} and "Lima" not in edges()


@pytest.fixture
def user_schema(cypher):
    yield
    cypher("DROP CONSTRAINT my_entities IF EXISTS")
    cypher("DROP CONSTRAINT my_documents IF EXISTS")
    cypher("DROP CONSTRAINT my_tuples IF EXISTS")
    cypher("DROP INDEX my_notes IF EXISTS")


def test_a_label_with_a_users_constraint_is_left_to_the_user(user_schema, learned, cypher):
    count = "RETURN COUNT { (:Entity) } AS entities, COUNT { (:Document) } AS documents, COUNT { (:Tuple) } AS tuples"
    cypher("CREATE (:Entity {name: 'Oslo'}), (:Document {id: 'a'})")
    cypher("CREATE CONSTRAINT my_entities FOR (e:Entity) REQUIRE e.name IS UNIQUE")
    cypher("CREATE CONSTRAINT my_documents FOR (d:Document) REQUIRE d.id IS UNIQUE")
    cypher("CREATE CONSTRAINT my_tuples FOR (t:Tuple) REQUIRE t.x IS UNIQUE")
    learned.ingest(Document("Oslo is the capital of Norway.\nOslo lies in Europe.", "a"))
    learned.learn("capital", method="half")
    learned.rank("capital", method="dual-plus")
    assert ("Oslo", "Norway") in pairs(learned.facts("capital"))
    assert cypher(count) == [{"entities": 1, "documents": 1, "tuples": 0}]
    cypher("DROP CONSTRAINT my_tuples")
    learned.rank("capital")
    assert cypher(count) == [{"entities": 1, "documents": 1, "tuples": 8}]
    assert learned.status(check=True).problems == ()


def test_a_users_failed_index_does_not_block_the_first_ingest(user_schema, database, cypher):
    cypher("CREATE (:Note {text: $text})", text="x" * 50_000)
    cypher("CREATE INDEX my_notes FOR (n:Note) ON (n.text)")
    with pytest.raises(Exception, match="(?i)fail"):
        cypher("CALL db.awaitIndex('my_notes')")
    schema.prepare(database)
    assert schema.schema_version(database) == schema.VERSION
