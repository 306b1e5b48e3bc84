"""Fits the weights of the scoring function by Adam."""

from collections.abc import Mapping

import numpy as np

from prdual.model.arrays import Array
from prdual.scoring.function import Features, Weight, Weights, logistic

BATCH = 512
RATE = 0.01


def fit(
    features: Features,
    targets: Array,
    counts: Array,
    appeal: Array,
    *,
    hidden: int,
    steps: int,
    decay: float,
    rising: frozenset[str] = frozenset(),
    falling: frozenset[str] = frozenset(),
    members: int = 1,
    fixed: Mapping[str, float] | None = None,
) -> Weights:
    """Rows with more `appeal` are drawn more often, and count for less each time.

    The score never falls as a feature in `rising` grows, or one in `falling` shrinks. `fixed` features are not fitted.
    The mean of several `members` is again one network, and depends less on chance.
    """
    names = [name for name in features if name not in (fixed or {}) and np.isfinite(features[name]).any()]
    random = np.random.default_rng(0)
    totals = np.cumsum(counts * appeal, dtype=float) / np.sum(counts * appeal, dtype=float)

    def draw(size: int) -> Array:
        return np.minimum(np.searchsorted(totals, random.random(size)), len(totals) - 1)

    rows = np.column_stack([features[name].astype(np.float32) for name in names])
    sample = np.ma.masked_invalid(rows[draw(50_000)])
    centre, scale = sample.mean(axis=0).filled(0).round(3), sample.std(axis=0).filled(1) + 0.05
    rows -= centre.astype(np.float32)
    rows /= scale.astype(np.float32)
    np.nan_to_num(rows, copy=False)
    signs = np.array([(name in rising) - (name in falling) for name in names])
    fits = [
        _descend(rows, targets, 1 / appeal, draw(steps * BATCH), signs, hidden, decay, random) for _ in range(members)
    ]
    linear, bias = (np.mean([found[at] for found in fits], axis=0) for at in (0, 1))
    inner, inner_bias, outer = (np.concatenate([found[at] for found in fits], axis=-1) for at in (2, 3, 4))
    weights = {
        name: Weight(
            linear=_short(linear[at] / scale[at]), neutral=_short(centre[at]), hidden=_short(inner[at] / scale[at])
        )
        for at, name in enumerate(names)
    }
    return Weights(
        bias=_short(bias[0]),
        features=weights | {name: Weight(linear=weight) for name, weight in (fixed or {}).items()},
        hidden_bias=_short(inner_bias),
        hidden_output=_short(outer / members),
    )


def _short(values):
    return np.asarray(values, dtype=float).round(3).tolist()


def _descend(rows, targets, counts, order, signs, hidden, decay, random):
    """The linear weights and bias, and the hidden layer's weights, biases and outputs."""
    width = rows.shape[1]
    start = np.log(np.average(targets[order], weights=counts[order]))
    parts = [np.zeros(width), np.array([start]), random.normal(0, width**-0.5, (width, hidden))]
    parts = [part.astype(np.float32) for part in (*parts, random.normal(0, 0.5, hidden), np.full(hidden, 0.1))]
    linear, bias, inner, inner_bias, outer = parts
    means, squares = [np.zeros_like(part) for part in parts], [np.zeros_like(part) for part in parts]
    batches = order.reshape(-1, BATCH)
    for step, batch in enumerate(batches, 1):
        some = rows[batch]
        units = np.tanh(some @ inner + inner_bias)
        errors = (logistic(some @ linear + units @ outer + bias) - targets[batch]) * counts[batch] / BATCH
        back = errors[:, None] * outer * (1 - units**2)
        slopes = [errors @ some + decay * linear, errors.sum(keepdims=True), some.T @ back + decay * inner]
        slopes += [back.sum(axis=0), errors @ units + decay * outer]
        rate = RATE * min(step / 50, 1 - step / len(batches))
        for part, slope, mean, square in zip(parts, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            part -= rate * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
        # With all outputs positive, a feature rises if its own weights are.
        np.maximum(outer, 0, out=outer)
        linear[linear * signs < 0] = 0
        inner[inner * signs[:, None] < 0] = 0
    return parts
