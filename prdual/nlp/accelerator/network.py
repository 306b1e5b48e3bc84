"""Builds small networks from arrays of weights and runs them in onnxruntime.

It picks its kernels by what the processor can do, and computes a row alike whatever other rows come with it.
"""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np
import onnxruntime
from onnx import AttributeProto, ModelProto, TensorProto

from prdual.model.arrays import Array

Runner = Callable[..., Array]

_TYPES = {"float32": TensorProto.FLOAT, "int64": TensorProto.INT64, "uint8": TensorProto.UINT8}


class Network:
    """A new or saved ONNX graph. Adding a step returns the name of its result."""

    def __init__(self, saved: bytes | None = None) -> None:
        self._model = (
            ModelProto.FromString(saved) if saved else ModelProto(ir_version=8, opset_import=[{"version": 17}])
        )
        self.graph = self._model.graph
        self._numbers = count()

    def input(self, kind: str) -> str:
        name = f"input{len(self.graph.input)}"
        self.graph.input.add(name=name, type={"tensor_type": {"elem_type": _TYPES[kind]}})
        return name

    def add(
        self, operator: str, *inputs: str | Array | list[int], to: str = "", **attributes: float | list[int]
    ) -> str:
        names = [value if isinstance(value, str) else self._constant(np.asarray(value)) for value in inputs]
        name = to or f"step{next(self._numbers)}"
        settings = [{"name": key, **_attribute(value)} for key, value in attributes.items()]
        self.graph.node.add(op_type=operator, input=names, output=[name], attribute=settings)
        return name

    def affine(self, rows: str, weights: Array, bias: Array) -> str:
        return self.add("Add", self.add("MatMul", rows, weights.T), bias)

    def maxout(self, rows: str, weights: Array, bias: Array) -> str:
        """`weights` has the shape (outputs, pieces, inputs)."""
        return self.add("Max", *(self.affine(rows, weights[:, i], bias[:, i]) for i in range(bias.shape[1])))

    def runner(self, output: str) -> Runner:
        """A function from the inputs, in their order, to one result. It uses one thread, as each core has a worker."""
        del self.graph.output[:]
        self.graph.output.add(name=output)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # It would keep a plan of memory for each shape of input, and shapes seldom recur.
        options.enable_mem_pattern = False
        session = onnxruntime.InferenceSession(self._model.SerializeToString(), options, ["CPUExecutionProvider"])
        names = [value.name for value in self.graph.input]
        return lambda *inputs: session.run([output], dict(zip(names, inputs, strict=True)))[0]

    def _constant(self, value: Array) -> str:
        name = f"constant{len(self.graph.initializer)}"
        kind = _TYPES[value.dtype.name]
        self.graph.initializer.add(name=name, dims=value.shape, data_type=kind, raw_data=value.tobytes())
        return name


def _attribute(value: float | list[int]) -> dict[str, Any]:
    if isinstance(value, list):
        return {"type": AttributeProto.INTS, "ints": value}
    return (
        {"type": AttributeProto.INT, "i": value}
        if isinstance(value, int)
        else {"type": AttributeProto.FLOAT, "f": value}
    )
