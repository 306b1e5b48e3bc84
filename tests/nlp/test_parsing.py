import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prdual.nlp.parsing import parse_sentences
from prdual.nlp.rewriting import without_marks
from tests.sentences import ENGLISH, matches, names


@pytest.mark.parametrize(
    ("text", "x", "y", "pattern"),
    [
        ("Heron Foods Buys Otter Farms", "Heron Foods", "Otter Farms", "#1 buys #2"),
        ("Heron Steel Snaps Up Otter Alloys", "Heron Steel", "Otter Alloys", "#1 snaps up #2"),
        ("Otter Alloys Acquired By Heron Steel For $3 Billion", "Otter Alloys", "Heron Steel", "#1 acquired by #2"),
        ("Heron Completes Takeover Of Otter Farms", "Heron", "Otter Farms", "#1 completes takeover of #2"),
        ("HERON FOODS SUES OTTER FARMS", "HERON FOODS", "OTTER FARMS", "#1 sues #2"),
        ("emma lund was born in bristol.", "emma lund", "bristol", "#1 was born in #2"),
    ],
)
def test_text_in_an_odd_case_reads_as_a_sentence_and_keeps_its_spelling(text, x, y, pattern):
    assert pattern in matches(text)[x, y]


@pytest.mark.parametrize("name", ["United States Naval Training Center", "Los Angeles Times Book Prize"])
def test_a_heading_without_a_verb_stays_one_name(name):
    assert names(name) == [name]


def test_a_lower_case_fragment_gains_no_names():
    assert names("and then the blood pressure fell.") == []


@pytest.mark.parametrize(
    "text",
    [
        "Heron Foods sued Otter Inc. Stoat Farms sued Vole Inc. in May.",
        "Heron Foods sued Otter Inc. and Stoat Farms sued Vole Inc. in May.",
    ],
)
def test_statements_that_run_together_are_read_apart(text):
    assert set(matches(text)) == {("Heron Foods", "Otter Inc."), ("Stoat Farms", "Vole Inc.")}


@pytest.mark.parametrize("text", ["benzo[a]pyrene", "[3H]thymidine", "5 m² at 3.25", "version 1.12", "Fig.2 and No.5"])
def test_brackets_and_digits_that_cite_nothing_stay(text):
    assert without_marks(f"We used {text} here") == f"We used {text} here"


WORDS = ["Acme", "BUYS", "Buys", "buys", "Inc.", "and", "İ", "ß", "ǅ", "[4]", "<AB>", ".", ",", "To", "anna", "²", " "]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join))
def test_every_word_keeps_its_place_in_the_text(text):
    parse = parse_sentences(ENGLISH, [text], None)[text]
    assert parse.text == text
    for at, word in enumerate(parse.words):
        assert word.casefold().strip("()") == parse.slice(at, at + 1).casefold().strip("<>")
        assert parse.ancestry(at)
