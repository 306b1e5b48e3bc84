import json

import pytest

from prdual import Document
from prdual.cli import run
from prdual.errors import PrdualError
from prdual.learning import freezing
from tests import atlas as world
from tests.atlas import documents, pairs

atlas = world.atlas


@pytest.fixture
def applied(atlas, tmp_path):
    def export_and_apply(name, *texts):
        atlas.export(name, tmp_path / "relation.json")
        return atlas.apply(tmp_path / "relation.json", documents(*texts), all=True)

    return export_and_apply


def places(fact):
    return {(item.document, item.x, item.y, frozenset(item.patterns)) for item in fact.evidence if item.patterns}


def test_apply_matches_and_scores_the_same_documents_like_learn(atlas, applied):
    learned = {(fact.x, fact.y): fact for fact in atlas.facts("capital", all=True)}
    found = {(fact.x, fact.y): fact for fact in applied("capital", *world.TEXTS)}
    for pair in world.SEEDS + world.OTHERS:
        assert places(found[pair]) == places(learned[pair])
    scores = {pair: fact.score for pair, fact in learned.items()}
    assert {pair: fact.score for pair, fact in found.items()} == pytest.approx(scores, abs=0.01)


def test_new_documents_give_new_facts_first(applied):
    found = applied("capital", "Bergen is a large port in Norway.", "Vienna is the capital of Austria.")
    assert pairs(found)[0] == ("Austria", "Vienna")
    assert found[0].score > max([0.5, *(fact.score for fact in found[1:])])


def test_hints_terms_and_verdicts_carry_over(atlas, applied):
    hints, terms = ["#country is ruled from #capital"], {"capital": [["Beijing", "Peking"]]}
    atlas.learn("guided", world.SEEDS, slots=world.SLOTS, hints=hints, terms=terms)
    banned, approved = "#capital is capital of #country", "#capital , capital of #country"
    atlas.judge("guided", [("Spain", "Madrid", "no")], patterns={banned: False, approved: True})
    found = applied("guided", "China is ruled from Peking.", "Madrid is the capital of Spain.")
    facts = {(fact.x, fact.y): fact for fact in found}
    assert facts["China", "Beijing"].y_aliases == ("Peking",)
    assert hints[0] in facts["China", "Beijing"].evidence[0].patterns
    assert facts["China", "Beijing"].score > 0.3
    assert (facts["Spain", "Madrid"].score, facts["Spain", "Madrid"].origin) == (0, "judged")
    lisbon = "Lisbon is the capital of Portugal."
    assert applied("guided", lisbon)[0].score < applied("capital", lisbon)[0].score / 2
    patterns = json.loads(atlas.export("guided"))["patterns"]
    assert {item["pattern"]: item["verdict"] for item in patterns if item["verdict"] is not None} == {
        "#y is capital of #x": False,
        "#y , capital of #x": True,
    }


def test_a_symmetric_pair_comes_once(atlas, applied):
    atlas.learn("border", world.NEIGHBOURS[:3], slots=("a", "b"), symmetric=True)
    (fact,) = applied("border", "Poland shares a border with Germany.", "Germany shares a border with Poland.")
    assert (fact.x, fact.y, fact.support) == ("Germany", "Poland", 2)
    assert {item.sentence[slice(*item.x)] for item in fact.evidence} == {"Germany"}


def test_common_nouns_fill_slots(atlas, applied):
    atlas.learn("effect", world.EFFECTS, slots=("drug", "effect"))
    found = applied(
        "effect", "Doctors know that aspirin causes nausea.", "Doctors know that ibuprofen causes vomiting."
    )
    assert {("aspirin", "nausea"), ("ibuprofen", "vomiting")} <= set(pairs(found))


def test_the_command_writes_the_same_readable_file_each_time(atlas, tmp_path, capsys):
    assert run(["export", "capital", "--out", str(tmp_path / "capital.json")]) == 0
    assert run(["export", "capital"]) == 0
    written = capsys.readouterr().out
    assert written == (tmp_path / "capital.json").read_text(encoding="utf-8")
    assert any(line.startswith('    {"pattern": "#y is capital of #x", "totals"') for line in written.splitlines())
    assert run(["export", "capital", "--out", str(tmp_path)]) == 2


def test_sentences_are_skipped_only_if_search_finds_the_facts(atlas, monkeypatch):
    atlas.ingest(Document(f"Report {number} was late.") for number in range(200))
    atlas.learn("worded", world.NEIGHBOURS, slots=("a", "b"))
    assert not json.loads(atlas.export("worded"))["search"]["exhaustive"]
    monkeypatch.setattr(freezing, "coverage", lambda sentences, patterns: 0.5)
    atlas.learn("worded")
    assert json.loads(atlas.export("worded"))["search"]["exhaustive"]


def test_another_method_is_refused_with_the_remedy(atlas):
    atlas.learn("plain", world.SEEDS, slots=world.SLOTS, method="dual-ext")
    with pytest.raises(PrdualError, match="prdual learn plain --method dual-plus"):
        atlas.export("plain")
