import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.cli import run
from prdual.errors import PrdualError, UsageError
from prdual.explain.parts import in_score
from prdual.model.explanations import Part, Step
from tests import atlas as world

atlas = world.atlas


def of_kind(explanation, kind):
    return [part for part in explanation.parts if part.kind == kind]


def assert_parts_add_up(workspace, name, most=12):
    facts = workspace.facts(name, all=True)
    assert len(facts) > 5
    for fact in facts[:: math.ceil(len(facts) / most)]:
        found = workspace.explain(name, fact.x, fact.y)
        assert (found.score, found.accepted, found.evidence) == (fact.score, fact.accepted, fact.evidence)
        assert sum(part.amount for part in found.parts) == pytest.approx(fact.score, abs=2e-6)


def test_the_parts_add_up_to_the_score(atlas):
    assert_parts_add_up(atlas, "capital")


@given(st.lists(st.floats(-20, 20), min_size=1, max_size=20))
def test_amounts_add_up_and_keep_their_signs(odds):
    parts = in_score([Part("sign", "", "", 0.0, value) for value in odds])
    assert sum(part.amount for part in parts) == pytest.approx(1 / (1 + math.exp(-sum(odds))), abs=1e-6)
    assert all(part.amount * part.odds >= 0 for part in parts[1:])


def test_patterns_come_with_their_seeds_and_rivals_weigh_against(atlas):
    ottawa = atlas.explain("capital", "Canada", "Ottawa")
    wording = next(part for part in ottawa.parts if part.name == "#capital is capital of #country")
    assert wording.amount > 0
    assert set(wording.seeds) == set(world.SEEDS)
    rivals = [
        (r.x, r.y) for part in of_kind(atlas.explain("capital", "Canada", "Toronto"), "rivals") for r in part.rivals
    ]
    assert ("Canada", "Ottawa") in rivals


def test_a_seed_does_not_vouch_for_itself(atlas):
    found = atlas.explain("capital", "France", "Paris")
    assert (found.score, found.origin, found.parts[-1].kind) == (1, "seed", "judgment")
    assert {seed for part in found.parts for seed in part.seeds} == set(world.SEEDS[1:])


def test_scratch_properties_do_not_reach_it(atlas, cypher):
    before = atlas.explain("capital", "Kenya", "Nairobi")
    cypher("MATCH (n:PrdualTuple|PrdualPattern) SET n.next_precision = null, n.next_score = 0.123")
    assert atlas.explain("capital", "Kenya", "Nairobi") == before


def test_case_and_accents_make_no_difference(atlas):
    assert atlas.explain("capital", " COLOMBIA", "bogota") == atlas.explain("capital", "Colombia", "Bogotá")


@pytest.mark.parametrize(
    ("x", "y", "step", "words"),
    [
        ("Canada", "Otawa", Step.ABSENT, 'They do have "Ottawa"'),
        ("Canada", '"*) OR (\\', Step.ABSENT, "is in no document"),
        ("Peru", "Tokyo", Step.APART, "never in one document"),
        ("Vietnam", "Hanoi", Step.APART, "share a document but no sentence"),
        ("Ghana", "the sea", Step.UNRECOGNISED, "holds proper names"),
        ("Australia", "Sydney", Step.DENIED, "denies"),
        ("Switzerland", "Zurich", Step.DENIED, "asks"),
        ("Iceland", "Glasgow", Step.UNMATCHED, "No pattern"),
    ],
)
def test_a_missing_pair_is_followed_to_its_step(atlas, x, y, step, words):
    found = atlas.explain("capital", x, y)
    assert (found.lost_at, found.accepted) == (step, False)
    assert words in found.reason
    assert found.remedy
    for evidence in found.evidence:
        assert evidence.sentence[evidence.x[0] - evidence.start : evidence.x[1] - evidence.start] == x


def test_swapped_names_point_to_the_fact(atlas):
    assert 'country "France", capital "Paris"' in atlas.explain("capital", "Paris", "France").notes[0]


def test_an_unread_sentence_is_found_by_the_remedy(atlas):
    atlas.learn("thrifty", world.SEEDS, slots=world.SLOTS, budget=8)
    lost = atlas.explain("thrifty", "Kenya", "Nairobi")
    assert lost.lost_at == Step.UNREAD
    assert "prdual learn thrifty --exhaustive --budget 0" in lost.remedy
    atlas.learn("thrifty", exhaustive=True, budget=0)
    score = atlas.explain("thrifty", "Kenya", "Nairobi").score
    atlas.rank("thrifty", cut=min(score + 1e-5, 1))
    assert atlas.explain("thrifty", "Kenya", "Nairobi").lost_at == Step.WEAK


def test_symmetric_pairs_aliases_and_verdicts(atlas):
    terms = {"a": [["Mali", "French Sudan"]]}
    atlas.learn("border", world.NEIGHBOURS[:3], slots=("a", "b"), symmetric=True, terms=terms)
    atlas.judge("border", [("India", "Nepal", "no")])
    assert atlas.explain("border", "Niger", "french sudan") == atlas.explain("border", "Mali", "Niger")
    rejected = atlas.explain("border", "Nepal", "India")
    assert (rejected.lost_at, rejected.score) == (Step.REJECTED, 0)
    assert sum(part.amount for part in rejected.parts) == pytest.approx(0, abs=1e-9)
    assert sum(part.odds or 0 for part in of_kind(rejected, "pattern")) > 0


def test_common_nouns_are_explained_and_followed_too(atlas):
    atlas.learn("effect", world.EFFECTS[:3], slots=("drug", "effect"))
    assert of_kind(atlas.explain("effect", "Aspirins", "bleeding"), "pattern")
    assert atlas.explain("effect", "caffeine", "causes").lost_at == Step.UNRECOGNISED


@pytest.mark.parametrize("method", ["dual-combine", "snowball"])
def test_other_methods_share_the_score_by_contexts(atlas, method):
    atlas.learn("other", world.SEEDS, slots=world.SLOTS, method=method)
    assert_parts_add_up(atlas, "other", most=6)
    assert {part.kind for part in atlas.explain("other", "Kenya", "Nairobi").parts} == {"pattern"}
    assert atlas.explain("other", "Australia", "Sydney").lost_at == Step.DENIED


def test_the_command_marks_both_names_and_has_a_json_form(atlas, capsys):
    assert run(["explain", "capital", "kenya", "nairobi"]) == 0
    text = capsys.readouterr().out
    assert "⟦Nairobi⟧ is the capital of ⟦Kenya⟧." in text
    assert "vouched for by Egypt–Cairo" in text
    assert len(text.splitlines()) < 35
    assert run(["explain", "capital", "Kenya", "Nairobi", "--format", "json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert sum(part["amount"] for part in found["parts"]) == pytest.approx(found["score"], abs=2e-6)
    assert run(["explain", "capital", "Kenya", "\x1b[2JNowhere"]) == 0
    assert "\x1b" not in capsys.readouterr().out


def test_wrong_calls_are_named(atlas):
    with pytest.raises(PrdualError, match='Did you mean "capital"'):
        atlas.explain("capitol", "Kenya", "Nairobi")
    with pytest.raises(UsageError, match="from 1 to 1,000 characters"):
        atlas.explain("capital", "Kenya", " ")
