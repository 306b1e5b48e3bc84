import random
import threading
from dataclasses import replace

import pytest

from prdual.errors import InputError, PrdualError, UsageError
from prdual.model.documents import Document
from prdual.store import graphs, results
from prdual.store.editions import new_edition
from tests import toy
from tests.kills import OURS, census, killed_at
from tests.toy import FACTS, SEEDS, documents, pairs

learned, space = toy.learned, toy.space

ACCEPTED = [*SEEDS, ("Lima", "Peru"), ("Ottawa", "Canada")]


def test_learn_publishes_the_documented_graph(space, cypher):
    space.ingest(documents("Lima is the capital of Peru.\nLima is the capital of Peru.\nLima governs Peru."))
    ranking = space.learn("capital", SEEDS, slots=("city", "country"))
    assert (ranking.facts, ranking.tuples, ranking.cut, list(ranking.new)) == (4, 6, 0.3, ACCEPTED)
    assert ranking.notices == ("A toy ranked this.",)
    rows = cypher("""
        MATCH (x:Entity {name: 'Lima'})<-[:SUBJECT]-(t:Tuple)-[:OBJECT]->(:Entity {name: 'Peru'}),
              (t)-[:OF_RELATION]->(r:Relation {name: 'capital'}),
              (t)-[:IN_CONTEXT]->(c:Context)-[:OF_PATTERN]->(p:Pattern {name: '#city … of #country'}),
              (p)-[:OF_RELATION]->(r)
        RETURN t.score AS score, t.accepted AS accepted, t.origin AS origin, t.support AS support, c.count AS count""")
    assert rows == [{"score": 0.5, "accepted": True, "origin": "extracted", "support": 2, "count": 3}]
    assert not cypher("MATCH (p:PrdualPattern {key: 'unused'}) RETURN p")


def test_facts_show_their_best_evidence(space):
    text = "Filler.\nOslo lies in Norway.\nOslo is the capital of Norway."
    space.ingest([Document(text, "d", "Oslo", "http://example.org/d", {"year": 1}, pages=(0, 20))])
    space.learn("capital", SEEDS, slots=("city", "country"))
    (fact,) = [fact for fact in space.facts("capital") if fact.x == "Oslo"]
    best, other = fact.evidence
    assert (fact.pattern, fact.sentence) == ("#city is the capital of #country", "Oslo is the capital of Norway.")
    assert (text[slice(*best.x)], text[slice(*best.y)], best.page, other.page) == ("Oslo", "Norway", 2, 1)
    assert (best.document, best.title, best.metadata, fact.support) == ("d", "Oslo", {"year": 1}, 2)
    assert pairs(space.facts("capital", limit=3)) == ACCEPTED[:3]
    assert [fact.accepted for fact in space.facts("capital", all=True)] == [True] * 5 + [False] * 2
    pattern = space.patterns("capital", limit=1)[0]
    assert (pattern.precision, pattern.support, pattern.f) == (0.4, 5, pytest.approx(4 / 9))
    assert pattern.example == FACTS[0]


def test_patterns_with_the_same_tuples_are_listed_once_unless_judged(learned, monkeypatch):
    def listed(**options):
        return [pattern.name for pattern in learned.patterns("capital", **options) if " near " in pattern.name]

    learned.ingest([Document(f"Bonn {verb} near Cologne.", verb) for verb in ("lies", "sits", "stands")])
    learned.learn("capital")
    variants = listed(all=True)
    assert len(variants) == 4 and listed() == variants[:1]
    folded = learned.patterns("capital")
    monkeypatch.setattr(results, "FOLD_WINDOW", 1)
    for limit in range(len(folded) + 2):
        assert learned.patterns("capital", limit=limit) == folded[:limit]
    learned.judge("capital", patterns={variants[2]: False})
    assert set(listed()) == {variants[0], variants[2]}


def test_a_failed_learn_changes_nothing(learned, cypher):
    before, relation = census(cypher), learned.relation("capital")
    for name in ("capital", "other"):
        with pytest.raises(InputError):
            learned.learn(name, [("No", "Where")], symmetric=True)
    assert (census(cypher), learned.relation("capital")) == (before, relation)
    with pytest.raises(PrdualError, match='Did you mean "capital"'):
        learned.facts("capitol")
    with pytest.raises(UsageError, match="--seeds"):
        learned.learn("other")


