"""Snowball's passes on a graph that is small enough to work out by hand."""

from math import log2

import pytest

from prdual.model.relations import RankOptions, Relation
from prdual.ranking.registry import method_named
from prdual.ranking.snowball import settings

TUPLES = {
    "paris france": (1, [{"a": 1.0}]),
    "rome italy": (1, [{"a": 1.0, "b": 0.6}]),
    "paris texas": (0, [{"b": 1.0}]),
    "oslo norway": (0, [{"a": 0.9}, {"a": 0.8, "b": 1.0}]),
    "oslo sweden": (0, [{"c": 1.0}]),
    "lima peru": (0, [{"b": 0.5}]),
}
CREATE = """
FOREACH (key IN ['a', 'b', 'c'] |
  CREATE (:PrdualPattern {graph: 'g', key: key, kind: 'extraction', belief: 0, beyond: 0}))
WITH 1 AS one UNWIND $tuples AS item
CREATE (t:PrdualTuple {graph: 'g', key: item.key, x_key: split(item.key, ' ')[0], belief: item.belief})
FOREACH (stated IN item.statements | CREATE (t)-[edge:STATED_IN]->(:PrdualSentence) SET edge = stated)
WITH t MATCH (p:PrdualPattern) WHERE EXISTS { (t)-[stated:STATED_IN]->() WHERE p.key IN stated.patterns }
CREATE (t)-[:IN_CONTEXT]->(:PrdualContext)-[:OF_PATTERN]->(p)
"""


@pytest.fixture
def rank(database, cypher):
    def stored(matches):
        return {"patterns": list(matches)} | {f"match_{n}": match for n, match in enumerate(matches.values())}

    tuples = [{"key": key, "belief": b, "statements": list(map(stored, s))} for key, (b, s) in TUPLES.items()]
    cypher(CREATE, tuples=tuples)

    def run(rounds):
        relation = Relation("r", ("x", "y"), options=RankOptions(leak=0, rounds=rounds))
        method_named("snowball").rank(
            lambda name, **rest: database.write_in_parts(f"rank/{name}", graph="g", **rest), relation, {}
        )
        return {row["key"]: row["s"] for row in cypher("MATCH (n {graph: 'g'}) RETURN n.key AS key, n.next_score AS s")}

    return run


def test_one_round_follows_the_formulas(rank):
    a = 2 / (2 + settings.UNKNOWN) * log2(3)
    b = settings.BEST / (1 + settings.NEGATIVE + 2 * settings.UNKNOWN) / a
    scores = rank(1)
    assert [scores[key] for key in "abc"] == pytest.approx([settings.BEST, b, 0])
    assert scores["oslo norway"] == pytest.approx(1 - (1 - 0.9 * settings.BEST) * (1 - 0.8 * settings.BEST))
    assert scores["lima peru"] == pytest.approx(0.5 * b)


def test_a_promoted_tuple_vouches_for_its_patterns(rank, monkeypatch):
    monkeypatch.setattr(settings, "PROMOTION", 0.9)
    assert rank(2)["lima peru"] > rank(1)["lima peru"]


def test_a_banned_pattern_counts_for_nothing(rank, cypher):
    cypher("MATCH (p:PrdualPattern {key: 'b'}) SET p.belief = -1")
    assert rank(1)["lima peru"] == 0
