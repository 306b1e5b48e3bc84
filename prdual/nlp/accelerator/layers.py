"""The layers of spaCy's standard pipelines, rebuilt from their weights to run in onnxruntime."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.attrs import intify_attr
from spacy.vocab import Vocab
from thinc.api import Model

from prdual.model.arrays import Array
from prdual.nlp.accelerator.network import Network, Runner
from prdual.nlp.accelerator.transitions import Move, Steps

GAP = 4
"""Empty rows around each sentence. A word's vector depends on this many rows to either side."""
ROWS = 512
"""Rows convolved at once. More fall out of the processor's cache."""

Layer = Model[Any, Any]


def _find(model: Layer, name: str) -> list[Layer]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _weights(layer: Layer) -> tuple[Array, Array]:
    return np.asarray(layer.get_param("W")), np.asarray(layer.get_param("b"))


def _normed_maxout(network: Network, rows: str, maxout: Layer, norm: Layer) -> str:
    scale, shift = np.asarray(norm.get_param("G")), np.asarray(norm.get_param("b"))
    return network.add("LayerNormalization", network.maxout(rows, *_weights(maxout)), scale, shift, epsilon=1e-8)


class Tok2Vec:
    """Embeds each distinct word once, and then mixes each word with its neighbours."""

    def __init__(self, model: Layer, heads: Sequence[Layer], vocabulary: Vocab) -> None:
        """`heads` are the linear layers that read the result."""
        self.attributes = [intify_attr(name) for name in _find(model, "extract_features")[0].attrs["columns"]]
        self._tables = _find(model, "hashembed")
        self._static = vocabulary.vectors
        if projections := _find(model, "static_vectors"):
            self.attributes.append(self._static.attr)
        first, *others = zip(_find(model, "maxout"), _find(model, "layernorm"), strict=True)
        self._embed = self._embedder(first, projections)
        self._mix = self._mixer(others, heads)
        self._ends = np.cumsum([head.get_dim("nO") for head in heads])

    @staticmethod
    def _embedder(layer: tuple[Layer, Layer], projections: Sequence[Layer]) -> Runner:
        network = Network()
        hashed = network.input("float32")
        static = [
            network.add("MatMul", network.input("float32"), np.asarray(each.get_param("W")).T) for each in projections
        ]
        return network.runner(_normed_maxout(network, network.add("Concat", hashed, *static, axis=1), *layer))

    @staticmethod
    def _mixer(layers: Sequence[tuple[Layer, Layer]], heads: Sequence[Layer]) -> Runner:
        network = Network()
        rows = network.add("Gather", network.input("float32"), network.input("int64"))
        for layer in layers:
            window = [network.add("Slice", rows, [start], [end]) for start, end in ((0, -2), (1, -1), (2, 2**31))]
            rows = network.add(
                "Add", window[1], _normed_maxout(network, network.add("Concat", *window, axis=1), *layer)
            )
        weights, biases = zip(*map(_weights, heads), strict=True)
        return network.runner(network.affine(rows, np.concatenate(weights), np.concatenate(biases)))

    def __call__(self, words: Array, rows: Array) -> list[Array]:
        """What each head gives for each row. `rows` index the attributes in `words`, with -1 in the gaps."""
        hashed = np.hstack([table.predict(words[:, column]) for column, table in enumerate(self._tables)])
        found = [self._static.find(keys=keys) for keys in words.T[len(self._tables) :]]
        static = [self._static.data[places] * (places >= 0)[:, None] for places in found]
        vectors = np.pad(self._embed(hashed, *static), ((0, 1), (0, 0)))
        padded = np.pad(rows, GAP, constant_values=-1)
        mixed = [self._mix(vectors, padded[start : start + ROWS + 2 * GAP]) for start in range(0, len(rows), ROWS)]
        return np.split(np.concatenate(mixed), self._ends[:-1], axis=1)


class TransitionModel:
    """A `TransitionBasedParser`: chooses the next move of many sentences at once."""

    def __init__(self, pipe: Any, choices: Callable[[Sequence[Move]], list[list[bool]]]) -> None:
        self.head = pipe.model.get_ref("tok2vec").layers[-1]
        self.moves = [(name[0], name[2:]) for name in map(pipe.moves.get_class_name, range(pipe.moves.n_moves))]
        lower = pipe.model.get_ref("lower")
        weights, bias = _weights(lower)
        # What stands for a missing word becomes the weights of one more input, which is 1 only for that word.
        weights = np.concatenate([weights, lower.get_param("pad")[0, ..., None]], axis=-1)
        weights = weights.transpose(1, 2, 0, 3).reshape(*bias.shape, -1)

        network = Network()
        seen = network.add("Flatten", network.add("Gather", network.input("float32"), network.input("int64")))
        scores = network.affine(network.maxout(seen, weights, bias), *_weights(pipe.model.get_ref("upper")))
        barred = np.where(choices(self.moves), 0, -np.inf).astype(np.float32)
        self._score = network.runner(network.add("Add", scores, network.add("Gather", barred, network.input("int64"))))

    def run(self, vectors: Array, origins: Array, sentences: Sequence[Steps]) -> None:
        """Takes each sentence to its end. Its origin is the row of `vectors` before its first word."""
        vectors = np.pad(vectors, ((0, 0), (0, 1)))
        vectors[origins] = 0
        vectors[origins, -1] = 1
        active: list[tuple[int, Any]] = [(int(at), steps.send) for at, steps in zip(origins, sentences, strict=True)]
        moves: list[Move | None] = [None] * len(active)
        while True:
            asked: list[int] = []
            waiting = []
            for sentence, move in zip(active, moves, strict=True):
                try:
                    asked += sentence[1](move)
                except StopIteration:
                    continue
                asked.append(sentence[0])
                waiting.append(sentence)
            if not (active := waiting):
                return
            table = np.fromiter(asked, np.int64, len(asked)).reshape(len(active), -1)
            scores = self._score(vectors, table[:, 1:-1] + table[:, -1:], table[:, 0].copy())
            moves = [self.moves[best] for best in scores.argmax(axis=1).tolist()]