def test_settings_persist_and_new_seeds_keep_the_verdicts(learned):
    learned.judge("capital", [("Toronto", "Canada", False)], learn=False)
    learned.learn("capital", exhaustive=True, budget=50, hints=["#city rules #country"], terms={"City": [["A", "B"]]})
    learned.learn("capital", [("Peru", "Lima")], slots=("country", "city"))
    relation = learned.relation("capital")
    assert (relation.exhaustive, relation.budget, relation.hints) == (True, 50, ("#city rules #country",))
    assert [(term.slot, term.name, term.aliases) for term in relation.terms] == [(0, "A", ("B",))]
    assert list(learned.judgments("capital").rows()) == [
        ("Lima", "Peru", "yes", "seed"),
        ("Toronto", "Canada", "no", "judged"),
    ]


def test_seeds_match_through_spelling_order_and_aliases(space):
    long = "L" * 1000
    space.ingest(documents("Beijing is the capital of China.", f"{long} {'very ' * 100}rules Mu."))
    space.learn("near", [("FRANCE", "páris"), ("Peking", "China"), (long, "Mu")], symmetric=True)
    seeds = {frozenset((fact.x, fact.y)) for fact in space.facts("near") if fact.origin == "seed"}
    assert seeds == {frozenset(pair) for pair in [("Paris", "France"), ("Beijing", "China"), (long, "Mu")]}


@pytest.mark.parametrize(
    ("first", "slots", "seeds"), [("Lima,Peru", ("x", "y"), 3), ("Town,Realm", ("Town", "Realm"), 2)]
)
def test_the_corpus_settles_a_doubtful_first_row(space, tmp_path, first, slots, seeds):
    (tmp_path / "seeds.csv").write_text(f"{first}\nParis,France\nRome,Italy\n")
    space.learn("capital", tmp_path / "seeds.csv")
    relation = space.relation("capital")
    assert (relation.slots, len(relation.judgments)) == (slots, seeds)


def test_going_back_to_a_method_gives_its_ranking(learned, cypher):
    learned.rank("capital", leak=1, cut=0.4)
    first = learned.facts("capital", all=True)
    assert (first.cut, first[2].score, first[2].accepted) == (0.4, 0.4, True)
    with pytest.raises(PrdualError, match="learn capital --method half"):
        learned.rank("capital", method="half")
    assert learned.learn("capital", method="half").gone == tuple(ACCEPTED[2:])
    assert cypher("MATCH (t:PrdualTuple) RETURN count(t) AS all, sum(toInteger(t:Tuple)) AS public") == [
        {"all": 12, "public": 6}
    ]
    learned.rank("capital", method="dual-plus")
    assert learned.facts("capital", all=True) == first
    assert learned.rank("capital", defaults=True).cut == 0.3
    learned.ingest(documents("Oslo is the capital of Norway."))
    assert learned.rank("capital", method="half").tuples == 7


def test_scoring_with_seeds_held_out_disturbs_nothing(learned, cypher):
    before, facts, relation = census(cypher), learned.facts("capital", all=True), learned.relation("capital")
    with learned.writing():
        learner = learned._learner()
        for graph in (graphs.load_graphs(learned.database, "capital")["dual-plus"], learner.build(relation)):
            learner.score(replace(relation, judgments=relation.judgments[:1]), graph)
            assert {item.score for item in graphs.next_scores(learned.database, graph)} == {0.25, 0}
        graphs.sweep(learned.database)
    assert (census(cypher), learned.facts("capital", all=True)) == (before, facts)


def test_ingest_and_remove_say_what_is_new_and_gone(learned, cypher):
    (ranking,) = learned.ingest([Document("Cusco is the capital of Peru.", id=documents(FACTS[3])[0].id)]).rankings
    assert (ranking.new, ranking.gone) == ((("Cusco", "Peru"),), (("Lima", "Peru"),))
    assert not cypher("MATCH (e:Entity {name: 'Lima'}) RETURN e")
    learned.remove([document.id for document in documents(*FACTS[4:])])
    assert [pattern.name for pattern in learned.patterns("capital", all=True) if " in " in pattern.name] == []


