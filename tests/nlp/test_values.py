import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.nlp.dates import date_key, find_dates
from prdual.nlp.folding import name_key
from prdual.nlp.mentions.values import kind_of_value
from tests.sentences import names


@given(st.dates().filter(lambda day: 1000 <= day.year <= 2100))
def test_every_spelling_of_a_date_has_one_key(day):
    spellings = [f"{day.day} {day:%B %Y}", f"{day:%b}. {day.day}, {day.year}", f"{day:%d.%m.%Y}", f"{day:%Y-%m-%d}"]
    for spelling in spellings:
        assert name_key(spelling) == day.isoformat()
        assert list(find_dates(f"On {spelling}, it fell.")) == [(3, 3 + len(spelling), day.isoformat())]


@pytest.mark.parametrize("text", ["1990-13-01", "32 May 1990", "03/04/1990", "May", "1990"])
def test_what_is_impossible_or_ambiguous_is_no_date(text):
    assert not date_key(text)


@pytest.mark.parametrize(
    "spellings",
    [
        ["5000000", "5,000,000", "$5 million", "US$5m", "5.000.000", "5 Millionen", "5000000.0"],
        ["3.5", "3,5", "3.5%", "3.5 percent"],
        ["-12", "−12"],
        ["3. März 1990", "March 3rd, 1990", "3rd of March 1990"],
    ],
)
def test_spellings_of_one_value_share_a_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_different_values_have_different_keys():
    assert len(set(map(name_key, ["3.1", "3.10", "31", "-31", "007", "7", "7 million"]))) == 7


@pytest.mark.parametrize(
    ("text", "kind"),
    [("1990", "year"), ("5 May 1990", "date"), ("$1.5bn", "number"), ("CVE-2021-44228", "code"), ("Oslo", None)],
)
def test_a_seed_shows_its_kind(text, kind):
    assert kind_of_value(text) == kind


@pytest.mark.parametrize(
    ("sentence", "kind", "expected"),
    [
        ("Al Ray (5 May 1901 – 7 June 1980) painted.", "date", ["5 May 1901", "7 June 1980"]),
        ("Al Ray (1901–1980) won the 1936 elections.", "year", ["1901", "1980", "1936"]),
        ("In 1936 he climbed 1500 metres.", "year", ["1936"]),
        ("Acme paid $4.5 million for 3.5km of pipe on 5 May 1990.", "number", ["$4.5 million", "3.5"]),
        ("It fell to -12 on the 3rd day, or by 40%.", "number", ["-12", "40%"]),
        ("The 2nd patch mends CVE-2021-44228 in v2.15.0.", "code", ["CVE-2021-44228", "v2.15.0"]),
    ],
)
def test_values_fill_slots(sentence, kind, expected):
    assert names(sentence, kind, kinds=("name", kind)) == expected
