import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from prdual.ranking.dual_plus.calibration import cut_of
from prdual.ranking.dual_plus.fitting import NO, SEED, YES, fit

DEFAULTS = np.array([1.0, 1.0, 0.0])


def relation(seed, size=4000, facts=200):
    """True tuples stand out in the first and third sign. The defaults know only of the first."""
    rng = np.random.default_rng(seed)
    truth = np.arange(size) < facts
    return rng.normal(size=(size, 3)) + np.outer(truth, [3.0, 0.0, 2.0]), truth


def seeded(size, count):
    return np.where(np.arange(size) < count, SEED, 0)


def precision_at(scores, truth, depth=200):
    return truth[np.argsort(-scores)[:depth]].mean()


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_more_seeds_give_better_weights(seed):
    signs, truth = relation(seed)
    few, many = (fit(signs, seeded(len(truth), count), DEFAULTS, len(truth)) for count in (2, 150))
    assert many.weights[2] > few.weights[2]
    assert precision_at(many.scores, truth) > precision_at(few.scores, truth)


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_the_weights_and_bias_give_the_scores(seed):
    signs, truth = relation(seed)
    fitted = fit(signs, seeded(len(truth), 10), DEFAULTS, len(truth))
    assert np.allclose(1 / (1 + np.exp(-signs @ fitted.weights - fitted.bias)), fitted.scores, atol=1e-4)


def test_seeds_that_are_like_any_other_tuple_accept_almost_nothing():
    signs, truth = relation(0)
    beliefs = np.zeros(len(truth), dtype=int)
    beliefs[-10:] = SEED
    signs[:, 0] -= 2
    fitted = fit(signs, beliefs, DEFAULTS, len(truth))
    assert fitted.doubt > 0.5
    assert (fitted.scores >= 0.5).sum() <= 5


def test_verdicts_move_the_cut():
    signs, truth = relation(0)
    beliefs = seeded(len(truth), 10)
    scores = fit(signs, beliefs, DEFAULTS, len(truth)).scores
    near = [at for at in np.argsort(np.abs(scores - 0.5)) if not beliefs[at]][:30]
    accepted = {}
    for verdict in (YES, NO):
        beliefs[near] = verdict
        accepted[verdict] = (fit(signs, beliefs, DEFAULTS, len(truth)).scores >= 0.5).sum()
    assert accepted[NO] < (scores >= 0.5).sum() < accepted[YES]


def test_verdicts_lower_the_cut_only_where_that_pays():
    spread = np.r_[np.linspace(0.95, 0.05, 200), np.full(1000, 0.03)]
    cuts = [cut_of(spread, verdicts) for verdicts in (0, 10, 30, 500)]
    assert 0.5 == cuts[0] > cuts[1] > cuts[2] == cuts[3] >= 0.25
    assert spread[spread >= cuts[3]].mean() >= 0.6
    clean, hopeless = np.r_[np.full(50, 0.95), np.full(50, 0.02)], np.full(100, 0.3)
    assert cut_of(clean, 50) == cut_of(hopeless, 50) == cut_of(clean[:0], 50) == 0.5
