"""The buildings model."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from torch import Tensor, nn

from inference.buildings.channels import COARSEST_WORKING_M, PLANES
from training.buildings.mix import FULL, training_sample
from training.buildings.sources import load_sources
from training.losses import by_plane, cross_entropy, dice_loss
from training.network import PyramidNet
from training.recipe import Augmentation, Batch, Recipe, Sampler

# Outlines are smooth at the working scale, so the decoder stops at stride 4 and spends the time on context.
_STAGES = ((160, 2), (128, 2), (80, 2), (32, 2))


def _sampler(data: Path) -> Sampler:
    return partial(training_sample, sources=load_sources(data))


def _losses(networks: nn.ModuleDict, batch: Batch) -> Mapping[str, Tensor]:
    building, edge = by_plane(networks["buildings"](batch.rgb).float(), batch.labels / FULL, batch.known)
    return {
        "building": 2 * cross_entropy(*building) + dice_loss(*building),
        "edge": cross_entropy(*edge) + 0.5 * dice_loss(*edge),
    }


RECIPE = Recipe(
    networks=lambda: {"buildings": PyramidNet(len(PLANES), _STAGES, unfold=4)},
    sampler=_sampler,
    losses=_losses,
    metadata={
        "buildings": {
            "name": "Soffit buildings",
            "version": "1",
            "task": "buildings",
            "tile_size": 512,
            "resolution": round(COARSEST_WORKING_M * 100),
            "class_names": dict(enumerate(PLANES)),
            "sources": [
                "Massachusetts Buildings, Mnih 2013",
                "HOT, OpenAerialMap and OpenStreetMap contributors",
                "Humans in the Loop and MBRSC",
                "DroneDeploy",
                "Shadow_Casting_Object_Segmentation",
                "OpenDroneMap sample sets",
                "generated streets",
            ],
        }
    },
    augmentation=Augmentation(
        zoom_octaves=0.2,
        perspective=0.02,
        unwarped_share=0.65,
        flip_horizontally=False,  # The sampler turns and mirrors, and leaves some cuts north up.
        hue_degrees=20,
        grey_share=0.08,
        unlit_share=0.25,
    ),
    batch_size=48,
)
