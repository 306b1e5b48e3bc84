import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.cli import run
from prdual.errors import InputError
from prdual.model.relations import Correction, Relation, Term
from prdual.nlp.folding import name_key
from prdual.store.corrections import Merges, for_reading
from tests import toy
from tests.toy import documents, pairs

learned, space = toy.learned, toy.space

pytestmark = pytest.mark.usefixtures("cli_env")


def rows(workspace, **options):
    return {fact.cells: fact for fact in workspace.facts("capital", **options)}


def test_a_corrected_cell_shows_at_once_outlives_learning_and_is_undone(learned, cypher):
    learned.ingest(documents("Bern is the capital of Swiss."))
    before = learned.facts("capital", all=True)
    learned.correct("capital", ("bern", "Swiss"), ("Bern", "Switzerland"), learn=False)
    for _ in range(2):
        fact = rows(learned)["Bern", "Switzerland"]
        assert (fact.score, fact.origin, fact.sentence) == (1, "judged", "Bern is the capital of Swiss.")
        assert ("Bern", "Swiss") not in rows(learned, all=True) and "Bern" not in dict(pairs(learned.review("capital")))
        assert pairs(learned.facts("capital", limit=1)) == [("Bern", "Switzerland")]
        learned.learn("capital")
    told = {judgment.cells: judgment.verdict for judgment in learned.relation("capital").judgments}
    assert (told["bern", "Swiss"], told["Bern", "Switzerland"]) == (False, True)
    assert learned.publish("capital")[1] == len(learned.facts("capital"))
    learned.rank("capital")
    assert cypher("MATCH ({name: 'Bern'})-[:CAPITAL]->(y:Entity) RETURN y.name AS y") == [{"y": "Switzerland"}]
    learned.judge("capital", clear=[("Bern", "Switzerland")])
    assert learned.facts("capital", all=True) == before
    assert not cypher("MATCH (e:Entity {name: 'Switzerland'}) RETURN e")


def test_a_swap_moves_the_offsets_and_swapping_back_leaves_nothing(learned):
    learned.ingest(documents("Chile is the capital of Santiago."))
    assert run(["judge", "capital", "--swap", "Chile", "Santiago", "--no-learn"]) == 0
    (evidence,) = rows(learned)["Santiago", "Chile"].evidence
    assert (evidence.written(0), evidence.written(1)) == ("Santiago", "Chile")
    learned.swap("capital", ("Santiago", "Chile"), learn=False)
    assert not learned.judgments("capital").corrections


def test_a_merge_unites_rows_and_a_no_for_the_old_name_does_not_fell_the_fact(learned):
    learned.ingest(documents("Roma is the capital of Italy.", "Roma lies in Lazio."))
    learned.judge("capital", [("Roma", "Italy", False)])
    assert run(["judge", "capital", "--merge", "Roma", "Rome"]) == 0
    found = rows(learned, all=True)
    rome = found["Rome", "Italy"]
    assert (rome.accepted, rome.support, rome.x_aliases) == (True, 2, ("Roma",))
    assert ("Rome", "Lazio") in found and "Roma" not in dict(found.keys())
    assert for_reading(learned.relation("capital")).terms == (Term(0, "Rome", ("Roma",)),)
    assert run(["judge", "capital", "--clear", "Rome", "Roma"]) == 0
    assert not rows(learned, all=True)["Roma", "Italy"].accepted


def test_a_split_gives_a_spelling_its_own_row_and_verdict(learned):
    learned.ingest(documents("Peking is the capital of China.", "Beijing is the capital of China."))
    learned.split("capital", "Beijing", "Peking")
    learned.judge("capital", [("Peking", "China", False)], learn=False)
    learned.learn("capital")
    found = rows(learned, all=True)
    beijing, peking = found["Beijing", "China"], found["Peking", "China"]
    assert (beijing.accepted, beijing.support, beijing.x_aliases) == (True, 1, ())
    assert (peking.accepted, peking.sentence) == (False, "Peking is the capital of China.")


def test_a_sheet_takes_corrections_and_the_listing_gives_them_back(learned, tmp_path):
    sheet, saved = tmp_path / "questions.csv", tmp_path / "saved.xlsx"
    assert run(["review", "capital", "--ask", "4", "--out", str(sheet)]) == 0
    asked = {row["city"]: row for row in csv.DictReader(sheet.read_text().splitlines())}
    asked["Lima"] |= {"city_corrected": "Ciudad de Lima"}
    asked["Lyon"] |= {"verdict": "Swap"}
    asked["Toronto"] |= {"country_corrected": "Kanada", "verdict": "merge"}
    with sheet.open("w", newline="") as file:
        csv.writer(file).writerows([asked["Lima"], *(row.values() for row in asked.values())])
    assert run(["judge", "capital", str(sheet), "--no-learn"]) == 0
    corrected = rows(learned)
    assert {("Ciudad de Lima", "Peru"), ("France", "Lyon"), ("Ottawa", "Kanada")} <= corrected.keys()
    assert run(["judgments", "capital", "--out", str(saved)]) == 0
    assert run(["judge", "capital", str(saved), "--no-learn"]) == 0 and rows(learned) == corrected
    learned.judge("capital", clear=[("Lima", "Peru"), ("Lyon", "France"), ("Canada", "Kanada")], learn=False)
    assert not learned.judgments("capital").corrections
    assert run(["judge", "capital", str(saved), "--no-learn"]) == 0 and rows(learned) == corrected


def test_a_correction_that_speaks_of_nothing_is_refused_and_nothing_is_saved(learned):
    for correction, message in [
        (Correction("row", ("Lima", "Peruu"), ("Lima", "Chile")), 'Did you mean "Lima, Peru"'),
        (Correction("row", ("Lima", "Peru"), ("Lima", "lima")), "one name twice"),
        (Correction("row", ("Lima", "Peru"), ("Lima", " ")), "a pair is two names"),
        (Correction.of_names("merge", "Oslo", "Lima"), 'no name "Oslo"'),
        (Correction.of_names("split", "Lima", "Cusco"), "no other spelling"),
    ]:
        with pytest.raises(InputError, match=message):
            learned.judge("capital", [("Lyon", "France", True)], corrections=[correction])
    assert len(list(learned.judgments("capital").rows())) == len(toy.SEEDS)


def test_a_pattern_that_is_gone_can_still_be_banned(learned):
    learned.judge("capital", patterns={"#country ... ruled from #city": False, '"seat of"': False}, learn=False)
    assert learned.relation("capital").pattern_verdicts == {"#y … ruled from #x": False, '"seat of"': False}
    with pytest.raises(InputError, match="has no pattern"):
        learned.judge("capital", patterns={"ruled from": False})


@given(st.dictionaries(st.sampled_from("abcde"), st.sampled_from("abcdeAB")))
def test_every_merged_name_is_a_spelling_of_the_term_that_it_is_shown_as(merged):
    corrections = tuple(Correction.of_names("merge", old, new) for old, new in merged.items())
    terms = for_reading(Relation("r", ("x", "y"), corrections=corrections)).terms
    shown = {(name_key(name), term.name) for term in terms for name in (term.name, *term.aliases)}
    assert all((old, Merges(corrections)(old)) in shown for old in merged)
