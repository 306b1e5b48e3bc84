import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.evaluate.gold import Gold
from prdual.evaluate.held_out import wilson
from prdual.evaluate.measures import measure
from prdual.evaluate.trials import Trial
from prdual.files.tables import GoldPair
from prdual.store.graphs import Graph, Scored


def scored(x, y, score, belief=0):
    return Scored(f"{x}\t{y}", x, y, score, belief, [], [], None)


def gold(*rows, **settings):
    return Gold([GoldPair(*(tuple(side.split("|")) for side in row.split(","))) for row in rows], **settings)


def measured(tuples, table, told=(), cut=0.5):
    return measure(Trial(Graph("g", "m", 0, 0), [scored(*row) for row in tuples], cut), table, set(told))


RANKING = [
    ("France", "Paris", 1.0, 1),
    ("China", "Peking", 0.9),
    ("Narnia", "Cair", 0.8),
    ("china", "Beijing", 0.75),
    ("Peru", "Cusco", 0.7),
    ("Peru", "Lima", 0.4),
]
TRUE = ["France,Paris", "China,Beijing|Peking", "Peru,Lima", "Mali,Bamako"]


def test_figures_leave_out_seeds_and_repeats():
    result = measured(RANKING, gold(*TRUE), told=[0])
    assert result.at_cut == pytest.approx((0.5, 1 / 3, 1 / 3))
    assert (result.best.cut, result.best.f1) == pytest.approx((0.4, 4 / 7))
    assert result.average_precision == pytest.approx((1 + 2 / 4) / 3)
    assert result.mistakes == (
        ("false", "Narnia", "Cair", 0.8, ()),
        ("false", "Peru", "Cusco", 0.7, ()),
        ("miss", "Peru", "Lima", 0.4, ()),
        ("miss", "Mali", "Bamako", None, ()),
    )


def test_a_partial_table_judges_its_subjects_and_reversed_pairs_only():
    result = measured([*RANKING[:5], ("Lima", "Peru", 0.6)], gold(*TRUE, partial=True), told=[0])
    assert [mistake.x for mistake in result.mistakes if mistake.kind == "false"] == ["Peru", "Lima"]


@pytest.mark.parametrize(
    ("table", "x", "y"),
    [
        (gold("Ada,1815"), "ADA", "10 December 1815"),
        (gold("Chile,Peru", "Peru,Chile", "chile,peru", symmetric=True), "Peru", "Chile"),
        (gold("heparin,haemorrhage", kinds=("phrase", "phrase")), "heparin", "hemorrhages"),
    ],
)
def test_other_spellings_of_a_pair_are_that_pair(table, x, y):
    assert measured([(x, y, 0.9)], table).at_cut.f1 == 1


def test_no_cut_parts_a_tie():
    assert measured([("a", "b", 0.6), ("c", "d", 0.6)], gold("a,b")).best.precision == 0.5


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("xy"), st.floats(0, 1))), st.floats(0, 1))
def test_figures_agree_with_the_mistakes(tuples, cut):
    result = measured(sorted(tuples, key=lambda row: -row[2]), gold("a,x", "b,y", "e,x"), cut=cut)
    found = 3 - sum(mistake.kind == "miss" for mistake in result.mistakes)
    false = sum(mistake.kind == "false" for mistake in result.mistakes)
    assert result.at_cut[1:] == pytest.approx((found / max(found + false, 1), found / 3))
    assert result.at_cut.f1 <= result.best.f1 <= 1 and 0 <= result.average_precision <= 1


@pytest.mark.parametrize(("hits", "trials", "bounds"), [(7, 10, (0.397, 0.892)), (0, 5, (0, 0.434)), (0, 0, (0, 1))])
def test_wilson_interval(hits, trials, bounds):
    assert wilson(hits, trials)[2:] == pytest.approx(bounds, abs=1e-3)
