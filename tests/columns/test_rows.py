"""Rows from a pair's statements, hints that are cut down, and tables with further columns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.columns.hints import cut_down, phrase_for
from prdual.columns.keys import means
from prdual.columns.rows import RowMaker
from prdual.errors import UsageError
from prdual.files.tables import read_gold, read_seeds, read_verdicts
from prdual.model.relations import Judgment
from prdual.model.results import Cell, Evidence, Fact
from prdual.request import make_request, revise

SLOTS = ("buyer", "company", "price", "year")
CUT = 0.4
cells = st.builds(Cell, st.sampled_from(["Lund", "Pell", "Tarn"]), st.just((0, 4)), st.floats(0.3, 1)) | st.just(Cell())


def rows(statements, score=0.9, judgments=()):
    evidence = tuple(Evidence(str(at), at, (0, 1), (0, 1), (), "d", further=own) for at, own in enumerate(statements))
    pair = Fact("A", "B", score, score >= CUT, 0, 0, "extracted", evidence=evidence)
    return RowMaker(["name"] * 4, "en", CUT, lambda _: judgments)([pair])


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6), st.floats(0, 1).map(lambda score: round(score, 6)))
def test_rows_lose_no_cell_and_no_fact_and_say_only_what_their_sentences_say(statements, score):
    found = rows(statements, score)
    assert len({row.cells for row in found}) == len(found)
    assert any(row.accepted for row in found) == (score >= CUT)
    assert all(row.score <= score for row in found)
    for at in (0, 1):
        assert {row.further[at] for row in found} - {""} == {own[at].text for own in statements} - {""}
        for row in found:
            assert {item.further[at].text for item in row.evidence} - {""} == {row.further[at]} - {""}


def test_a_rejected_row_does_not_come_back_with_empty_cells():
    statements = [(Cell("Lund Paper, Inc.", (0, 4), 0.9), Cell())]
    (row,) = rows(statements, judgments=[Judgment.of_row(("A", "B", "lund paper", ""), False, "judged")])
    assert (row.accepted, row.origin) == (False, "judged")


@pytest.mark.parametrize(
    ("told", "cell", "kind", "same"),
    [
        ("5000000", "$5 million", "money", True),
        ("£5m", "$5 million", "money", False),
        ("3 May 2011", "2011", "year", True),
        ("2011", "3 May 2011", "date", True),
        ("4 May 2011", "3 May 2011", "date", False),
        ("", "", "name", False),
    ],
)
def test_what_a_user_s_cell_means(told, cell, kind, same):
    assert means(told, cell, kind, "en") == same


@pytest.mark.parametrize(
    ("hint", "pair", "price"),
    [
        (
            "#buyer bought|took #company for #price in #year.",
            "#buyer bought|took #company",
            "#x bought #y for #z in some year",
        ),
        ("In #year, #Buyer paid #price for #company", "#Buyer paid … for #company", "In some year, #x paid #z for #y"),
        ("#buyer bought #company", "#buyer bought #company", ""),
    ],
)
def test_a_hint_is_cut_down_to_the_pair(hint, pair, price):
    assert (cut_down(hint, SLOTS, (0, 1)), phrase_for([hint], SLOTS, 2)) == (pair, price)


@pytest.mark.parametrize(
    ("text", "slots", "first"),
    [
        (
            "Buyer,Company,Price,Year\nArlen,Borgo,,2011\nIvel,Tarn,,2002",
            ("Buyer", "Company", "Price", "Year"),
            ("", "2011"),
        ),
        ("Arlen,Borgo,2011\nIvel,Tarn,", ("x", "y", "z"), ("2011",)),
        ("id,buyer,company,year,notes\n1,Arlen,Borgo,2011,sure", ("buyer", "company", "year"), ("2011",)),
        ("buyer,company,price,score,title,price_number\nArlen,Borgo,$4m,1,News,4000000", SLOTS[:3], ("$4m",)),
        ("buyer,company,title,url\nArlen,Borgo,News,x.org", SLOTS[:2], ()),
    ],
)
def test_seeds_with_further_columns(tmp_path, text, slots, first):
    (tmp_path / "seeds.csv").write_text(text)
    seeds = read_seeds(tmp_path / "seeds.csv")
    assert (seeds.slots, seeds.judgments[0].cells) == (slots, ("Arlen", "Borgo", *first))


def test_other_tables_may_order_or_lack_the_further_columns(tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("year,company,buyer,verdict\n2011,Borgo,Arlen,yes\n2012,Borgo,Arlen,no")
    assert [(own.cells[2:], own.of_pair) for own in read_verdicts(table, SLOTS)] == [
        (("", "2011"), True),
        (("", "2012"), False),
    ]
    assert [(own.x, own.further) for own in read_gold(table, SLOTS)] == [(("Arlen",), ((), ("2011",)))]


def learned(stored=None, seeds=None, slots=None, hints=None):
    return revise(stored, make_request("deal", seeds, slots, hints, None))[0]


def test_slots_come_from_seeds_and_hints_together():
    first = learned(None, [("Arlen", "Borgo", "$4m")], SLOTS[:3], "#buyer bought #company for #price in #year")
    assert (first.all_slots, first.judgments[0].further) == (SLOTS, ("$4m", ""))
    turned = learned(first, [("Tarn", "Ivel", 2002, "$9m")], ("company", "buyer", "year", "price"))
    assert (turned.all_slots, turned.judgments[0].cells) == (SLOTS, ("Ivel", "Tarn", "$9m", "2002"))
    assert learned(first, [("Ivel", "Tarn")], SLOTS[:2]).hints == ("#buyer bought #company",)
    assert learned(hints="#team beat #rival by #score").hints == ("#team beat #rival by #score_3",)
    with pytest.raises(UsageError, match="at most 5 slots"):
        learned(hints="#a met #b at #c on #d for #e with #f")
