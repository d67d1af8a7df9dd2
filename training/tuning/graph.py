"""A model's ONNX file as a network that can learn. The weights ship in no other form."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from inference.added import ADDED_CLASSES, ADDED_OUTPUT
from survey.errors import InputError
from training.onnx_export import unfold_quickly, write_checked

_ABSENT_LOGIT = -4.0
_ADDED_PACE, _ADDED_HEAD_UNIT = 3, 16.0  # An added class has much further to go.
_ADDED_HEAD = (f"{ADDED_OUTPUT}.weight", f"{ADDED_OUTPUT}.bias")


def convolved(given: Mapping[str, Any], x: Tensor, weights: Tensor, bias: Tensor | None = None) -> Tensor:
    strides, rest = given["strides"], (given["pads"][:2], given["dilations"], given["group"])
    if given["group"] == 1 or x.is_cuda:
        return functional.conv2d(x, weights, bias, strides, *rest)
    # On a CPU, the gradients of depthwise weights and of strided depthwise layers take most of a step.
    dense = functional.conv2d(x, weights.detach(), None if bias is None else bias.detach(), 1, *rest)
    return dense[:, :, :: strides[0], :: strides[1]].contiguous(memory_format=torch.channels_last)


_OPERATORS: Mapping[str, Callable[..., Tensor]] = {
    "Add": lambda _, a, b: a + b,
    "Sub": lambda _, a, b: a - b,
    "Div": lambda _, a, b: a / b,
    "Cast": lambda _, x: x,
    "Identity": lambda _, x: x,
    "Relu": lambda _, x: x.relu(),
    "Clip": lambda _, x, low, high: functional.hardtanh(x, low, high),
    "Resize": lambda _, x, __, zooms: functional.interpolate(x, scale_factor=zooms[2:]),
    "DepthToSpace": lambda given, x: functional.pixel_shuffle(x, given["blocksize"]),
    "Conv": convolved,
    "Sigmoid": lambda _, x: x,  # It ends the network, which is trained on logits.
}


class TunableNet(nn.Module):
    """Gives logits: the model's own planes, then those of the added classes.

    Only a change to each weight is learnt, in units of that filter's size, because the file has the
    normalising layers folded in. Weight decay therefore pulls back towards the model as it came.
    """

    def __init__(self, path: Path, added: Sequence[str]) -> None:
        super().__init__()
        self._model = onnx.load_from_string(path.read_bytes())
        self.metadata = {each.key: json.loads(each.value) for each in self._model.metadata_props}
        graph = self._model.graph
        self._outputs = [graph.output[0].name, *[ADDED_OUTPUT] * bool(added)]
        if new := len(added) - len(self.metadata.get(ADDED_CLASSES, ())):
            _add_planes(graph, new)
            self.metadata[ADDED_CLASSES] = list(added)
        nodes = [
            (node, {each.name: helper.get_attribute_value(each) for each in node.attribute})
            for node in _leading_to(self._outputs, graph)
        ]
        if unknown := {node.op_type for node, _ in nodes} - {*_OPERATORS, "Constant"}:
            cause = f"has layers that cannot be fine-tuned ({', '.join(sorted(unknown))})"
            raise InputError(path, cause, "Start from a model that `soffit train` made for this task.")
        self._constants = {
            node.output[0]: numpy_helper.to_array(given["value"]).tolist()
            for node, given in nodes
            if node.op_type == "Constant"
        }
        self._input, self._stored = graph.input[0].name, [stored.name for stored in graph.initializer]
        self._steps = [
            (node.op_type, given, list(node.input), node.output[0])
            for node, given in nodes
            if node.op_type != "Constant"
        ]
        fixed = {name for node in graph.node if node.op_type in ("Sub", "Div") for name in node.input}
        self.changes = nn.ParameterList()
        for index, stored in enumerate(graph.initializer):
            weights = torch.from_numpy(numpy_helper.to_array(stored).astype(np.float32))
            self.register_buffer(f"start{index}", weights, persistent=False)
            self.register_buffer(f"unit{index}", _unit(stored.name, weights), persistent=False)
            self.changes.append(nn.Parameter(torch.zeros_like(weights), stored.name not in fixed))

    def _weights(self, is_tuned: bool = True) -> dict[str, Tensor]:
        weights = {}
        for index, (name, change) in enumerate(zip(self._stored, self.changes, strict=True)):
            start = self.get_buffer(f"start{index}")
            weights[name] = start + self.get_buffer(f"unit{index}") * change if is_tuned else start
        return weights

    def forward(self, rgb: Tensor, is_tuned: bool = True) -> Tensor:
        values: dict[str, Any] = {"": None, self._input: rgb, **self._constants, **self._weights(is_tuned)}
        for operator, given, inputs, output in self._steps:
            values[output] = _OPERATORS[operator](given, *(values[name] for name in inputs))
        return torch.cat([values[name] for name in self._outputs], dim=1)

    def write(self, metadata: Mapping[str, Any], path: Path) -> None:
        """The same graph with the new weights."""
        model = onnx.load_from_string(self._model.SerializeToString())
        for stored, weights in zip(model.graph.initializer, self._weights().values(), strict=True):
            precision = helper.tensor_dtype_to_np_dtype(stored.data_type)
            stored.CopyFrom(numpy_helper.from_array(weights.detach().numpy().astype(precision), stored.name))
        described = {**self.metadata, **metadata}
        helper.set_model_props(model, {key: json.dumps(value) for key, value in described.items()})
        unfold_quickly(model)
        write_checked(model.SerializeToString(), nn.Sequential(self, nn.Sigmoid()), path, self._outputs)


def _leading_to(outputs: Sequence[str], graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    wanted, nodes = set(outputs), []
    for node in reversed(graph.node):
        if node.output[0] in wanted:
            wanted.update(node.input)
            nodes.append(node)
    return nodes[::-1]


def _unit(name: str, weights: Tensor) -> Tensor:
    if name in _ADDED_HEAD:
        return torch.tensor(_ADDED_HEAD_UNIT)
    size = weights.square().mean((1, 2, 3), keepdim=True).sqrt() if weights.ndim == 4 else torch.tensor(0.3)
    return size * _ADDED_PACE if name.startswith(ADDED_OUTPUT) else size


def _add_planes(graph: onnx.GraphProto, count: int) -> None:
    """They get their own copy of the network, so learning them leaves the other classes alone."""
    makers = {node.output[0]: node for node in graph.node}
    stored = {each.name: each for each in graph.initializer}
    sigmoid = makers[graph.output[0].name]
    unfolding = makers[sigmoid.input[0]]
    head = makers[unfolding.input[0]]
    width = (stored.get(head.input[1]) or stored[makers[head.input[1]].input[0]]).dims[1]
    rows = count * helper.get_node_attr_value(unfolding, "blocksize") ** 2
    fresh = np.zeros((rows, width, 1, 1)), np.full(rows, _ABSENT_LOGIT)
    for name, more in zip(_ADDED_HEAD, fresh, strict=True):
        values = np.concatenate([numpy_helper.to_array(stored[name]), more]) if name in stored else more
        tensor = stored[name] if name in stored else graph.initializer.add()
        tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float32), name))
    if ADDED_OUTPUT in makers:
        return
    shared = {"", graph.input[0].name}
    names = dict(zip((*head.input[1:], sigmoid.output[0]), (*_ADDED_HEAD, ADDED_OUTPUT), strict=True))

    def copy(name: str) -> str:
        if name not in shared and name not in names:
            names[name] = f"{ADDED_OUTPUT}/{name}"
            if name in stored:
                graph.initializer.append(stored[name])
                graph.initializer[-1].name = names[name]
        return names.get(name, name)

    for node in (*_leading_to(head.input[:1], graph), head, unfolding, sigmoid):
        inputs, outputs = map(copy, node.input), map(copy, node.output)
        graph.node.add(op_type=node.op_type, input=inputs, output=outputs, attribute=node.attribute)
    graph.output.append(helper.make_tensor_value_info(ADDED_OUTPUT, onnx.TensorProto.FLOAT, [None] * 4))
