import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from prdual.explain.parts import MEANINGS
from prdual.scoring import function
from prdual.scoring.defaults import defaults
from prdual.scoring.function import Weight, Weights, contributions, log_odds, logistic

NAMES = "abcd"
NUMBERS = st.floats(-5, 5)
ROWS = st.dictionaries(st.sampled_from(NAMES), NUMBERS | st.just(math.nan))


@st.composite
def weights(draw):
    units = st.lists(NUMBERS, min_size=(size := draw(st.integers(0, 3))), max_size=size)
    each = st.builds(Weight, linear=NUMBERS, neutral=NUMBERS, hidden=units | st.just([]))
    features = draw(st.dictionaries(st.sampled_from(NAMES), each, min_size=1))
    return Weights(bias=draw(NUMBERS), features=features, hidden_bias=draw(units), hidden_output=draw(units))


def by_hand(weights, row):
    centred = {
        name: row[name] - own.neutral
        for name, own in weights.features.items()
        if not math.isnan(row.get(name, math.nan))
    }
    odds = weights.bias + sum(weights.features[name].linear * value for name, value in centred.items())
    for unit, (bias, output) in enumerate(zip(weights.hidden_bias, weights.hidden_output, strict=True)):
        into = [own.hidden[unit] * centred.get(name, 0) for name, own in weights.features.items() if own.hidden]
        odds += output * math.tanh(bias + sum(into))
    return odds


@settings(max_examples=40)
@given(weights(), st.lists(ROWS, min_size=1, max_size=5))
def test_each_row_scores_by_itself_and_what_is_missing_is_neutral(weights, rows):
    columns = {name: np.array([row.get(name, math.nan) for row in rows]) for name in NAMES}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(function, "ROWS_AT_ONCE", 2)
        assert log_odds(weights, columns) == pytest.approx([by_hand(weights, row) for row in rows], abs=1e-5)


@settings(max_examples=60)
@given(weights(), ROWS, ROWS)
def test_contributions_lead_from_the_baseline_to_the_row(weights, row, baseline):
    amounts = contributions(weights, row, baseline)
    assert sum(amounts.values()) == pytest.approx(by_hand(weights, row) - by_hand(weights, baseline), abs=1e-6)
    assert not any(amounts[name] for name in amounts if row.get(name) == baseline.get(name))


def test_extreme_odds_give_chances_without_overflow():
    with np.errstate(all="raise"):
        assert logistic(np.array([-1e9, 0, 1e9])).tolist() == [0, 0.5, 1]


def test_hidden_weights_must_agree_in_number():
    with pytest.raises(ValidationError, match="differ in number"):
        Weights(bias=0, features={"a": Weight(linear=1, hidden=[1, 2])}, hidden_bias=[0], hidden_output=[1])


def test_every_default_weight_is_of_a_feature_that_explain_can_name():
    fitted = defaults()
    assert {*fitted.screen.features, *fitted.label.features, *fitted.score.features} <= set(MEANINGS)
