"""What users need of the default method, end to end."""

import csv
import random
from pathlib import Path

import pytest

from prdual import Document
from prdual.candidates import plan
from prdual.errors import InputError
from prdual.learning import searching, thinning
from tests.atlas import LARGE, NEIGHBOURS, OTHERS, SEEDS, SLOTS, TEXTS, documents, pairs

EXAMPLES = Path(__file__).parents[2] / "examples"


def gold(name):
    with (EXAMPLES / f"{name}-gold.csv").open(encoding="utf-8") as file:
        return {tuple(row) for row in list(csv.reader(file))[1:]}


def extracted(workspace, name):
    return {(fact.x, fact.y) for fact in workspace.facts(name) if fact.origin == "extracted"}


def test_the_example_finds_its_facts_and_avoids_its_traps(workspace):
    workspace.ingest([EXAMPLES / "capitals"])
    ranking = workspace.learn("capitals", EXAMPLES / "capitals.csv")
    found, true = extracted(workspace, "capitals"), gold("capitals")
    assert len(found & true) >= 17
    assert len(found - true) <= 2
    assert found.isdisjoint({("Australia", "Sydney"), ("Japan", "Kyoto"), ("Brazil", "Rio de Janeiro")})
    assert (ranking.figures["seeds"], ranking.figures["recovered"]) == (10, 10)
    assert "capital" in workspace.patterns("capitals", search=True, limit=3)[0].name

    wrong = [*(judgment[:2] for judgment in csv.reader((EXAMPLES / "capitals.csv").open())), ("Spain", "Barcelona")]
    ranking = workspace.learn("wrong", wrong[1:], slots=SLOTS)
    assert [notice for notice in ranking.notices if notice.startswith("The seed")] == [
        'The seed "Spain", "Barcelona" is not stated like the others. Check that it is right.'
    ]
    assert len(extracted(workspace, "wrong") & true) >= 15


def test_german(workspace):
    workspace.ingest([EXAMPLES / "hauptstaedte"])
    workspace.learn("hauptstaedte", EXAMPLES / "hauptstaedte.csv", model="de_core_news_sm")
    found, true = extracted(workspace, "hauptstaedte"), gold("hauptstaedte")
    assert len(found & true) >= 6
    assert len(found - true) <= 3


def test_direction_denials_and_spellings_of_seeds(workspace):
    workspace.ingest(documents(*TEXTS, "Quito is the capital of Ecuador. Ecuador is not the capital of Quito."))
    ranking = workspace.learn("capital", [("FRANCE", "paris"), ("colombia", "bogota"), *SEEDS[1:]], slots=SLOTS)
    found = set(pairs(workspace.facts("capital")))
    assert ranking.figures["seeds"] == 6
    assert found == {*SEEDS, *OTHERS, ("Ecuador", "Quito")}
    assert ("Australia", "Sydney") not in pairs(workspace.facts("capital", all=True))


def test_a_symmetric_fact_is_listed_once_and_a_list_gives_each_item(workspace):
    workspace.ingest(
        documents(*TEXTS, "Sweden shares a border with Norway.", "Laos shares a border with China and Burma.")
    )
    workspace.learn("border", NEIGHBOURS[:3], symmetric=True)
    found = [frozenset(pair) for pair in pairs(workspace.facts("border"))]
    assert len(found) == len(set(found))
    assert set(found) == set(map(frozenset, [*NEIGHBOURS, ("Laos", "China"), ("Laos", "Burma")]))


def test_a_hint_needs_no_seeds(workspace):
    workspace.ingest(documents(*TEXTS))
    workspace.learn("port", hints=["#city is a large port in #country"])
    assert set(pairs(workspace.facts("port"))) == {(city, country) for country, city in LARGE}


def test_a_hint_that_matches_nothing_yet_applies_to_new_documents(workspace):
    workspace.ingest(documents(*TEXTS))
    workspace.learn("capital", SEEDS, slots=SLOTS, hints=["#country is ruled from #capital"])
    [ranking] = workspace.ingest([Document("Chile is ruled from Santiago.", id="new")]).rankings
    assert ranking.new == (("Chile", "Santiago"),)


