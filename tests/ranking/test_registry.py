"""Every method from text to facts, and the paper's two examples."""

import pytest

from prdual import Document
from prdual.ranking.registry import METHODS

SLOTS = ("city", "country")
SEEDS = [("Paris", "France"), ("Madrid", "Spain"), ("Rome", "Italy")]
CAPITALS = [*SEEDS, ("Berlin", "Germany"), ("Lima", "Peru"), ("Oslo", "Norway"), ("Cairo", "Egypt")]
TRIPS = [("London", "Japan"), ("Chicago", "Brazil"), ("Munich", "India")]
FACTS = [f"{x} is the capital of {y}." for x, y in CAPITALS] + [f"Planes fly from {x} to {y}." for x, y in TRIPS]
PAPER = [method for method in METHODS if method != "dual-plus"]


def ingest(workspace, sentences):
    workspace.ingest([Document(text, id=text) for text in sentences])


def scores(workspace):
    return {(fact.x, fact.y): fact.score for fact in workspace.facts("capital", all=True)}


@pytest.mark.parametrize("method", PAPER)
def test_a_method_learns_ranks_and_follows_the_documents(workspace, method):
    ingest(workspace, FACTS)
    assert workspace.learn("capital", SEEDS, slots=SLOTS, method=method).method == method
    learned = scores(workspace)
    assert {(fact.x, fact.y) for fact in workspace.facts("capital")} == set(CAPITALS)
    assert all(0 <= score <= 1 for score in learned.values())

    workspace.rank("capital", leak=5, rounds=1)
    workspace.rank("capital", defaults=True)
    assert scores(workspace) == learned

    ingest(workspace, ["It rained."])
    ingest(workspace, ["Nairobi is the capital of Kenya.", "Planes fly from Boston to Chile."])
    accepted = {(fact.x, fact.y) for fact in workspace.facts("capital")}
    assert ("Nairobi", "Kenya") in accepted and ("Boston", "Chile") not in accepted
    assert not workspace.status(check=True).problems

    workspace.remove(FACTS[:3])
    assert not set(SEEDS) & set(scores(workspace))


@pytest.mark.parametrize("method", ["dual-sch", "qxtract-snowball"])
def test_queries_find_the_facts_within_a_budget(workspace, method):
    ingest(workspace, FACTS + [f"The report {number} was late." for number in range(200)])
    workspace.learn("capital", SEEDS, slots=SLOTS, method=method, budget=30)
    best = workspace.patterns("capital", search=True)[0]
    assert best.name[0] == best.name[-1] == '"' and best.precision > 0 and best.recall > 0 and best.support >= 7
    assert set(CAPITALS) <= set(scores(workspace))
    assert workspace.evaluate("capital", CAPITALS)[0].read <= 30


def test_going_back_to_a_method_gives_its_ranking(workspace):
    ingest(workspace, FACTS)
    workspace.learn("capital", SEEDS, slots=SLOTS, method="dual-ext")
    first = scores(workspace)
    workspace.learn("capital", method="snowball")
    assert scores(workspace) != first
    workspace.rank("capital", method="dual-ext")
    assert scores(workspace) == first


@pytest.mark.parametrize("method", ["dual-ext", "snowball"])
def test_a_hint_stands_in_for_seeds(workspace, method):
    ingest(workspace, FACTS)
    workspace.learn("capital", slots=SLOTS, hints=["#city is the capital of #country"], method=method)
    assert {(fact.x, fact.y) for fact in workspace.facts("capital")} == set(CAPITALS)


@pytest.mark.parametrize("method", ["dual-plus", "dual-ext"])
def test_beijing_has_two_contexts_with_their_counts(workspace, cypher, method):
    ancient = [f"Beijing is an ancient city in China, {end}." for end in ("we hear", "they say", "I read", "you know")]
    big = [f"They {verb} Beijing, a big city in China." for verb in ("love", "left", "saw", "visited", "toured")]
    ingest(workspace, ancient + big)
    workspace.learn("capital", [("Beijing", "China")], slots=SLOTS, method=method)
    rows = cypher(
        "MATCH (:Tuple {x: 'Beijing'})-[:IN_CONTEXT]->(c)-[:OF_PATTERN]->(p) RETURN p.name AS p, c.count AS n"
    )
    counts = {row["p"]: row["n"] for row in rows}
    assert counts["#city is ancient city in #country"] == 4
    assert counts["#city , big city in #country"] == 5


@pytest.mark.parametrize("method", ["dual-plus", "dual-ext"])
def test_ottawa_ranks_above_toronto_through_a_gap(workspace, method):
    sentences = [
        "Paris is the capital city of France.",
        "Paris is the largest city of France.",
        "Ottawa is the national capital city of Canada.",
        "Toronto is the largest city of Canada.",
        "Madrid is the capital city of Spain.",
    ]
    ingest(workspace, sentences)
    workspace.learn("capital", SEEDS[:2], slots=SLOTS, method=method)
    facts = {fact.x: fact for fact in workspace.facts("capital", all=True)}
    assert facts["Ottawa"].score > facts["Toronto"].score
    assert "#city is … capital city of #country" in facts["Ottawa"].evidence[0].patterns
