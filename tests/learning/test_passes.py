"""The default method's Cypher passes against plain calculations."""

import numpy as np
import pytest

from prdual import Document
from prdual.learning import stored
from prdual.learning.stored import StoredContexts
from tests import atlas as world

atlas = world.atlas

TUPLES, PATTERNS, SENTENCES = 30, 12, 6
CREATE = """
UNWIND $tuples AS own
CREATE (t:PrdualTuple {graph: $graph}) SET t += own
WITH collect(t) AS tuples
UNWIND $patterns AS own
CREATE (p:PrdualPattern {graph: $graph}) SET p += own
WITH tuples, collect(p) AS patterns
UNWIND $lots AS lot
CREATE (s:PrdualSentence {graph: $graph, lot: lot})
WITH tuples, patterns, collect(s) AS sentences
FOREACH (own IN $contexts | FOREACH (t IN [tuples[own[0]]] | FOREACH (p IN [patterns[own[1]]] |
  CREATE (t)-[:IN_CONTEXT]->(:PrdualContext {graph: $graph, count: 3})-[:OF_PATTERN]->(p))))
FOREACH (own IN $statements | FOREACH (t IN [tuples[own.tuple]] | FOREACH (s IN [sentences[own.lot]] |
  CREATE (t)-[stated:STATED_IN]->(s) SET stated = own)))
"""
RANKED = """
MATCH (:Relation {name: 'capital'})<-[:OF_RELATION]-(n)
WHERE n:Tuple OR n:Pattern
RETURN coalesce(n.kind, 'tuple') AS kind, n {.key, .score, .precision, .recall, .origin, .beyond} AS node,
       [(n)-[:IN_CONTEXT]->()-[:OF_PATTERN]->(p) | p.key] AS patterns
"""


@pytest.fixture(params=range(3))
def random_graph(request, atlas, cypher):
    """Its last two patterns are search patterns. Some tuples have no context, and some no statement."""
    random, graph = np.random.default_rng(request.param), f"random{request.param}"
    matches = random.random((TUPLES, PATTERNS)) < 0.12
    names = [
        {"key": f"t{at}", "x": f"X{at}", "y": f"Y{at}", "x_key": f"x{at}", "y_key": f"y{at}"} for at in range(TUPLES)
    ]
    tuples = [own | {"belief": at % 3 - 1, "next_origin": ("judged", "seed")[at % 2]} for at, own in enumerate(names)]
    patterns = [{"key": f"p{at}", "kind": "extraction" if at < PATTERNS - 2 else "search"} for at in range(PATTERNS)]
    drawn = random.integers((0, 0, -10), (TUPLES, SENTENCES, 3), (80, 3)).tolist()
    statements = [
        {"tuple": owner, "lot": lot, "label": float(label), "x_start": -at, "y_start": 0, "features": [at, 0.5]}
        for at, (owner, lot, label) in enumerate(drawn)
    ]
    given = {"tuples": tuples, "patterns": patterns, "statements": statements, "lots": list(range(SENTENCES))}
    cypher(CREATE, graph=graph, contexts=np.argwhere(matches).tolist(), **given)

    def passes(name, **parameters):
        return atlas.database.read(f"rank/{name}", graph=graph, **parameters)

    yield passes, matches[:, :-2], tuples, statements
    cypher("MATCH (n {graph: $graph}) DETACH DELETE n", graph=graph)


def test_the_sums_of_p1_and_p2_count_each_context_once(random_graph):
    passes, matches, tuples, _ = random_graph
    contexts = StoredContexts(passes, [own["key"] for own in tuples], [f"p{at}" for at in range(matches.shape[1])])
    random = np.random.default_rng(0)
    by_tuple, by_pattern = (random.normal(size=(size, 4)) * (random.random((size, 1)) < 0.7) for size in matches.shape)
    assert contexts.to_patterns(by_tuple) == pytest.approx(matches.T @ by_tuple, abs=1e-12)
    assert contexts.to_tuples(by_pattern) == pytest.approx(matches @ by_pattern, abs=1e-12)
    assert not contexts.to_patterns(np.zeros((TUPLES, 1))).any()


def test_a_tuple_comes_with_its_best_statement_and_the_best_of_its_other_sentences(random_graph):
    passes, _, tuples, statements = random_graph
    expected = []
    for at, own in enumerate(tuples):
        if stated := [statement for statement in statements if statement["tuple"] == at]:
            best = min(stated, key=lambda statement: (-statement["label"], statement["lot"], statement["x_start"]))
            second = max([-8.0, *(other["label"] for other in stated if other["lot"] != best["lot"])])
            *columns, origin = own.values()
            expected.append([*columns, origin == "judged", second, best["features"]])
    assert sorted(passes("best_statements", least=-8.0)[0]["tuples"]) == sorted(expected)


def test_precision_and_recall_are_one_step_of_each_walk_from_the_scores(atlas, cypher):
    atlas.ingest(Document(f"Report {number} was late.") for number in range(200))
    atlas.judge("capital", [("Spain", "Madrid", False)])
    rows = cypher(RANKED)
    tuples = [row["node"] | {"patterns": row["patterns"]} for row in rows if row["kind"] == "tuple"]
    scores = np.array([own["score"] for own in tuples])
    likely = np.where(scores >= stored.LIKELY, scores, 0)
    for kind in ("search", "extraction"):
        patterns = [row["node"] for row in rows if row["kind"] == kind]
        n = np.array([[pattern["key"] in own["patterns"] for pattern in patterns] for own in tuples], dtype=float)
        of_pattern, of_tuple = n.sum(axis=0) + [own["beyond"] for own in patterns], np.maximum(n.sum(axis=1), 1)
        precision, recall = scores @ n / (of_pattern + stored.LISTING_LEAK), likely / likely.sum() / of_tuple @ n
        assert len(patterns) > 1
        assert [own["precision"] for own in patterns] == pytest.approx(precision, abs=1e-5)
        assert [own["recall"] for own in patterns] == pytest.approx(recall, abs=1e-5)
    extracted = [own["origin"] == "extracted" for own in tuples]
    assert [own["precision"] for own in tuples] == pytest.approx(
        np.where(extracted, n @ precision / of_tuple, scores), abs=1e-5
    )
    assert [own["recall"] for own in tuples] == pytest.approx(n @ (recall / of_pattern), abs=1e-5)