def test_terms_merge_their_aliases(workspace):
    workspace.ingest(documents(*TEXTS, "Peking is the capital of China.", "We flew to Beijing, the capital of China."))
    workspace.learn("capital", SEEDS, slots=SLOTS, terms={"capital": [["Beijing", "Peking"]]})
    [fact] = [fact for fact in workspace.facts("capital") if fact.x == "China"]
    assert (fact.y, fact.y_aliases, fact.support) == ("Beijing", ("Peking",), 2)


@pytest.mark.parametrize(
    ("wording", "values", "typed"),
    [
        ("{} was founded in {}.", ["1901", "1923", "1987", "2004", "1855"], str),
        ("{} opened on {}.", ["3 May 1901", "7 June 1923", "1 March 1987", "9 July 2004", "2 April 1855"], None),
        ("{} employs {} people.", ["12,000", "340", "5,600", "78", "91,500"], lambda text: text.replace(",", "")),
        ("{} holds the licence {} today.", ["AB-123", "XK-9", "QT-4410", "ZZ-70", "MN-3"], str.lower),
    ],
)
def test_the_kind_of_a_slot_is_inferred(workspace, wording, values, typed):
    firms = ["Siemens", "Toyota", "Nokia", "Unilever", "Boeing"]
    workspace.ingest(documents(*map(wording.format, firms, values), *TEXTS[:4]))
    spelled = map(typed, values[:3]) if typed else ["1901-05-03", "June 7, 1923", "1.3.1987"]
    workspace.learn("value", list(zip(firms, spelled, strict=False)))
    assert set(pairs(workspace.facts("value", all=True))[: len(firms)]) == set(zip(firms, values, strict=True))


def test_seeds_that_match_nothing_name_near_spellings(workspace):
    workspace.ingest(documents(*TEXTS))
    with pytest.raises(InputError, match=r'(?s)state none of the seeds.*"Otawa" is in no document.*"Ottawa"'):
        workspace.learn("capital", [("Canada", "Otawa"), ("Peru", "Tokyo")])


@pytest.mark.parametrize("others", [0, 600], ids=["everywhere", "few among what the search finds"])
def test_reading_goes_on_while_facts_keep_coming(workspace, monkeypatch, others):
    monkeypatch.setattr(plan, "SMALL_CORPUS", 100)
    for name, value in {"ROUND": 0, "LEAST_ROUND": 50, "LEAST_READ": 0, "RANDOM_SAMPLE": 50}.items():
        monkeypatch.setattr(searching, name, value)
    firms = [
        f"{a}{b}{c} Corp" for a in "BDKLMRSTV" for b in "aeiou" for c in ("nex", "lix", "tron", "dyne", "vex", "mart")
    ]
    founded = [(firm, str(1800 + at % 200)) for at, firm in enumerate(firms)]
    lines = [f"{firm} was founded in {year}." for firm, year in founded]
    lines += [f"Another corp was founded in {1400 + at}." for at in range(others)]
    lines += [f"Day {day} brought rain." for day in range(3_000, 3_000 + 5 * others)]
    workspace.ingest(documents(*lines, *(f"{firm} lost money in 2015." for firm in firms)))
    workspace.learn("founded", founded[::27])
    found = set(pairs(workspace.facts("founded")))
    assert found <= set(founded) <= set(pairs(workspace.facts("founded", all=True)))
    assert len(found) >= 0.97 * len(founded)


