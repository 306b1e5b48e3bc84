"""The default method through kills and changes of the documents."""

import pytest

from prdual import Document
from tests.atlas import OTHERS, SEEDS, SLOTS, TEXTS, documents, pairs
from tests.kills import census, killed_at

ADDED = [
    Document("Oslo is the capital of Norway. Bergen is a large port in Norway.", "norway"),
    Document("We flew to Nairobi, the capital of Kenya, in the autumn.", "kenya"),
]


def start(workspace):
    workspace.ingest(documents(*TEXTS))
    workspace.learn("capital", SEEDS, slots=SLOTS)


@pytest.fixture
def learned(workspace):
    start(workspace)
    return workspace


def shown(workspace):
    return list(workspace.facts("capital", all=True)), list(workspace.patterns("capital", all=True))


def test_a_killed_learn_leaves_a_whole_ranking(learned, cypher):
    before, listed = census(cypher), shown(learned)
    for fatal in ("create_contexts", "put_in_force", "delete_entities"):
        with killed_at(fatal):
            learned.learn("capital")
        assert shown(learned) == listed
    learned.learn("capital")
    assert (census(cypher), shown(learned)) == (before, listed)


def test_a_killed_update_leaves_the_last_ranking_and_then_ends_like_a_whole_one(learned, cypher):
    before = shown(learned)
    for fatal in ("merge_statements", "bin_patterns", "put_in_force"):
        with killed_at(fatal):
            learned.ingest(ADDED)
        assert shown(learned) == before
    learned.ingest(ADDED)
    finished = census(cypher), shown(learned)
    assert learned.status(check=True).problems == ()

    cypher("MATCH (n) DETACH DELETE n")
    learned.disconnect()
    start(learned)
    (ranking,) = learned.ingest(ADDED).rankings
    assert (ranking.new, ranking.gone) == ((("Norway", "Oslo"),), ())
    assert (census(cypher), shown(learned)) == finished


def test_updates_give_the_facts_of_a_fresh_learn(learned):
    learned.ingest([Document("It rained.", "nothing"), Document("Ann Lee met Tom Reed.", "others")])
    learned.ingest(ADDED)
    madrid = f"d{TEXTS.index('Madrid is the capital of Spain.')}"
    (ranking,) = learned.ingest(Document("Hanoi is the capital of Vietnam.", madrid)).rankings
    assert (ranking.new, ranking.gone) == ((("Vietnam", "Hanoi"),), (("Spain", "Madrid"),))
    updated = {(fact.x, fact.y): fact.support for fact in learned.facts("capital")}
    assert set(updated) == {*SEEDS, *OTHERS[:3], ("Norway", "Oslo"), ("Vietnam", "Hanoi")}
    learned.learn("capital")
    assert {(fact.x, fact.y): fact.support for fact in learned.facts("capital")} == updated


def test_options_and_pattern_verdicts_change_the_ranking_and_can_be_taken_back(learned):
    def scores():
        return {(fact.x, fact.y): fact.score for fact in learned.facts("capital", all=True)}

    first, seen = scores(), []
    for options in ({"leak": 0}, {"leak": 1e6}, {"rounds": 4}):
        learned.rank("capital", defaults=True, **options)
        assert scores() not in [first, *seen] and all(0 <= score <= 1 for score in scores().values())
        seen.append(scores())
    learned.rank("capital", defaults=True)
    assert scores() == first

    port, capital = "#capital is large port in #country", "#capital is capital of #country"
    learned.judge("capital", patterns={port: True})
    assert ("Turkey", "Istanbul") in pairs(learned.facts("capital"))
    learned.judge("capital", patterns={port: None, capital: False})
    assert scores()["Kenya", "Nairobi"] < first["Kenya", "Nairobi"]
    learned.judge("capital", patterns={capital: None})
    assert scores() == first
