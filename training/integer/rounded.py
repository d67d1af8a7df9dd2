"""Layers that round as integers do, and can learn to make up for it."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.integer.layers import ROUNDING, Layer, greatest_weight
from training.tuning.graph import convolved

_RANGE_PACE = 20  # Ranges have further to go than weights.


class RoundedNet(nn.Module):
    """Gives logits. It learns each range, and a change to each weight in units of that filter's size."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        super().__init__()
        self.layers = nn.ModuleList(map(_Rounded, layers))
        self._logits = next(layer.inputs[0] for layer in layers if layer.operator == "Sigmoid")
        self._head = [layer for layer in layers if layer.operator == "Conv"][-1]

    def forward(self, rgb: Tensor) -> Tensor:
        values = {"rgb": rgb}
        for module in self.modules():
            if isinstance(module, _Rounded) and self._logits not in values:
                layer = module.layer
                exact = module(*(values[name] for name in layer.inputs))
                is_rounded = layer.operator in ROUNDING and layer is not self._head
                values[layer.output] = module.rounded(exact) if is_rounded else exact
        return values[self._logits]

    def learnt(self) -> list[Layer]:
        return [module.learnt() for module in self.modules() if isinstance(module, _Rounded)]


class _Rounded(nn.Module):
    weights: Tensor
    bias: Tensor

    def __init__(self, layer: Layer) -> None:
        super().__init__()
        self.layer = layer
        self.widenings = nn.Parameter(torch.zeros(2))
        if layer.operator == "Conv":
            for name, values in zip(("weights", "bias"), layer.constants, strict=True):
                self.register_buffer(name, torch.tensor(values, dtype=torch.float32), persistent=False)
            self.changes = nn.ParameterList(map(torch.zeros_like, (self.weights, self.bias)))

    def forward(self, x: Tensor, other: Tensor | None = None) -> Tensor:
        given = self.layer.given
        if other is not None:
            return x + other
        if self.layer.operator == "Resize":
            return functional.interpolate(x, scale_factor=2.0)
        if self.layer.operator == "DepthToSpace":
            return functional.pixel_shuffle(x, given["blocksize"])
        weights, bias = self._constants()
        step = weights.detach().abs().amax((1, 2, 3), keepdim=True) / greatest_weight(self.layer) + 1e-12
        x = x - given["zero"] / 255 if "zero" in given else x
        return convolved(given, x, weights + _rounding_error(weights, step), bias)

    def rounded(self, x: Tensor) -> Tensor:
        widen_low, widen_high = (self.widenings * _RANGE_PACE).exp()
        low, high = widen_low * float(self.layer.lows.min()), widen_high * float(self.layer.highs.max())
        return _RoundingWithin.apply(x, low, high)

    def _constants(self) -> tuple[Tensor, Tensor]:
        sizes = self.weights.square().mean((1, 2, 3), keepdim=True).sqrt()
        return self.weights + sizes * self.changes[0], self.bias + 0.3 * self.changes[1]

    @torch.no_grad()
    def learnt(self) -> Layer:
        widen_low, widen_high = (self.widenings * _RANGE_PACE).exp().tolist()
        layer = replace(self.layer, lows=self.layer.lows * widen_low, highs=self.layer.highs * widen_high)
        if layer.operator == "Conv":
            layer.constants = [each.double().numpy() for each in self._constants()]
        return layer


def _rounding_error(values: Tensor, step: Tensor) -> Tensor:
    return ((values / step).round() * step - values).detach()


class _RoundingWithin(torch.autograd.Function):
    """Learned step size quantisation (Esser and others 2020), in few passes over the values."""

    @staticmethod
    def forward(context: torch.autograd.function.FunctionCtx, x: Tensor, low: Tensor, high: Tensor) -> Tensor:
        bounds = float(low), float(high)
        step = (bounds[1] - bounds[0]) / 255
        rounded = x.clamp(*bounds).div_(step).round_().mul_(step)
        context.save_for_backward(x, rounded, low, high)
        return rounded

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor]:  # type: ignore[no-untyped-def, override]
        x, rounded, low, high = context.saved_tensors
        within = torch.ops.aten.hardtanh_backward(gradient, x, float(low), float(high))
        by_width = (within * (rounded - x)).sum(dtype=torch.float32) / (high - low)
        above = torch.ops.aten.threshold_backward(gradient, x, float(high)).sum(dtype=torch.float32)
        below = (gradient - within).sum(dtype=torch.float32) - above if low else torch.zeros_like(low)
        return within, below - by_width, above + by_width
