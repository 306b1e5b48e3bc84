from itertools import pairwise

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from prdual.nlp.dates import date_key, find_dates
from prdual.nlp.folding import name_key, version_1_keys
from prdual.nlp.mentions.values import kind_of_value, value_kind
from prdual.nlp.quantities import find_amounts, read_amount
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
        ["5000000", "5,000,000", "5 million", "5.000.000", "5 Millionen", "5000000.0"],
        ["$5 million", "US$5m", "5 mln dlrs", "USD 5,000,000", "5m dollars", "5 Mio. Dollar"],
        ["3.5%", "3,5 Prozent", "3.5 percent", "3.5 pct"],
        ["10 km", "10km", "10 Km", "10 kilometres", "10 Kilometern"],
        ["-12", "−12"],
        ["3. März 1990", "March 3rd, 1990", "3rd of March 1990"],
    ],
)
def test_spellings_of_one_value_share_a_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_different_values_have_different_keys():
    assert len(set(map(name_key, ["3.1", "3.10", "31", "-31", "007", "7", "7 million"]))) == 7
    assert len(set(map(name_key, ["52", "52%", "$52", "£52", "A$52", "52 kronor", "52 km", "52 mW", "52 MW"]))) == 9


def test_a_verdict_on_an_amount_still_finds_its_key_of_version_1():
    assert "52000000" in version_1_keys("$52m")
    assert "7 days" in version_1_keys("7 Days")


@pytest.mark.parametrize(
    ("text", "language", "kind", "key"),
    [
        ("410 mln dlrs", "en", "money", "410000000 USD"),
        ("2.6bn Norwegian kroner", "en", "money", "2600000000 NOK"),
        ("7m euros", "en", "money", "7000000 EUR"),
        ("8 francs", "en", "money", "8 francs"),
        ("EUR -4.9 mn", "en", "money", "-4900000 EUR"),
        ("$.45", "en", "money", "0.45 USD"),
        ("-$5m", "en", "money", "-5000000 USD"),
        ("two mln stg", "en", "money", "2000000 GBP"),
        ("$3-5m", "en", "money", "3000000..5000000 USD"),
        ("20 mg/kg", "en", "measure", "20 mg/kg"),
        ("1.000", "en", "count", "1.000"),
        ("1.000", "de", "count", "1000"),
        ("1,250 Mrd. Euro", "de", "money", "1250000000 EUR"),
        ("zwei Billionen Euro", "de", "money", "2000000000000 EUR"),
        ("3,5 milliards d'euros", "fr", "money", "3500000000 EUR"),
        ("1 200 kilomètres", "fr", "length", "1200 km"),
    ],
)
def test_an_amount_is_read_whole_and_in_its_language(text, language, kind, key):
    amount = read_amount(text, language)
    assert (amount.kind, amount.key) == (kind, key)


@given(st.decimals(0, 10**12, places=2), st.sampled_from(["en", "de", "fr", "es"]), st.sampled_from(["EUR", "CHF"]))
def test_money_as_a_locale_prints_it_is_read_back(number, language, currency):
    amount = read_amount(format_currency(number, currency, locale=language), language)
    assert (amount.number, amount.unit) == (number, currency)


@given(st.text("0123456789.,-–$€ %/mkbn'EUR²٣", max_size=30), st.sampled_from(["en", "de", "xx"]))
def test_amounts_in_any_text_are_in_order_and_have_a_number_or_a_range(text, language):
    amounts = find_amounts(text, language)
    assert all(one.end <= other.start for one, other in pairwise(amounts))
    assert all(amount.number is not None or ".." in amount.digits for amount in amounts)
    assert name_key(text) or not text.strip()


@pytest.mark.parametrize(
    ("seeds", "kind"),
    [
        (["$4m", "19bn kronor", "20 pounds"], "money"),
        (["3 km", "10 Kilometern"], "length"),
        (["3 km", "20 mg"], "measure"),
        (["$4m", "5%"], "number"),
        (["1200", "35,000", "870"], "count"),
        (["1990", "1984", "987"], "year"),
        (["Oslo", "Three", "3 km"], None),
    ],
)
def test_seeds_tell_the_kind_of_their_slot(seeds, kind):
    assert value_kind(seeds) == kind


@pytest.mark.parametrize(
    ("text", "kind"),
    [("1990", "year"), ("5 May 1990", "date"), ("$1.5bn", "money"), ("CVE-2021-44228", "code"), ("Oslo", None)],
)
def test_a_seed_shows_its_kind(text, kind):
    assert kind_of_value(text) == kind


@pytest.mark.parametrize(
    ("sentence", "kind", "expected"),
    [
        ("Al Ray (5 May 1901 – 7 June 1980) painted.", "date", ["5 May 1901", "7 June 1980"]),
        ("Al Ray (1901–1980) won the 1936 elections.", "year", ["1901", "1980", "1936"]),
        ("In 1936 he climbed 1500 metres.", "year", ["1936"]),
        ("Acme paid $4.5 million for 3.5km of pipe on 5 May 1990.", "number", ["$4.5 million", "3.5km"]),
        ("In 2005 $ 3 million, or 12% more, went to 40 staff.", "money", ["$ 3 million"]),
        ("Al Ray, who in 1990 won the cup, got 500 pounds.", "money", ["500 pounds"]),
        ("It sold 12% of its 5m shares to three banks for $9 in 1999.", "count", ["5m", "three"]),
        ("It took 20 minutes to walk 2 miles with 9 kg.", "length", ["2 miles"]),
        ("It fell to -12 on the 3rd day, or by 40%.", "number", ["-12", "40%"]),
        ("The 2nd patch mends CVE-2021-44228 in v2.15.0.", "code", ["CVE-2021-44228", "v2.15.0"]),
    ],
)
def test_values_fill_slots(sentence, kind, expected):
    assert names(sentence, kind, kinds=("name", kind)) == expected
