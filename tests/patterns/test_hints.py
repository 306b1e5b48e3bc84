from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.errors import UsageError
from prdual.patterns.hints import hint_key, hint_keys, hint_phrases, hint_words
from prdual.patterns.keys import key_of, name_of, pattern_of
from tests.sentences import matches

SLOTS = ("person", "school")


def key(hint, slots=SLOTS, symmetric=False):
    return hint_key(hint, slots, symmetric)


@pytest.mark.parametrize(
    ("hint", "sentence"),
    [
        ("#person studied at #school", "Ann Lee (born 1950) studied at the Sorbonne."),
        ("  #Person Studied at the #SCHOOL.", "Ann Lee studied at the Sorbonne."),
        ("#x studied at #y", "Ann Lee studied at the Sorbonne."),
        ("#person ... at #school", "Ann Lee read law at the Sorbonne."),
        ("#person * at #school", "Ann Lee read law at the Sorbonne."),
        ("#person's school, #school", "They saw Ann Lee’s school, the Sorbonne."),
        ("#person, a part-time student at #school", "They met Ann Lee, a part-time student at the Sorbonne."),
        ("#person read Roman Law at #school", "Ann Lee read Roman Law at the Sorbonne."),
        ("#person left the U.S. for #school", "Ann Lee left the U.S. for the Sorbonne."),
        ("#person left <name> in <year> for #school", "Ann Lee left Oslo in 1970 for the Sorbonne."),
        ("#person <-nsubj studied ->prep at ->pobj #school", "Ann Lee later studied law at the Sorbonne."),
    ],
)
def test_a_hint_matches_as_people_type_it(hint, sentence):
    patterns = matches(sentence, hints=[key(hint)])["Ann Lee", "Sorbonne"]
    assert pattern_of(key(hint))[0] in patterns


def test_a_hint_does_not_match_other_words():
    hint = key("#person ... studied at #school")
    assert pattern_of(hint)[0] not in matches("Ann Lee taught at the Sorbonne.", hints=[hint])["Ann Lee", "Sorbonne"]


def test_every_printed_pattern_is_a_hint_for_itself():
    text = (
        "Ann Lee (born 5 May 1950) is a U.S.-born painter. She studied art, e.g. drawing, at Yale's school in Ohio. "
        "Dr. Reed, who couldn't sing, paid $4.50 & more — in Oslo; his co-author's aunt lives at no. 5 in Rome, etc. "
        "Snow fell on Lima... and on Peru * 2 < Chile!"
    )
    patterns = {pattern for found in matches(text, title="Ann Lee").values() for pattern in found}
    keys = {key_of(pattern, backwards) for pattern in patterns for backwards in (False, True)}
    assert len(keys) > 200
    assert not [stored for stored in sorted(keys) if key(name_of(stored, SLOTS)) != stored]


def test_the_order_of_the_slots_counts_unless_the_relation_is_symmetric():
    assert key("#school taught #person") == "#y taught #x"
    assert key("#school taught #person", symmetric=True) == "#x taught #y"


def test_one_slot_name_may_start_another_or_hold_a_space():
    assert key("#city lies in #city state", ("city", "city state")) == "#x lies in #y"


@pytest.mark.parametrize("hint", ["#person studied", "#person met #person at #school", ""])
def test_a_hint_must_hold_each_slot_once(hint):
    with pytest.raises(UsageError, match="#person and #school once each"):
        key(hint)


def test_the_words_to_search_for():
    assert hint_words(key("#person was taught in <year> at #school")) == ["taught", "in", "at"]


@given(
    st.lists(st.sets(st.sampled_from(["bought", "sold", "took_over", "co-owns"]), min_size=1), min_size=1, max_size=3)
)
def test_choices_stand_for_every_combination(choices):
    hint = f"#person {' '.join('|'.join(sorted(own)) for own in choices)} #school"
    spelled = [[word.replace("_", " ") if len(own) > 1 else word for word in own] for own in choices]
    plain = {" ".join(words) for words in product(*spelled)}
    assert set(hint_keys([hint], SLOTS, False)) == {key(f"#person {words} #school") for words in plain}
    assert sorted(hint_phrases([hint], SLOTS)) == sorted(f"#x {words} #y" for words in plain)


@pytest.mark.parametrize(("verb", "matched"), [("buy", True), ("acquire", True), ("sell", False)])
def test_a_hint_with_a_choice_matches_each_of_its_words(verb, matched):
    keys = hint_keys(["#buyer ... buy|acquire #firm"], ("buyer", "firm"), False)
    patterns = matches(f"Siemens agreed last week to {verb} Nokia.", hints=keys)["Siemens", "Nokia"]
    assert any(pattern_of(own)[0] in patterns for own in keys) == matched


def test_too_many_choices_are_refused():
    with pytest.raises(UsageError, match="more than 64 wordings"):
        hint_keys(["#person " + "a|b " * 40 + "#school"], SLOTS, False)
