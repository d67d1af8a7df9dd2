"""What a model's recipe tells the training loop."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from training.dice import Dice
from training.pictures import Bytes

if TYPE_CHECKING:
    from torch import Tensor, nn

UNKNOWN = 255  # In a label plane: no loss is taken here.
# Gives a square of one size: three planes of colour, then the label planes. On Windows and macOS it is
# pickled for the workers, so it cannot be a local function.
Sampler = Callable[[Dice], Bytes]


@dataclass(frozen=True)
class Augmentation:
    """Done to each batch on the training device, so that one costly sample serves many times."""

    crop_px: int = 256
    zoom_octaves: float = 0.35
    turn_degrees: float = 10
    perspective: float = 0.1
    sag: float = 0.0  # Of half the crop.
    unwarped_share: float = 0.3  # Resampling softens, so some crops are left sharp.
    flip_horizontally: bool = True
    flip_vertically: bool = False
    quarter_turn_share: float = 0.0
    hue_degrees: float = 10
    grey_share: float = 0.04
    unlit_share: float = 0.0  # Of crops that keep their own light and camera.


@dataclass(frozen=True)
class Batch:
    rgb: "Tensor"  # 0 to 1.
    labels: "Tensor"  # The planes' values; fractional along edges.
    known: "Tensor"  # 1 where a label counts, else 0.
    zoom_octaves: "Tensor"  # How far each crop was enlarged.


@dataclass(frozen=True)
class Recipe:
    # The models by file stem. Each gives logits; its export ends in a sigmoid.
    networks: Callable[[], Mapping[str, "nn.Module"]]
    sampler: Callable[[Path], Sampler]  # From the data folder.
    # Named terms, which are summed. On a GPU this runs as a captured graph, so it must not depend on the
    # values in a tensor for its flow or its shapes, nor copy any data to or from the host.
    losses: Callable[["nn.ModuleDict", Batch], Mapping[str, "Tensor"]]
    metadata: Mapping[str, Mapping[str, Any]]  # By file stem.
    augmentation: Augmentation
    batch_size: int = 32
    learning_rate: float = 2e-3
    goes_on_from_onnx: bool = True  # Not if the losses need networks that are never exported.
    report_every_s: float = 20
    accuracy: Callable[["nn.ModuleDict"], Mapping[str, float]] = lambda networks: {}  # Added to each report.
