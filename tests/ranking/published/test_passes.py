"""The Cypher passes against the published equations, written here a second time in NumPy."""

import numpy as np
import pytest

from prdual.model.relations import RankOptions, Relation
from prdual.ranking.published.passes import ACCEPTED_MASS
from prdual.ranking.registry import method_named

KINDS = {"dual-ext": ["extraction"], "dual-sch": ["search"], "dual-combine": ["extraction", "search"]}

CREATE = """
UNWIND range(0, size($beliefs) - 1) AS n
CREATE (t:PrdualTuple {graph: 'g', key: n, belief: $beliefs[n]})
WITH collect(t) AS tuples
UNWIND $patterns AS pattern
CREATE (p:PrdualPattern {graph: 'g', kind: pattern.kind, key: pattern.key, belief: 0})
FOREACH (n IN [n IN range(0, size(tuples) - 1) WHERE pattern.counts[n] > 0] |
  FOREACH (t IN [tuples[n]] | CREATE (t)-[:IN_CONTEXT]->(:PrdualContext {count: pattern.counts[n]})-[:OF_PATTERN]->(p)))
"""
READ = """
MATCH (n {graph: 'g'}) WHERE coalesce(n.kind, 'tuple') = $kind
RETURN [n.next_precision, n.next_recall, n.next_score] AS figures ORDER BY n.key
"""


def ratio(above, below):
    return np.divide(above, below, out=np.zeros(len(above)), where=below > 0)


def with_f(precision, recall):
    return np.column_stack([precision, recall, ratio(2 * precision * recall, precision + recall)])


def quest(n, beliefs, rounds, leak):
    """P, R and F of the tuples, and of the patterns."""
    seeds, n_t, n_p = beliefs == 1, n.sum(axis=1), n.sum(axis=0)
    p_t, r_t = seeds * 1.0, seeds / seeds.sum()
    for _ in range(rounds):
        p_p = ratio(p_t @ n, n_p + leak)
        p_t = np.where(beliefs == 0, ratio(n @ p_p, n_t), seeds)
        r_p = ratio(r_t, n_t) @ n
        r_t = n @ ratio(r_p, n_p)
    return with_f(p_t, r_t), with_f(p_p, r_p)


@pytest.fixture
def rank(database, cypher):
    def run(method, beliefs, counts, options=None):
        patterns = [
            {"kind": kind, "key": key, "counts": column.tolist()}
            for kind, matrix in counts.items()
            for key, column in enumerate(matrix.T)
        ]
        cypher(CREATE, beliefs=beliefs.tolist(), patterns=patterns)
        relation = Relation("r", ("x", "y"), options=options or RankOptions())
        method_named(method).rank(
            lambda name, **given: database.write_in_parts(f"rank/{name}", graph="g", **given), relation, {}
        )
        return lambda kind: np.array([row["figures"] for row in cypher(READ, kind=kind)])

    return run


def test_a_graph_that_takes_several_concurrent_transactions_follows_the_equations(rank):
    random = np.random.default_rng(4)
    beliefs = random.permutation([1] * 40 + [-1] * 10 + [0] * 2_150)
    counts = random.integers(1, 9, (2_200, 120)) * (random.random((2_200, 120)) < 0.02)
    stored = rank("dual-ext", beliefs, {"extraction": counts})
    tuples, patterns = quest(counts, beliefs, 3, 0)
    assert stored("extraction") == pytest.approx(patterns, abs=1e-12)
    assert stored("tuple")[:, :2] == pytest.approx(tuples[:, :2], abs=1e-12)


@pytest.mark.parametrize("method", KINDS)
@pytest.mark.parametrize(("seed", "rounds", "leak"), [(1, None, None), (2, 1, None), (3, 6, 2.5)])
def test_random_graphs_follow_the_equations(rank, method, seed, rounds, leak):
    random = np.random.default_rng(seed)
    beliefs = random.permutation([1] * 4 + [-1] * 2 + [0] * 34)
    counts = {kind: random.integers(1, 9, (40, 15)) * (random.random((40, 15)) < 0.12) for kind in KINDS[method]}
    stored = rank(method, beliefs, counts, RankOptions(leak, rounds))
    walks = {kind: quest(n, beliefs, rounds or 3, leak or 0) for kind, n in counts.items()}
    for kind, (_, patterns) in walks.items():
        assert stored(kind) == pytest.approx(patterns, abs=1e-12)
    expected, tuples = np.mean([tuples for tuples, _ in walks.values()], axis=0), stored("tuple")
    assert tuples[:, :2] == pytest.approx(expected[:, :2], abs=1e-12)
    f, scores = expected[:, 2], tuples[:, 2]
    [bar, *_] = f[scores == 0.5]
    assert scores == pytest.approx(f / (f + bar))
    others = f[beliefs == 0]
    assert others[others > bar + 1e-12].sum() < ACCEPTED_MASS * others.sum() <= others[others > bar - 1e-12].sum()


def test_without_a_leak_every_precision_drifts_to_one(rank):
    counts = np.array([[3, 1, 0], [1, 1, 0], [0, 1, 1], [0, 0, 1]])
    stored = rank("dual-ext", np.array([1, 0, 0, 0]), {"extraction": counts}, RankOptions(rounds=30))
    assert stored("tuple")[:, 0].min() > 0.95


def test_a_graph_without_seeds_scores_nothing(rank):
    stored = rank("dual-ext", np.array([0, -1]), {"extraction": np.array([[2], [1]])})
    assert not stored("tuple").any()
