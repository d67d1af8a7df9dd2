"""The first ranges of a twin's layers."""

from collections.abc import Sequence

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

from training.integer.layers import ROUNDING, Layer

_KEPT_SHARE = 0.93  # Of pictures, whose extremes the first ranges hold. A few are wider by far.


def calibrate(model: onnx.ModelProto, layers: Sequence[Layer], pictures: NDArray[np.float32]) -> None:
    """Sets each layer's range from what the float model gives."""
    rounding = [layer for layer in layers if layer.operator in ROUNDING]
    opened = onnx.load_from_string(model.SerializeToString())
    del opened.graph.output[:]
    opened.graph.output.extend(onnx.helper.make_empty_tensor_value_info(layer.output) for layer in rounding)
    session = onnxruntime.InferenceSession(opened.SerializeToString(), providers=["CPUExecutionProvider"])
    extremes = [
        [(each.min(axis=(0, 2, 3)), each.max(axis=(0, 2, 3))) for each in session.run(None, {"rgb": rgb})]
        for rgb in pictures[:, None]
    ]
    for layer, *by_picture in zip(rounding, *extremes, strict=True):
        lows, highs = np.array(by_picture).swapaxes(0, 1)
        layer.lows = np.quantile(lows, 1 - _KEPT_SHARE, axis=0).clip(max=0)
        layer.highs = np.quantile(highs, _KEPT_SHARE, axis=0).clip(min=0)
