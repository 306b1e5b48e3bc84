"""The graph's features against brute force, which builds each pattern's totals again without the tuple itself."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from prdual.features import graph
from prdual.features.graph import LEAK, Patterns, Tuples
from prdual.learning.inference import MatrixContexts, infer
from prdual.model.relations import RankOptions
from prdual.scoring.defaults import defaults

TUPLES, PATTERNS = 25, 12


def random_graph(seed, symmetric=False):
    random = np.random.default_rng(seed)
    x, y = np.divmod(random.choice(np.flatnonzero(~np.eye(8, dtype=bool)), TUPLES, replace=False), 8)
    features = {name: random.normal(0, 2, TUPLES) for name in ("label", "unread_label", "second_label")}
    features |= {"weight": random.random(TUPLES), "read": random.integers(0, 2, TUPLES).astype(float)}
    belief = random.choice([1, -1, 0], TUPLES, p=[0.2, 0.1, 0.7])
    judged = (belief != 0) & (random.random(TUPLES) < 0.5)
    outside = random.random(PATTERNS) * 3
    verdict, hint = random.choice([1, -1, 0], PATTERNS, p=[0.1, 0.15, 0.75]), random.random(PATTERNS) < 0.1
    patterns = Patterns(np.column_stack([outside, outside * random.random(PATTERNS)]), verdict, hint)
    return random.random((TUPLES, PATTERNS)) < 0.25, Tuples(x, y, symmetric, features, belief, judged), patterns


@pytest.mark.parametrize("leak", [LEAK, 0.0, 10.0])
@pytest.mark.parametrize("seed", range(4))
def test_no_tuple_vouches_for_itself(seed, leak):
    matches, tuples, patterns = random_graph(seed)
    contexts, own = MatrixContexts(csr_matrix(matches * 1.0)), graph.votes(tuples, tuples.features["label"])
    found = graph.pattern_features(contexts, patterns, graph.pattern_totals(contexts, patterns, own), own, leak)
    for at in range(TUPLES):
        mine = np.flatnonzero(matches[at] & (patterns.verdict >= 0))
        others = matches[:, mine] & (np.arange(TUPLES) != at)[:, None]
        # The tuple stays in the denominator, as one of which nothing is known.
        size = own[:, 0] @ matches[:, mine] + patterns.beyond[mine, 0]
        precision = (own[:, 1] @ others + patterns.beyond[mine, 1]) / (size + leak)
        read, read_labels, surprise = own[:, 2:].T @ others
        narrow = 1 / np.log(size + 3)
        share, spread = narrow / (read + LEAK), narrow.sum() + 0.5
        expected = {
            "precision": np.log((precision**3).sum() + 1e-4),
            "mean_precision": np.log(precision.sum() / (len(mine) + 1) + 0.003),
            "read_precision": np.log((share @ read_labels + 0.05) / (share @ read + 0.5)),
            "read_surprise": 10 * share @ surprise / spread,
            "patterns_read": share @ read / spread,
            "patterns": np.log1p(len(mine)),
            "approved": (patterns.verdict[mine] > 0).any(),
            "hinted": patterns.hint[mine].any(),
        }
        assert {name: found[name][at] for name in expected} == pytest.approx(
            {name: float(value) for name, value in expected.items()}, abs=0.01
        )
        assert (found["banned"][at] > 0) == (matches[at] & (patterns.verdict < 0)).any()


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_tuples_and_of_the_columns_changes_no_score(seed, symmetric):
    matches, tuples, patterns = random_graph(seed, symmetric)

    def odds(order, x, y):
        features = {name: column[order] for name, column in tuples.features.items()}
        own = Tuples(x[order], y[order], symmetric, features, tuples.belief[order], tuples.judged[order])
        contexts = MatrixContexts(csr_matrix(matches[order] * 1.0))
        return infer(contexts, own, patterns, defaults().score, RankOptions(rounds=2)).odds

    order = np.random.default_rng(seed).permutation(TUPLES)
    expected = odds(np.arange(TUPLES), tuples.x, tuples.y)
    assert np.isfinite(expected).all()
    assert odds(order, tuples.y, tuples.x) == pytest.approx(expected[order], abs=1e-3)
