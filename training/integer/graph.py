"""Writes layers as ONNX Runtime's integer operators, channels last.

The runtime's own quantiser keeps the float graph's layout. Its first layer, resizing, pooling and unfolding
then cost more than all the rest, so each of those is rewritten here as something that the runtime does well.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import helper, numpy_helper

from training.integer.layers import Layer, greatest_weight

_GREATEST_LOGIT = 8.0
_PACKED_PX = 4  # Neighbouring pixels that the first layer takes as one, for want of channels.


class _Bytes(NamedTuple):
    """A tensor whose values are (byte − zero) × step."""

    name: str
    step: float
    zero: int


def twin_of(model: onnx.ModelProto, layers: Sequence[Layer]) -> bytes:
    """An ONNX file that takes RGB bytes, channels last, and has the model's outputs and metadata."""
    graph = _IntegerGraph(layers).written([output.name for output in model.graph.output])
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    twin = helper.make_model(graph, opset_imports=operators, ir_version=model.ir_version)
    twin.metadata_props.extend(model.metadata_props)
    return twin.SerializeToString()


class _IntegerGraph:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._makers = {layer.output: layer for layer in layers}
        self._nodes: list[onnx.NodeProto] = []
        self._stored: list[onnx.TensorProto] = []
        self._made: dict[str, _Bytes] = {}

    def written(self, outputs: Sequence[str]) -> onnx.GraphProto:
        for output, write in zip(outputs, (self._probabilities, self._features), strict=False):
            write(self._makers[self._makers[output].inputs[0]])
            self._nodes[-1].output[0] = output
        rgb = helper.make_tensor_value_info("rgb", onnx.TensorProto.UINT8, [1, "height", "width", 3])
        results = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        return helper.make_graph(self._nodes, "integer", [rgb], results, self._stored)

    def _probabilities(self, last: Layer) -> None:
        """Each plane's logits get a step of their own."""
        block = last.given.get("blocksize", 1)
        head = self._makers[last.inputs[0]] if block > 1 else last
        reach = np.maximum(-head.lows, head.highs).reshape(-1, block**2).max(axis=1)
        steps = np.minimum(1.5 * reach, _GREATEST_LOGIT) / 127
        (weights, bias), units = head.constants, np.repeat(steps, block**2)
        in_steps = replace(head, constants=[weights / units.reshape(-1, 1, 1, 1), bias / units])
        cells = self._convolved(in_steps, _Bytes("", 1, 128)).name
        rows, columns = (self._node("Shape", cells, start=axis, end=axis + 1) for axis in (1, 2))
        height, width = (self._node("Mul", side, np.array([block])) for side in (rows, columns))
        # One axis moves at a time, which the runtime does in blocks.
        lines = self._node("Transpose", self._shaped(cells, -1, len(steps) * block, block), perm=[1, 0, 2])
        lines = self._node("Transpose", self._shaped(lines, -1, block, rows, width), perm=[0, 2, 1, 3])
        planes, zeros = self._shaped(lines, 1, -1, height, width), np.full(len(steps), 128, np.uint8)
        self._node("Sigmoid", self._node("DequantizeLinear", planes, np.float32(steps), zeros, axis=1))

    def _features(self, joined: Layer) -> None:
        parts = [self._bytes(name) for name in joined.inputs]
        self._node("Concat", *(self._node("DequantizeLinear", *_operands(part)) for part in parts), axis=3)

    def _bytes(self, name: str) -> _Bytes:
        if name not in self._made:
            layer = self._makers[name]
            write = {"Conv": self._convolved, "Add": self._added, "AveragePool": self._pooled}
            self._made[name] = write[layer.operator](layer, _coding_of(layer))
        return self._made[name]

    def _added(self, layer: Layer, target: _Bytes) -> _Bytes:
        first, maker = self._bytes(layer.inputs[0]), self._makers[layer.inputs[1]]
        second = self._doubled(maker, first) if maker.operator == "Resize" else self._bytes(maker.output)
        operands = *_operands(first), *_operands(second), *_operands(target)[1:]
        return target._replace(name=self._node("QLinearAdd", *operands))

    def _doubled(self, resizing: Layer, like: _Bytes) -> _Bytes:
        """The layer before gives each pixel twice, and each row is then copied."""
        narrowing = self._makers[resizing.inputs[0]]
        twice = replace(narrowing, constants=[np.concatenate([each] * 2) for each in narrowing.constants])
        wide = self._convolved(twice, _coding_of(narrowing))
        tall = self._node("Concat", wide.name, wide.name, axis=2)
        return wide._replace(name=self._node("Reshape", tall, self._node("Shape", like.name)))

    def _pooled(self, layer: Layer, target: _Bytes) -> _Bytes:
        side, count = layer.given["kernel_shape"][0], len(layer.lows)
        given = {"strides": [side, side], "pads": [0] * 4, "group": count}
        constants = [np.full((count, 1, side, side), side**-2), np.zeros(count)]
        return self._convolved(replace(layer, given=given, constants=constants), target)

    def _convolved(self, layer: Layer, target: _Bytes) -> _Bytes:
        if layer.inputs[0] == "rgb":
            return self._first(layer, target)
        return self._convolution(self._bytes(layer.inputs[0]), layer, target)

    def _first(self, layer: Layer, target: _Bytes) -> _Bytes:
        """Its stride is 2, so each packed pixel gives two."""
        weights, bias = layer.constants
        count, _, rows, columns = weights.shape
        pad, reach = layer.given["pads"][0], 2 if columns == 3 else 3
        spaced = np.zeros((2, count, 3, rows, reach * _PACKED_PX))
        for pixel, own in enumerate(spaced):
            own[..., _PACKED_PX + 2 * pixel - pad :][..., :columns] = weights
        packed = spaced.reshape(2 * count, 3, rows, reach, _PACKED_PX).transpose(0, 4, 1, 2, 3)
        given = {"strides": [2, 1], "pads": [pad, 1, pad, reach - 2], "group": 1}
        constants = [packed.reshape(2 * count, -1, rows, reach), np.tile(bias, 2)]
        source = _Bytes(self._shaped("rgb", 0, 0, -1, 3 * _PACKED_PX), 1 / 255, layer.given["zero"])
        pairs = self._convolution(source, replace(layer, given=given, constants=constants), target)
        return target._replace(name=self._shaped(pairs.name, 0, 0, -1, count))

    def _convolution(self, source: _Bytes, layer: Layer, target: _Bytes) -> _Bytes:
        weights, bias = layer.constants
        steps = np.abs(weights).max(axis=(1, 2, 3)) / greatest_weight(layer)
        # A filter that training has emptied must still have room for its bias.
        steps = np.maximum(steps, np.abs(bias) / source.step / 2**30 + 1e-12)
        filters = (
            np.round(weights / steps.reshape(-1, 1, 1, 1)).astype(np.int8),
            np.float32(steps),
            np.int8(0),
        )
        whole_bias = np.round(bias / steps / source.step).astype(np.int32)
        given = {key: layer.given[key] for key in ("strides", "pads", "group")}
        operands = *_operands(source), *filters, *_operands(target)[1:], whole_bias
        return target._replace(name=self._node("QLinearConv", *operands, channels_last=1, **given))

    def _shaped(self, name: str, *sides: int | str) -> str:
        named = [side if isinstance(side, str) else np.array([side]) for side in sides]
        is_fixed = not any(isinstance(side, str) for side in sides)
        return self._node(
            "Reshape", name, np.array(sides) if is_fixed else self._node("Concat", *named, axis=0)
        )

    def _node(self, operator: str, *operands: Any, **given: Any) -> str:
        """Operands are names of tensors, or values to store."""
        names = [each if isinstance(each, str) else self._store(each) for each in operands]
        domain = "com.microsoft" if operator.startswith("QLinear") else ""
        self._nodes.append(
            helper.make_node(operator, names, [f"t{len(self._nodes)}"], domain=domain, **given)
        )
        return self._nodes[-1].output[0]

    def _store(self, values: Any) -> str:
        self._stored.append(numpy_helper.from_array(np.asarray(values), f"c{len(self._stored)}"))
        return self._stored[-1].name


def _coding_of(layer: Layer) -> _Bytes:
    low, high = float(layer.lows.min()), float(layer.highs.max())
    return _Bytes("", (high - low) / 255, round(-low * 255 / (high - low)))


def _operands(tensor: _Bytes) -> tuple[str, np.float32, np.uint8]:
    return tensor.name, np.float32(tensor.step), np.uint8(tensor.zero)
