"""The wall model and its crack screen."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from torch import Tensor, nn
from torch.nn import functional

from inference.wall.channels import SCREEN_CELL_PX, SCREEN_LEVEL, SIZE_OCTAVES, Channel
from training.losses import by_plane, cross_entropy, dice_loss
from training.network import PyramidNet, Residual, convolution
from training.recipe import Augmentation, Batch, Recipe, Sampler
from training.wall.mix import training_sample
from training.wall.scene import SIZE_STEPS
from training.wall.sources import load_sources

_SOURCES = [
    "Dais, Bal, Smyrou and Sarhosis 2021",
    "Confined_Masonry_Defects",
    "MDMCS",
    "Texture Haven",
    "Poly Haven",
    "Uebergame",
    "three.js",
    "TexturesFinder",
    "CrackSC",
    "RDD2022",
    "DroneDeploy",
    "Aeroscapes",
    "Shadow_Casting_Object_Segmentation",
    "pesquisaMMQ",
    "generated walls",
]


class _Screen(nn.Module):
    """A fifth of the main model's work per pixel, on a quarter of the pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.detail = nn.Sequential(
            convolution(3, 16, 4, 2), convolution(16, 32, 3, 2), convolution(32, 48, 3, 2), Residual(48)
        )
        self.context = nn.Sequential(
            convolution(48, 64, 3, 2), Residual(64), nn.Conv2d(64, 48, 1), nn.Upsample(scale_factor=2.0)
        )
        self.head = nn.Sequential(Residual(48), nn.Conv2d(48, 1, 1))

    def forward(self, rgb: Tensor) -> Tensor:
        detail = self.detail(rgb)
        return self.head(detail + self.context(detail))


def _sampler(data: Path) -> Sampler:
    return partial(training_sample, sources=load_sources(data))


def _losses(networks: nn.ModuleDict, batch: Batch) -> Mapping[str, Tensor]:
    planes = by_plane(networks["wall"](batch.rgb).float(), batch.labels, batch.known)
    face, core, masonry, crack, spalling, efflorescence, size = planes
    octaves = size[1] / SIZE_STEPS * SIZE_OCTAVES + batch.zoom_octaves[:, 0]
    size_error = functional.smooth_l1_loss(
        size[0].sigmoid() * SIZE_OCTAVES, octaves, reduction="none", beta=0.2
    )
    crack_cells = functional.max_pool2d((crack[1] * crack[2])[:, None], SCREEN_CELL_PX).gt(0.4).float()
    known_cells = functional.avg_pool2d(crack[2][:, None], SCREEN_CELL_PX).gt(0.9).float()
    # A cracked brick is still one brick, which the few pixels beside cracks must teach.
    near_crack = functional.interpolate(crack_cells, scale_factor=SCREEN_CELL_PX)[:, 0]
    screened = networks["wall-screen"](functional.avg_pool2d(batch.rgb, 2**SCREEN_LEVEL)).float()
    return {
        "face": 0.5 * cross_entropy(*face),
        "core": 2 * cross_entropy(core[0], core[1], core[2] * (1 + 3 * near_crack)),
        "masonry": 0.5 * cross_entropy(*masonry),
        "crack": 4 * cross_entropy(*crack, positive_weight=2)
        + 0.5 * dice_loss(*crack)
        + dice_loss(*crack, per_picture=True),
        "spalling": 1.5 * cross_entropy(*spalling) + 0.3 * dice_loss(*spalling),
        "efflorescence": 1.5 * cross_entropy(*efflorescence) + 0.3 * dice_loss(*efflorescence),
        "size": 0.3 * (size_error * size[2]).sum() / (size[2].sum() + 1),
        "screen": 2 * cross_entropy(screened, crack_cells, known_cells, positive_weight=2)
        + dice_loss(screened, crack_cells, known_cells),
    }


RECIPE = Recipe(
    networks=lambda: {"wall": PyramidNet(len(Channel)), "wall-screen": _Screen()},
    sampler=_sampler,
    losses=_losses,
    metadata={
        "wall": {
            "name": "Soffit wall",
            "version": "1",
            "task": "wall",
            "teachable": True,
            "tile_size": 512,
            "sources": _SOURCES,
            "class_names": {channel.value: channel.name.lower() for channel in Channel},
        },
        "wall-screen": {
            "name": "Soffit crack screen",
            "version": "1",
            "class_names": {0: "crack"},
            "sources": _SOURCES,
        },
    },
    augmentation=Augmentation(
        crop_px=320,
        turn_degrees=28,
        perspective=0.14,
        sag=0.03,
        quarter_turn_share=0.03,
        hue_degrees=14,
        grey_share=0.06,
    ),
    batch_size=32,
)
