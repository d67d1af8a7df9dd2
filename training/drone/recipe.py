"""The drone model. It learns from the labels where there are any, and from a teacher everywhere else."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.drone.channels import CELL_PX, PLANE_NAMES, Channel
from training.drone.mix import load_stock, training_sample
from training.drone.teacher import FEATURES, TeacherHead, foundation_features
from training.losses import by_plane, cross_entropy, dice_loss
from training.network import PyramidNet
from training.recipe import Augmentation, Batch, Recipe, Sampler

_STAGES = ((128, 2), (96, 2), (64, 1), (32, 1))
_WEIGHTS = (2, 1.3, 1.2, 3, 3, 3, 3, 3)  # Of each plane's cross-entropy: the small classes cover few pixels.
_TAUGHT_WEIGHT = 0.7
_SOURCES = [
    "DroneDeploy",
    "Aeroscapes",
    "Minsk OSM community",
    "Shadow_Casting_Object_Segmentation",
    "pesquisaMMQ",
    "OpenDroneMap sample sets",
    "HOT and OpenAerialMap",
    "Massachusetts Buildings",
    "Humans in the Loop and MBRSC",
    "CrackSC",
    "generated buildings and people",
    "DINOv2 as teacher",
]


def _networks() -> Mapping[str, nn.Module]:
    return {
        "drone": PyramidNet(len(Channel), _STAGES),
        "teacher": TeacherHead(len(Channel)),
        "imitation": nn.Conv2d(_STAGES[1][0], FEATURES, 1),
    }


def _sampler(data: Path) -> Sampler:
    return partial(training_sample, stock=load_stock(data))


def _plane_losses(logits: Tensor, labels: Tensor, known: Tensor) -> list[Tensor]:
    return [
        weight * cross_entropy(*plane) + 0.4 * dice_loss(*plane)
        for weight, plane in zip(_WEIGHTS, by_plane(logits, labels, known), strict=True)
    ]


def _losses(networks: nn.ModuleDict, batch: Batch) -> Mapping[str, Tensor]:
    student = networks["drone"]
    inner: list[Tensor] = []
    with student.get_submodule("stages.1").register_forward_hook(lambda _, __, out: inner.append(out)):
        logits = student(batch.rgb).float()
    normalised = (batch.rgb - student.get_buffer("mean")) / student.get_buffer("spread")
    features = foundation_features(normalised)
    advised = networks["teacher"](normalised, features).float()
    labels = functional.avg_pool2d(batch.labels, CELL_PX)
    known = functional.avg_pool2d(batch.known, CELL_PX).gt(0.9).float()
    targets = torch.lerp((advised.detach() * 1.5).sigmoid(), labels, known)
    trust = known + (1 - known) * _TAUGHT_WEIGHT
    wanted = functional.interpolate(features[-1], inner[0].shape[2:], mode="bilinear")
    likeness = functional.cosine_similarity(networks["imitation"](inner[0]).float(), wanted)
    return dict(zip(PLANE_NAMES, _plane_losses(logits, targets, trust), strict=True)) | {
        "teacher": 0.5 * torch.stack(_plane_losses(advised, labels, known)).sum(),
        "imitation": 2 * (1 - likeness.mean()),
    }


RECIPE = Recipe(
    networks=_networks,
    sampler=_sampler,
    losses=_losses,
    metadata={
        "drone": {
            "name": "Soffit drone",
            "version": "1",
            "task": "drone",
            "tile_size": 512,
            "sources": _SOURCES,
            "class_names": dict(enumerate(PLANE_NAMES)),
        }
    },
    augmentation=Augmentation(turn_degrees=12, hue_degrees=16, grey_share=0.02),
    goes_on_from_onnx=False,
)
