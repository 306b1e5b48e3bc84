"""What the user's verdicts teach beyond the score: about features, about patterns, and about names."""

import numpy as np

from prdual.features.graph import Contexts, Tuples
from prdual.model.arrays import Array
from prdual.scoring.function import Features, Weight, Weights, log_odds, logistic

MEANINGS = {
    "pattern_verdicts": "your verdicts on other tuples with its patterns",
    "name_verdicts": "your verdicts on other tuples with one of its names",
}
FEATURE_SPREAD, BIAS_SPREAD = 0.12, 0.5
"""How far, in log odds for a standard deviation, a relation's weights are expected to lie from the defaults."""
PATTERN_SPREAD, NAME_SPREAD = 0.8, 0.8
"""The same for what one pattern and one name add."""


def refitted(weights: Weights, features: Features, tuples: Tuples) -> Weights:
    """The weights, with the linear part moved as far as the verdicts bear out. This is a ridge logistic regression."""
    asked = np.flatnonzero(tuples.judged)
    if not len(asked):
        return weights
    names = [name for name, weight in weights.features.items() if weight.hidden and name in features]
    odds, answers = log_odds(weights, features), tuples.belief[asked] > 0
    columns = np.nan_to_num(np.column_stack([features[name] - weights.features[name].neutral for name in names]))
    likely = logistic(odds) / logistic(odds).sum()
    centre = likely @ columns
    scale = np.sqrt(likely @ (columns - centre) ** 2) + 0.1
    rows = np.column_stack([(columns[asked] - centre) / scale * FEATURE_SPREAD, np.full(len(asked), BIAS_SPREAD)])
    shift = np.zeros(rows.shape[1])
    for _ in range(6):
        chances = logistic(odds[asked] + rows @ shift)
        curvature = (rows.T * chances * (1 - chances)) @ rows + np.eye(len(shift))
        shift += np.linalg.solve(curvature, rows.T @ (answers - chances) - shift)
    slopes = shift[:-1] * FEATURE_SPREAD / scale
    moved: dict[str, Weight] = {
        name: weights.features[name].model_copy(update={"linear": round(weights.features[name].linear + slope, 5)})
        for name, slope in zip(names, slopes.tolist(), strict=True)
    }
    bias = round(float(weights.bias + shift[-1] * BIAS_SPREAD - centre @ slopes), 5)
    return weights.model_copy(update={"features": weights.features | moved, "bias": bias})


def residuals(contexts: Contexts, tuples: Tuples, odds: Array, sizes: Array) -> tuple[Array, Array]:
    """For each pattern, and for each name in each slot: one Newton step on how much the verdicts surprised."""
    chances, width = logistic(odds), int(max(tuples.x.max(), tuples.y.max())) + 1
    errors = np.column_stack([(tuples.belief > 0) - chances, chances * (1 - chances)]) * tuples.judged[:, None]
    by_pattern = contexts.to_patterns(errors) if tuples.judged.any() else np.zeros((len(sizes), 2))
    by_name = [[np.bincount(names, column, width) for column in errors.T] for names in (tuples.x, tuples.y)]
    patterns = by_pattern[:, 0] / (by_pattern[:, 1] + PATTERN_SPREAD**-2) / np.log(sizes + 3)
    return patterns.round(4), np.array([error / (curve + NAME_SPREAD**-2) for error, curve in by_name]).round(4)


def verdict_features(contexts: Contexts, tuples: Tuples, by_pattern: Array, by_name: Array) -> dict[str, Array]:
    found = {"name_verdicts": by_name[0][tuples.x] + by_name[1][tuples.y]}
    if by_pattern.any():
        sums = contexts.to_tuples(np.column_stack([by_pattern, np.ones(len(by_pattern))]))
        found["pattern_verdicts"] = sums[:, 0] / np.sqrt(1 + sums[:, 1] / 3)
    return found
