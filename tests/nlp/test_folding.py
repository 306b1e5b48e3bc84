import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.nlp.folding import ANY_YEAR, index_terms, name_key, phrase, term_key


@pytest.mark.parametrize(
    ("one", "other"),
    [("São Paulo", "SAO PAULO"), ("O’Brien", "o'brien"), ("The Hague", "Hague"), ("U.S.", "US"), ("Łódź", "Lodz")],
)
def test_spellings_share_a_key(one, other):
    assert name_key(one) == name_key(other)


def test_signs_tell_names_apart():
    assert [name_key(name) for name in ("C", "C++", "C#", "!!!")] == ["c", "c++", "c#", "!!!"]


@pytest.mark.parametrize(
    "spellings",
    ["Haemorrhages hemorrhage", "factories factory", "oedema edema", "tumours tumor", "rashes rash", "aches ache"],
)
def test_terms_ignore_plurals_and_british_spellings(spellings):
    assert len(set(map(term_key, spellings.split()))) == 1


@pytest.mark.parametrize("words", ["factory factor", "poet pet", "shoe she", "party part", "flour flor", "toes to"])
def test_different_terms_stay_apart(words):
    assert len(set(map(term_key, words.split()))) == 2


def test_a_year_follows_its_stand_in():
    assert index_terms("Born in 1950.") == f"born in {ANY_YEAR} 1950"


@given(st.text(st.characters(max_codepoint=0x24F)))
def test_accents_fold_alike_however_they_are_composed(text):
    assert index_terms(unicodedata.normalize("NFD", text)) == index_terms(text)


@given(st.text())
def test_no_syntax_reaches_lucene(text):
    assert all(character.isalnum() or character == " " for character in phrase(text)[1:-1])
