import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.reader.questions import MARGIN, Place, excerpt, filled, question, stems

WORDS = st.lists(st.sampled_from(["a", "firm", "sold,", "(é)", "#x", "\\1", "東京"]), max_size=2 * MARGIN)
NAMES = st.sampled_from(["Acme", "New Delhi", "#y", "A\\1 B", "eBay"])


@given(WORDS, NAMES, WORDS, NAMES, WORDS, st.booleans(), st.sampled_from([" ", "  ", "\n"]))
def test_an_excerpt_keeps_both_names_and_a_margin(before, first, between, second, after, turned, gap):
    sentence = gap.join([*before, first, *between, second, *after])
    starts = len(gap.join([*before, ""])), len(gap.join([*before, first, *between, ""]))
    order = -1 if turned else 1
    places = [Place((start, start + len(name))) for start, name in zip(starts, (first, second), strict=True)]
    found = excerpt(sentence, places[::order])
    assert found.names == (first, second)[::order]
    assert found.text.split() == [*before[-MARGIN:], *first.split(), *between, *second.split(), *after[:MARGIN]]


@pytest.mark.parametrize(
    ("place", "text"),
    [
        (Place((0, 3), "Norway", possessive=True), "Norway's capital is Oslo."),
        (Place(None, "Norway"), "Norway: Its capital is Oslo."),
    ],
)
def test_a_pronoun_or_a_topic_is_spelled_out(place, text):
    found = excerpt("Its capital is Oslo.", [Place((15, 19)), place])
    assert (found.text, found.names) == (text, ("Oslo", "Norway"))


@given(NAMES, NAMES)
def test_names_stay_text_in_a_hypothesis_and_a_question(x, y):
    assert filled("#y was bought by #x", (x, y)) == f"{y} was bought by {x}."
    assert question("#x bought #y", ("buyer", "target_firm"), 1, x) == f"{x} bought which target firm?"
    assert question("#x bought #y", ("x", "y"), 0, y) == f"What bought {y}?"


def test_forms_of_a_word_share_a_stem_and_slots_have_none():
    assert stems("#x acquired #y") == stems("an acquisition by") == {"acqui"}
    assert stems("#x is the CEO of #y") == {"ceo"}
