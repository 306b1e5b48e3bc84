"""Turns named features into log odds: a linear term, plus one hidden layer for features that depend on each other."""

from collections.abc import Mapping
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from prdual.model.arrays import Array
from prdual.model.records import Number, Record

Features = Mapping[str, Array]
"""Columns of equal length, by name. A missing column and a NaN both stand for the feature's neutral value."""
ROWS_AT_ONCE = 8_192


class Weight(Record):
    linear: Number
    neutral: Number = 0.0
    """Subtracted first. It is the feature's mean where the weights were fitted."""
    hidden: list[Number] = []
    """Into each hidden unit."""


class Weights(Record):
    bias: Number
    features: Annotated[dict[str, Weight], Field(min_length=1)]
    hidden_bias: list[Number] = []
    hidden_output: list[Number] = []

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        sizes = {len(self.hidden_output), *(len(weight.hidden) for weight in self.features.values() if weight.hidden)}
        if sizes != {len(self.hidden_bias)}:
            raise ValueError("the hidden weights differ in number")
        return self


def logistic(odds: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(odds / 2)
    return chances


def logit(chances: Array) -> Array:
    odds: Array = np.log(chances + 1e-5) - np.log1p(1e-5 - chances)
    return odds


def log_odds(weights: Weights, features: Features) -> Array:
    """Rounded, which hides the order in which the sums were taken."""
    (linear, hidden), odds = _matrices(weights), np.empty(len(next(iter(features.values()))))
    for start in range(0, len(odds), ROWS_AT_ONCE):
        some = slice(start, start + ROWS_AT_ONCE)
        rows = _centred(weights, {name: column[some] for name, column in features.items()})
        units = np.tanh(rows @ hidden + np.array(weights.hidden_bias))
        odds[some] = rows @ linear + units @ np.array(weights.hidden_output) + weights.bias
    return odds.round(5)


def contributions(weights: Weights, row: Mapping[str, float], baseline: Mapping[str, float]) -> dict[str, float]:
    """What each feature adds to the log odds on the way from a baseline to a row, by integrated gradients."""
    ends = {name: np.array([baseline.get(name, np.nan), row.get(name, np.nan)]) for name in weights.features}
    (start, end), (linear, hidden) = _centred(weights, ends), _matrices(weights)
    before, after = (point @ hidden + np.array(weights.hidden_bias) for point in (start, end))
    apart = np.abs(after - before) > 1e-9
    slopes = np.where(apart, np.tanh(after) - np.tanh(before), 0) / np.where(apart, after - before, 1)
    amounts = (end - start) * (linear + hidden @ (slopes * np.array(weights.hidden_output)))
    return dict(zip(weights.features, amounts.tolist(), strict=True))


def _centred(weights: Weights, features: Features) -> Array:
    rows = np.zeros((len(weights.features), len(next(iter(features.values())))))
    for row, (name, weight) in zip(rows, weights.features.items(), strict=True):
        if name in features:
            np.subtract(features[name], weight.neutral, out=row, where=~np.isnan(features[name]))
    return rows.T


def _matrices(weights: Weights) -> tuple[Array, Array]:
    none = [0.0] * len(weights.hidden_bias)
    each = weights.features.values()
    return np.array([weight.linear for weight in each]), np.array([weight.hidden or none for weight in each])
