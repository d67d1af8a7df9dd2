"""The road model."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from torch import Tensor, nn

from inference.road.channels import Channel
from training.losses import by_plane, cross_entropy, dice_loss
from training.network import PyramidNet
from training.recipe import Augmentation, Batch, Recipe, Sampler
from training.road.mix import training_sample
from training.road.sources import load_sources

_ENCODER = "efficientnet_lite0.ra_in1k"
_STAGES = ((128, 2), (96, 2), (64, 2), (32, 1), (16, 1))
_SOURCES = [
    "RDD2022",
    "CrackSC",
    "Passos and others (DNIT)",
    "Fan and others 2019",
    "Dais, Bal, Smyrou and Sarhosis 2021",
    "OpenDroneMap samples and other drone photos",
    "Aeroscapes",
    "DroneDeploy",
    "CarND-LaneLines-P1",
    "Texture Haven",
    "Poly Haven",
    "three.js",
    "TexturesFinder",
    "Confined_Masonry_Defects",
    "generated distress",
]


def _sampler(data: Path) -> Sampler:
    return partial(training_sample, sources=load_sources(data))


def _losses(networks: nn.ModuleDict, batch: Batch) -> Mapping[str, Tensor]:
    planes = by_plane(networks["road"](batch.rgb).float(), batch.labels, batch.known)
    road, crack, pothole, ravelling, alligator, along, across = planes

    def sparse(plane: tuple[Tensor, ...], weight: float) -> Tensor:
        overlap = dice_loss(*plane) + dice_loss(*plane, per_picture=True)
        return weight * cross_entropy(*plane) + 0.4 * overlap

    return {
        "road": 0.7 * cross_entropy(*road),
        "crack": 1.6 * sparse(crack, 4),
        "pothole": 1.3 * sparse(pothole, 3),
        "ravelling": cross_entropy(*ravelling) + 0.15 * dice_loss(*ravelling),
        "alligator": 1.5 * cross_entropy(*alligator) + 0.4 * dice_loss(*alligator),
        "along": 0.7 * sparse(along, 3),
        "across": 0.7 * sparse(across, 3),
    }


RECIPE = Recipe(
    networks=lambda: {"road": PyramidNet(len(Channel), _STAGES, encoder=_ENCODER)},
    sampler=_sampler,
    losses=_losses,
    metadata={
        "road": {
            "name": "Soffit road",
            "version": "1",
            "task": "road",
            "teachable": True,
            "tile_size": 512,
            "sources": _SOURCES,
            "class_names": {channel.value: channel.name.lower() for channel in Channel},
        }
    },
    augmentation=Augmentation(
        crop_px=320,
        zoom_octaves=0.25,
        turn_degrees=9,
        unwarped_share=0.4,
        flip_vertically=True,
        hue_degrees=25,
    ),
    batch_size=20,
    learning_rate=1.3e-3,
)
