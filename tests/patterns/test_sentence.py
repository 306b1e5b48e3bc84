import pytest

from prdual.patterns.sentence import Sentence
from tests.sentences import GERMAN, matches, read


@pytest.mark.parametrize("item", ["Spain", "Italy", "Belgium"])
def test_each_item_of_a_list_gets_the_same_wording(item):
    patterns = matches("France borders on Spain, Italy (to the east) and Belgium.")
    assert "#1 borders on #2" in patterns["France", item]


def test_a_german_list():
    patterns = matches("Österreich grenzt an Italien, Ungarn und die Schweiz.", model=GERMAN)
    assert "#1 grenzt an #2" in patterns["Österreich", "Schweiz"]


def test_a_region_after_its_city_is_no_item_of_the_list():
    patterns = matches("Tom Reed lived in Austin, Texas and Lyon, France.")
    assert {y for (_, y), found in patterns.items() if "#1 lived in #2" in found} == {"Austin", "Lyon"}
    assert "#1 , #2" in patterns["Austin", "Texas"]
    assert "#1 , #2" in patterns["Lyon", "France"]


@pytest.mark.parametrize("rest", [", United States.", ", and Ann Lee died in Oslo.", ", United States and died young."])
def test_an_address_is_no_list(rest):
    patterns = matches(f"Tom Reed was born in Austin, Texas{rest}")
    assert [y for (_, y), found in patterns.items() if "#1 was born in #2" in found] == ["Austin"]


@pytest.mark.parametrize(
    "opening",
    ["Ann Lee (", "Ann Lee, OBE (", "Ann Lee (; ", "Ann Lee (" + "also spelled in other ways, " * 6 + "etc; "],
)
def test_what_is_said_in_passing_does_not_part_a_name_from_its_date(opening):
    patterns = matches(f"{opening}born 5 May 1950) is a painter.", ("name", "year"))
    assert "#1 ( born #2" in patterns["Ann Lee", "1950"]


def test_a_whole_bracket_drops_out_of_the_wording():
    assert "#1 studied in #2" in matches("Ann Lee (1901–1980) studied in Oslo.")["Ann Lee", "Oslo"]


def test_the_signs_of_patterns_in_a_text_stay_text():
    patterns = matches("Lima → #2 ← … Peru.")["Lima", "Peru"]
    assert all(pattern.count("#") == 2 for pattern in patterns)


def test_of_a_repeated_name_only_the_nearer_mention_is_linked():
    patterns = matches("Toronto is a city in Canada, but the capital of Canada is Ottawa.")
    assert "#1 is city in #2" in patterns["Toronto", "Canada"]
    assert "#1 … capital … #2" not in patterns["Toronto", "Canada"]


def test_an_abbreviation_in_brackets_is_no_repetition():
    parse, mentions = read("The World Health Organization (WHO) is based in Geneva.")[0]
    assert Sentence(parse, mentions).link(mentions[0], mentions[-1]).between == ["is", "based", "in"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee and Tom Reed live in Rome and Oslo, respectively.",
        "Ann Lee lives in Rome, and Tom Reed in Oslo.",
        "Ann Lee lives in Rome and Tom Reed lives in Oslo.",
    ],
)
def test_parallel_statements_do_not_cross(text):
    found = matches(text)
    assert set(found) == {("Ann Lee", "Rome"), ("Tom Reed", "Oslo")}
    assert all("#1 … in #2" in patterns for patterns in found.values())


def test_a_clause_without_its_verb_gets_the_wording_of_the_full_one():
    found = matches("Ann Lee was born in Rome, Bo Chan in Lima and Tom Reed in Oslo.")
    assert found["Tom Reed", "Oslo"] == found["Bo Chan", "Lima"] == found["Ann Lee", "Rome"]


def test_repeated_details_stay_with_their_own_name():
    found = matches("Siemens bought Osram in 1990 and Nokia in 1995.", ("name", "year"))
    assert set(found) == {("Siemens", "1990"), ("Siemens", "1995"), ("Osram", "1990"), ("Nokia", "1995")}


@pytest.mark.parametrize("source", ["Lund, 1987", "Lund et al. 1987", "see Lund and Holm, 1987a; Reed, 1990"])
def test_a_citation_gives_no_year(source):
    found = matches(f"Siemens was founded by an engineer ({source}).", ("name", "year"))
    assert all(x != "Siemens" for x, _ in found)


@pytest.mark.parametrize("ticker", ["(NYSE: SIE)", "<SIE>", "(SIE.DE)"])
def test_a_ticker_belongs_to_its_company_alone(ticker):
    found = matches(f"Siemens {ticker} sued Nokia.")
    assert [x for x, y in found if y == "Nokia"] == ["Siemens"]
    assert "#1 sued #2" in found["Siemens", "Nokia"]
