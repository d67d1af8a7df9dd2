"""A float ONNX network as plain layers, with activations and normalisation folded into the convolutions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Floats = NDArray[np.float64]
ROUNDING = ("Conv", "Add", "AveragePool")  # The layers that give new values.


@dataclass
class Layer:
    operator: str
    inputs: list[str]
    output: str
    given: Mapping[str, Any]
    constants: list[Floats] = field(default_factory=list)  # For a convolution, its weights and bias.
    # What each channel's output spans, which includes zero. Bytes saturate beyond the widest.
    lows: Floats = field(default_factory=lambda: np.zeros(0))
    highs: Floats = field(default_factory=lambda: np.zeros(0))


def greatest_weight(layer: Layer) -> int:
    """Without VNNI a CPU adds two products in 16 bits. Seven-bit weights cannot overflow that."""
    return 127 if layer.given["group"] > 1 else 63


def layers_of(model: onnx.ModelProto) -> list[Layer]:
    """An activation only bounds its convolution's range, which integers do anyway."""
    known = {each.name: numpy_helper.to_array(each).astype(np.float64) for each in model.graph.initializer}
    makers: dict[str, Layer] = {}
    for node in model.graph.node:
        given = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        inputs, output = [name for name in node.input if name and name not in known], node.output[0]
        if node.op_type == "Constant":
            known[output] = numpy_helper.to_array(given["value"])
        elif not inputs:
            known[output] = known[node.input[0]]
        elif node.op_type in ("Relu", "Clip"):
            makers[output] = makers.pop(inputs[0])
            makers[output].output = output
        else:
            constants = [known[name] for name in node.input if name in known]
            makers[output] = Layer(node.op_type, inputs, output, given, constants)
    return _taking_rgb(list(makers.values()))


def _taking_rgb(layers: list[Layer]) -> list[Layer]:
    """The first convolution takes the picture less a grey `zero`, with which it is padded."""
    mean, spread = np.zeros(3), np.ones(3)
    if layers[0].operator == "Sub":
        mean, spread = (layers.pop(0).constants[0].ravel() for _ in range(2))
    first, zero = layers[0], round(mean.mean() * 255)
    weights = first.constants[0] / spread[:, None, None]
    first.constants = [weights, first.constants[1] + weights.sum(axis=(2, 3)) @ (zero / 255 - mean)]
    first.inputs, first.given = ["rgb"], {**first.given, "zero": zero}
    return layers
