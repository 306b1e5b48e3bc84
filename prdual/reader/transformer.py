"""Runs BERT, RoBERTa and DeBERTa-v3 checkpoints on onnxruntime in 8 bits, straight from their safetensors.

Each text runs alone and each token is scaled alone, so no answer depends on its batch.
"""

import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, cast

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from prdual.model.arrays import Array
from prdual.reader.checkpoints import LONGEST

WEIGHT_RANGE = 63
"""Weights take 7 bits, since processors without VNNI overflow on sums of 8-bit products."""


class _Graph:
    """Adding a node returns the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: dict[str, Array] = {}

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"node{len(self.nodes)}"], **attributes))
        return f"node{len(self.nodes) - 1}"

    def _constant(self, value: Any) -> str:
        self.constants[name := f"constant{len(self.constants)}"] = np.ascontiguousarray(value).reshape(np.shape(value))
        return name

    def dense(self, rows: str, weights: Array, bias: Array) -> str:
        steps = np.abs(weights).max(axis=1) / WEIGHT_RANGE + np.float32(1e-12)
        rounded = np.rint(weights / steps[:, None]).astype(np.int8).T
        scales = self.add("ReduceMax", self.add("Abs", rows), axes=[-1])
        small = self.add("QuantizeLinear", self.add("Div", rows, scales), np.float32(1 / 127), np.uint8(128))
        product = self.add(
            "MatMulIntegerToFloat", small, rounded, np.float32(1 / 127), steps, np.uint8(128), domain="com.microsoft"
        )
        return self.add("Add", self.add("Mul", product, scales), bias)

    def session(self, inputs: Mapping[str, int], output: str) -> onnxruntime.InferenceSession:
        graph = helper.make_graph(
            self.nodes,
            "transformer",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            [numpy_helper.from_array(value, name) for name, value in self.constants.items()],
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_mem_pattern = 1, False
        model = helper.make_model(graph, ir_version=8, opset_imports=versions)
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


class Transformer:
    def __init__(self, config: Path, weights: Path) -> None:
        self.config: dict[str, Any] = json.loads(config.read_text(encoding="utf-8"))
        self._file = cast(Any, safe_open(str(weights), "numpy"))
        # The encoder's tensors have the architecture's name in front, and the head's do not.
        self._names = {own: name for name in list(self._file.keys()) for own in (name.partition(".")[2], name)}
        self._relative = self.config["model_type"] == "deberta-v2"
        self._words = self._file.get_slice(self._names["embeddings.word_embeddings.weight"])
        self._heads, self._width = self.config["num_attention_heads"], self.config["hidden_size"]
        if not self._relative:
            first = self.config["pad_token_id"] + 1 if "roberta" in self.config["model_type"] else 0
            self._positions = self.tensor("embeddings.position_embeddings.weight")[first:]
            self._segments = self.tensor("embeddings.token_type_embeddings.weight")
        self._session = self._build()

    def tensor(self, name: str) -> Array:
        found: Array = self._file.get_tensor(self._names[name]).astype(np.float32)
        return found

    def affine(self, name: str) -> tuple[Array, Array]:
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def states(self, ids: list[int], segments: list[int]) -> Array:
        """The last layer's state for each word piece."""
        rows, size = np.concatenate([self._words[at : at + 1] for at in ids]).astype(np.float32), len(ids)
        if self._relative:
            distances = np.arange(size)[:, None] - np.arange(size) + size - 1
            span = np.array([LONGEST - size]), np.array([LONGEST + size - 1])
            inputs = {
                "rows": rows,
                "distances": np.tile(distances, (self._heads, 1, 1)),
                "low": span[0],
                "high": span[1],
            }
            inputs["turned"] = np.ascontiguousarray(inputs["distances"].transpose(0, 2, 1))
        else:
            inputs = {
                "rows": rows + self._positions[:size] + self._segments[np.minimum(segments, len(self._segments) - 1)]
            }
        states: Array = self._session.run(None, inputs)[0]
        return states

    def _build(self) -> onnxruntime.InferenceSession:
        graph = _Graph()

        def normalised(rows: str, name: str) -> str:
            return graph.add("LayerNormalization", rows, *self.affine(name), epsilon=self.config["layer_norm_eps"])

        rows = normalised("rows", "embeddings.LayerNorm")
        for number in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            attended = graph.dense(self._attention(graph, rows, layer), *self.affine(f"{layer}.attention.output.dense"))
            rows = normalised(graph.add("Add", attended, rows), f"{layer}.attention.output.LayerNorm")
            inner = graph.add(
                "Gelu", graph.dense(rows, *self.affine(f"{layer}.intermediate.dense")), domain="com.microsoft"
            )
            outer = graph.dense(inner, *self.affine(f"{layer}.output.dense"))
            rows = normalised(graph.add("Add", outer, rows), f"{layer}.output.LayerNorm")
        whole = dict.fromkeys(("distances", "turned", "low", "high") * self._relative, TensorProto.INT64)
        return graph.session({"rows": TensorProto.FLOAT} | whole, rows)

    def _attention(self, graph: _Graph, rows: str, layer: str) -> str:
        size, suffix = self._width // self._heads, "_proj" * self._relative
        query, key, value = (
            self.affine(f"{layer}.attention.self.{part}{suffix}") for part in ("query", "key", "value")
        )
        scale = np.float32((size * (3 if self._relative else 1)) ** -0.5)
        query = query[0] * scale, query[1] * scale
        joined = graph.dense(rows, *(np.concatenate(parts) for parts in zip(query, key, value, strict=True)))
        split = graph.add("Transpose", graph.add("Reshape", joined, [-1, 3, self._heads, size]), perm=[1, 2, 0, 3])
        queries, keys, values = (graph.add("Gather", split, np.int64(part)) for part in range(3))
        scores = graph.add("FusedMatMul", queries, keys, transB=1, domain="com.microsoft")
        if self._relative:

            def by_distance(content: str, projection: tuple[Array, Array], index: str) -> str:
                # In single precision the product varies with the number of threads, and 8-bit rounding magnifies that.
                table = (self._distances @ projection[0].T + projection[1]).astype(np.float32)
                table = table.reshape(-1, self._heads, size)
                near = graph.add("Slice", table.transpose(1, 0, 2), "low", "high", [1])
                products = graph.add("FusedMatMul", content, near, transB=1, domain="com.microsoft")
                return graph.add("GatherElements", products, index, axis=2)

            to_content = graph.add("Transpose", by_distance(keys, query, "turned"), perm=[0, 2, 1])
            scores = graph.add("Add", graph.add("Add", scores, by_distance(queries, key, "distances")), to_content)
        mixed = graph.add("MatMul", graph.add("Softmax", scores, axis=-1), values)
        return graph.add("Reshape", graph.add("Transpose", mixed, perm=[1, 0, 2]), [-1, self._width])

    @cached_property
    def _distances(self) -> Array:
        """DeBERTa's embedding of each distance from 1 - LONGEST up. Far ones share logarithmic buckets."""
        table, (gain, bias) = self.tensor("encoder.rel_embeddings.weight"), self.affine("encoder.LayerNorm")
        table -= table.mean(axis=1, keepdims=True)
        table = table / np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"]) * gain + bias
        distances, half = np.arange(1 - LONGEST, LONGEST), self.config["position_buckets"] // 2
        farthest = (self.config["max_position_embeddings"] - 1) / half
        far = np.ceil(np.log(np.maximum(np.abs(distances), half) / half) / np.log(farthest) * (half - 1)) + half
        buckets = np.where(np.abs(distances) <= half, distances, np.sign(distances) * far).astype(int)
        found: Array = table[buckets + 2 * half].astype(float)
        return found