def test_updates_equal_a_fresh_learn(learned, cypher):
    chance = random.Random(1)
    for _ in range(4):
        cities = chance.choices(["Lima", "Oslo", "Bern"], k=3)
        text = "\n".join(f"{city} {chance.choice(['is the capital of', 'lies in'])} Peru." for city in cities)
        learned.ingest([Document(text, id=chance.choice("ab"))])
    learned.ingest([Document("Lima lies in Peru.", id="c")])
    learned.remove("c")
    updated = census(cypher), learned.facts("capital", all=True), learned.patterns("capital", all=True)
    learned.learn("capital")
    assert (census(cypher), learned.facts("capital", all=True), learned.patterns("capital", all=True)) == updated


@pytest.mark.parametrize("fatal", ["create_contexts", "put_in_force", "delete_entities"])
def test_a_killed_learn_leaves_a_whole_ranking(learned, cypher, fatal):
    before, facts = census(cypher), learned.facts("capital", all=True)
    with killed_at(fatal):
        learned.learn("capital")
    assert learned.facts("capital", all=True) == facts
    learned.learn("capital")
    assert census(cypher) == before


@pytest.mark.parametrize("fatal", ["merge_statements", "bin_patterns", "put_in_force"])
def test_a_killed_update_leaves_the_last_ranking(learned, cypher, fatal):
    before = learned.facts("capital", all=True)
    change = [Document("Cusco is the capital of Peru.\nRome lies in Italy.", id=documents(FACTS[3])[0].id)]
    with killed_at(fatal):
        learned.ingest(change)
    assert learned.facts("capital", all=True) == before
    learned.ingest(change)
    finished = census(cypher), learned.facts("capital", all=True)
    learned.learn("capital")
    assert (census(cypher), learned.facts("capital", all=True)) == finished


def test_a_reader_who_is_overtaken_starts_again(learned, monkeypatch):
    real, overtakes = results.with_evidence, [lambda: learned.learn("capital", [("Lyon", "France")])]

    def overtaken(*arguments):
        while overtakes:
            overtakes.pop()()
        return real(*arguments)

    monkeypatch.setattr(results, "with_evidence", overtaken)
    assert [(fact.x, fact.support) for fact in learned.facts("capital")] == [("Lyon", 1), ("Toronto", 1)]


def test_a_reader_waits_for_a_publisher_at_work(learned):
    seen = []
    reader = threading.Thread(target=lambda: seen.extend(learned.facts("capital")))

    def withdraw(transaction):
        reader.start()
        reader.join(0.3)
        assert reader.is_alive()
        transaction.run("learn/withdraw", name="capital", graph="")

    new_edition(learned.database, "capital", withdraw)
    reader.join()
    assert seen == []


def test_publish_replaces_its_edges_and_forget_takes_only_its_own(learned, cypher):
    learned.learn("in `x`", [("Lyon", "France")])
    assert (learned.publish("capital"), learned.publish("in `x`")) == (("CAPITAL", 4), ("IN_X", 2))
    learned.rank("capital", cut=0.9)
    edges = cypher("MATCH (x:Entity)-[e:CAPITAL]->(y:Entity) RETURN x.name AS x, y.name AS y, e.score AS s ORDER BY x")
    assert [tuple(edge.values()) for edge in edges] == [(*pair, 1) for pair in SEEDS]
    cypher("MATCH (e:Entity {name: 'Lima'}) CREATE (:Tuple {name: 'mine'})-[:LIKES]->(e)")
    learned.forget("capital")
    assert not cypher("MATCH ()-[e:CAPITAL]->() RETURN e") and len(learned.facts("in `x`")) == 2
    learned.forget("in `x`")
    assert cypher(f"MATCH (n) WHERE {OURS} OR n:Tuple RETURN n.name AS n ORDER BY n") == [
        {"n": "Lima"},
        {"n": "mine"},
    ]
