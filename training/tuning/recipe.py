"""A bundled recipe turned to a labelled folder. Where the labels are silent, the starting model speaks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.added import ADDED_CLASSES
from inference.models.foreign import open_foreign
from inference.runtime import load_model
from resources import RESOURCES
from survey.errors import InputError
from survey.legend import bundled_legend
from survey.library import Entry
from survey.library.labelled import labels_of, require_names
from survey.library.records import TRAIN
from training.dice import Dice
from training.loop import train
from training.losses import by_plane, cross_entropy, dice_loss
from training.recipe import Batch, Recipe
from training.run import Run
from training.tuning.graph import TunableNet
from training.tuning.patches import SIDE_PX, Patches, cut_patches, training_sample
from training.tuning.targets import Meanings

_MOST_A_CLASS, _MOST_CHECKED_A_CLASS, _CHECK_SAMPLES = 1000, 24, 24
_KEEPING_WEIGHT = 8


def fine_tune(task: str, bundled: Recipe, run: Run) -> Path:
    start = run.start_from or RESOURCES / "models" / f"{task}.onnx"
    entries = run.entries()
    require_names(entries)
    meanings = _meanings(task, start, entries)
    taught = [entry for entry in entries if entry.split == TRAIN]
    held_out = [entry for entry in entries if entry.split != TRAIN and entry.marks]
    _introduce(meanings, taught, held_out)
    # The generated sample has no labels, so on it the model is only kept as it was.
    samples = sorted((RESOURCES / "samples").glob(f"generated-{task}.jpg"))
    reminders = [Entry(0, path, ()) for path in samples]
    patches = cut_patches(meanings, taught + reminders, _MOST_A_CLASS, Dice(run.seed))
    checked = cut_patches(meanings, held_out, _MOST_CHECKED_A_CLASS, Dice(0)) or patches
    network = TunableNet(start, meanings.added)
    recipe = replace(
        bundled,
        networks=lambda: {task: network},
        sampler=lambda _: partial(training_sample, patches=patches),
        losses=_losses,
        augmentation=replace(bundled.augmentation, crop_px=SIDE_PX - 32, hue_degrees=8, grey_share=0),
        batch_size=32 if torch.cuda.is_available() else 8,
        learning_rate=5e-4,
        report_every_s=5,
        accuracy=partial(_accuracy, "accuracy" if held_out else "training_accuracy", _check_samples(checked)),
    )
    train(recipe, replace(run, start_from=None, pool_size=min(run.pool_size, 256)))
    described = {
        "name": f"{meanings.model.identity['name']}, tuned on {run.data.resolve().name}",
        "version": date.today().isoformat(),
        "sources": [*network.metadata.get("sources", ()), f"{len(taught)} pictures of the user's own"],
        "lessons": [],  # What Teach had fitted to the old weights does not hold for the new.
        "accuracy": "Not measured. Use soffit evaluate.",
    }
    network.write(described, target := run.out / f"{task}.onnx")
    return target


def _meanings(task: str, start: Path, entries: Sequence[Entry]) -> Meanings:
    if open_foreign(start):
        raise InputError(start, "is not one of Soffit's own models", "Only those can be fine-tuned.")
    model, legend = load_model(task, start, load_model(task).planes), bundled_legend(task)
    known = Meanings(task, legend, model, model.metadata.get(ADDED_CLASSES, []))
    names = dict.fromkeys(known.name(mark.label) for entry in entries for mark in entry.marks)
    new = [name for name in names if name != legend.undamaged and not known.planes_of(name)]
    if len(new) > 32:
        raise InputError(
            entries[0].path.parent, f"has {len(new)} new classes", "Train on at most 32 at once."
        )
    return replace(known, added=[*known.added, *new])


def _introduce(meanings: Meanings, taught: Sequence[Entry], held_out: Sequence[Entry]) -> None:
    counts = ", ".join(
        f"{count:,} {meanings.name(label)}{' (new)' * (meanings.name(label) in meanings.added)}"
        for label, count in labels_of(taught).items()
        if count
    )
    device = "GPU" if torch.cuda.is_available() else "CPU"
    click.echo(f"Training on the {device} with {counts}. Pictures held out: {len(held_out)}.", err=True)


def _logits(network: nn.Module, rgb: Tensor, is_tuned: bool = True) -> Tensor:
    logits = network(rgb, is_tuned).float()
    return logits if logits.shape[2:] == rgb.shape[2:] else functional.interpolate(logits, rgb.shape[2:])


def _losses(networks: nn.ModuleDict, batch: Batch) -> Mapping[str, Tensor]:
    (network,) = networks.values()
    logits = _logits(network, batch.rgb)
    with torch.no_grad():
        before = _logits(network, batch.rgb, is_tuned=False)
    planes = by_plane(logits, batch.labels, batch.known)
    taught = [cross_entropy(*plane) + 0.5 * dice_loss(*plane) * (plane[2].sum() > 0) for plane in planes]
    entropy = partial(functional.binary_cross_entropy_with_logits, target=before.sigmoid(), reduction="none")
    drift = ((entropy(logits) - entropy(before)) * (1 - batch.known)).mean((0, 2, 3))
    return {"labels": torch.stack(taught).sum(), "drift": _KEEPING_WEIGHT * drift.sum()}


def _check_samples(patches: Patches) -> Tensor:
    return torch.from_numpy(np.stack([training_sample(Dice(n), patches) for n in range(_CHECK_SAMPLES)]))


@torch.no_grad()
def _accuracy(key: str, samples: Tensor, networks: nn.ModuleDict) -> Mapping[str, float]:
    """Over labelled pixels: the mean of the shares right, for each plane's presence and its absence."""
    (network,) = networks.values()
    samples = samples.to(next(network.parameters()).device)
    found = torch.cat([_logits(network, part[:, :3] / 255) > 0 for part in samples.split(8)])
    labels = samples[:, 3:]
    cases = labels == 0, labels == 1
    shares = torch.cat([(case & (found == labels)).sum((0, 2, 3)) / case.sum((0, 2, 3)) for case in cases])
    return {key: round(float(shares.nanmean().nan_to_num()), 4)}