def test_search_patterns_find_the_facts_without_reading_everything(workspace, monkeypatch):
    monkeypatch.setattr(plan, "SMALL_CORPUS", 100)
    monkeypatch.setattr(searching, "LEAST_ROUND", 20)
    monkeypatch.setattr(searching, "LEAST_READ", 0)
    monkeypatch.setattr(searching, "RANDOM_SAMPLE", 30)
    rng = random.Random(0)
    people, deeds = ["Anna", "Omar", "Lucy", "Ravi", "Peter"], ["met", "thanked", "phoned", "painted", "followed"]
    filler = [f"{rng.choice(people)} {rng.choice(deeds)} {rng.choice(people)} on day {day}." for day in range(1500)]
    workspace.ingest(documents(*TEXTS, *filler))
    workspace.learn("capital", SEEDS, slots=SLOTS)
    [row] = workspace.query("MATCH (g:PrdualGraph) RETURN g.read AS read")
    assert row["read"] < 300
    assert set(pairs(workspace.facts("capital"))) == {*SEEDS, *OTHERS}
    [ranking] = workspace.ingest([Document("Hanoi is the capital of Vietnam.", id="new")]).rankings
    assert ranking.new == (("Vietnam", "Hanoi"),)


def test_a_long_reading_drops_weak_candidates_and_keeps_the_facts(workspace, monkeypatch):
    rng = random.Random(0)
    people = [f"{given} {family}" for given in ("Anna", "Omar", "Lucy", "Peter") for family in ("Hill", "Ray", "Stone")]
    filler = [f"{rng.choice(people)} phoned Tom Ab{'el' * (day % 9)}{'on' * (day // 9)}." for day in range(90)]
    workspace.ingest(documents(*TEXTS, *filler))
    workspace.learn("whole", SEEDS, slots=SLOTS)
    monkeypatch.setattr(searching, "PORTION", 20)
    monkeypatch.setattr("prdual.candidates.pairs.PORTION", 20)
    monkeypatch.setattr(searching, "RANDOM_SAMPLE", 0)
    monkeypatch.setattr(thinning, "KEPT_ROWS", 10)
    workspace.learn("thinned", SEEDS, slots=SLOTS)
    assert set(pairs(workspace.facts("thinned"))) == {*SEEDS, *OTHERS}
    assert len(workspace.facts("thinned", all=True)) < len(workspace.facts("whole", all=True))


def test_the_order_of_the_columns_changes_no_score_where_one_holds_values(workspace):
    firms = ["Siemens", "Toyota", "Nokia", "Unilever", "Boeing", "Sony"]
    founded = list(zip(firms, ["1847", "1937", "1865", "1937", "1916", "1916"], strict=True))
    lines = [f"{firm} was founded in {year} and had grown by 1990." for firm, year in founded]
    workspace.ingest(documents(*lines))
    workspace.learn("forwards", founded[:3], slots=("firm", "year"))
    workspace.learn("backwards", [pair[::-1] for pair in founded[:3]], slots=("year", "firm"))
    forwards = {(fact.x, fact.y): fact.score for fact in workspace.facts("forwards", all=True)}
    backwards = {(fact.y, fact.x): fact.score for fact in workspace.facts("backwards", all=True)}
    assert backwards == pytest.approx(forwards, abs=1e-3)
    assert set(list(forwards)[: len(founded)]) == set(founded)


def test_one_seed_in_one_sentence_is_learned_and_said_to_be_too_little(workspace, tmp_path):
    workspace.ingest(documents("Acme was founded in 1901."))
    ranking = workspace.learn("founded", [("Acme", "1901")])
    assert ranking.facts == 1 and "no telling" in ranking.notices[-1]
    assert workspace.explain("founded", "Acme", "1901").score == 1
    new = Document("Nokia was founded in 1865.", "new")
    workspace.export("founded", tmp_path / "founded.json")
    assert pairs(workspace.apply(tmp_path / "founded.json", new, all=True)) == [("Nokia", "1865")]
    workspace.ingest(new)
    assert ("Nokia", "1865") in pairs(workspace.facts("founded", all=True))


def test_a_slot_may_hold_adjectives(workspace):
    people = ["Ann Lee", "Bob Stone", "Tom Hill", "Lucy Ray", "Omar Khan", "Peter Moss"]
    faiths = list(zip(people, ["Catholic", "Muslim", "Buddhist", "Catholic", "Protestant", "Hindu"], strict=True))
    workspace.ingest(documents(*(f"{person} was raised as a {faith} by an aunt." for person, faith in faiths), *TEXTS))
    workspace.learn("faith", faiths[:3])
    assert set(pairs(workspace.facts("faith"))) == set(faiths)
