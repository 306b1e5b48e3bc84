"""A small sentence encoder on the CPU, which tells how alike two names or two wordings are in meaning."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from prdual.model.progress import Progress
from prdual.nlp import hub
from prdual.nlp.cache import cached

if TYPE_CHECKING:
    from prdual.nlp.accelerator.network import Network

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
SIZE = 384
LONGEST = 32
"""Word pieces of a text that are read. Time grows faster than this."""
PIECES_AT_ONCE = 256
"""Fewer take more calls of the model, and more fall out of the processor's cache."""

REMEMBERED = 40_000
"""Vectors that a process keeps at hand, since a tagger asks for the same words again and again."""
_recent: dict[str, bytes] = {}

Vectors = NDArray[np.float32]


def fetch(progress: Progress | None = None) -> list[Path]:
    return hub.fetch(REPOSITORY, REVISION, FILES, progress)


class Encoder:
    def __init__(self) -> None:
        from tokenizers import Tokenizer

        from prdual.nlp.accelerator.network import Network

        model, tokenizer = fetch()
        network = Network(model.read_bytes())
        _scale_each_row(network)
        self._run = network.runner(network.graph.output[0].name)
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self._opening, self._closing = self._tokenizer.encode("", padding=None).ids

    def _split(self, text: str) -> list[int]:
        pieces = self._tokenizer.encode(text, add_special_tokens=False, padding=None).ids
        return [self._opening, *list(pieces)[:LONGEST], self._closing]

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """Texts of one length go in together, so that none is padded."""
        pieces = [self._split(text) for text in texts]
        lengths = np.array([len(ids) for ids in pieces])
        means = np.empty((len(texts), SIZE), np.float32)
        for length in set(lengths.tolist()):
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, ceil(len(alike) * length / PIECES_AT_ONCE)):
                ids = np.array([pieces[text] for text in batch], dtype=np.int64)
                means[batch] = self._run(ids, np.ones_like(ids), np.zeros_like(ids)).mean(axis=1)
        return unit(means)


def _scale_each_row(network: "Network") -> None:
    """As published, the model rounds a whole batch to 8 bits on one scale, so company would change a text's vector."""
    middle, one, most = np.array(128, np.uint8), np.array(1, np.float32), np.array(127, np.float32)
    readers = defaultdict(list)
    for step in network.graph.node:
        for name in step.input:
            readers[name].append(step)
    for step in [step for step in network.graph.node if step.op_type == "DynamicQuantizeLinear"]:
        [rows], (rounded, scale, zero) = step.input, step.output
        network.graph.node.remove(step)
        scales = network.add("Div", network.add("ReduceMax", network.add("Abs", rows), axes=[-1]), most)
        network.add("QuantizeLinear", network.add("Div", rows, scales), one, middle, to=rounded)
        network.add("Identity", middle, to=zero)
        # onnxruntime may fuse this scale into the product, which is right only if it is one number.
        network.add("Identity", one, to=scale)
        for product in [product for both in readers[scale] for product in readers[both.output[0]]]:
            result, product.output[0] = product.output[0], f"{product.output[0]} unscaled"
            network.add("Mul", product.output[0], scales, to=result)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    return scaled


@cache
def encoder() -> Encoder:
    return Encoder()


def encode(folder: Path | None, texts: Sequence[str]) -> Vectors:
    """A unit vector for each text, through the cache in a folder. Half precision keeps the cache small."""
    if len(_recent) > REMEMBERED:
        _recent.clear()
    missing = [text for text in texts if text not in _recent]
    packed = cached(
        folder and folder / f"vectors-{REPOSITORY.partition('/')[2]}.sqlite",
        missing,
        lambda new: [vector.tobytes() for vector in encoder().vectors(new).astype(np.float16)] if new else [],
    )
    known = dict(zip(missing, packed, strict=True))
    whole = b"".join([known.get(text) or _recent[text] for text in texts])
    _recent.update(known)
    return np.frombuffer(whole, dtype=np.float16).reshape(-1, SIZE).astype(np.float32)
