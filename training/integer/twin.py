"""`python -m training.integer.twin MODEL --data FOLDER`: writes a model's integer twin beside it."""

import importlib
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.twins import twin_path
from inference.wall.channels import SCREEN_LEVEL
from training.augment import augmented
from training.dice import Dice
from training.integer.calibration import calibrate
from training.integer.graph import twin_of
from training.integer.layers import layers_of
from training.integer.rounded import RoundedNet
from training.loop import train
from training.recipe import Batch, Recipe
from training.run import Run
from training.tuning.graph import TunableNet

_CALIBRATION_PICTURES = 96
_RATE = 6e-4


def write_twin(path: Path, recipe: Recipe, run: Run, reduction: int = 1) -> Path:
    """The twin learns to give what the model gives, on the recipe's pictures. No label is used."""
    content = path.read_bytes()
    model, original = onnx.load_from_string(content), TunableNet(path, ())
    layers, sampler = layers_of(model), recipe.sampler(run.data)
    torch.manual_seed(run.seed)
    samples = np.stack([sampler(Dice([run.seed, index])) for index in range(_CALIBRATION_PICTURES)])
    pictures = augmented(torch.from_numpy(samples), recipe.augmentation).rgb
    calibrate(model, layers, functional.avg_pool2d(pictures, reduction).contiguous().numpy())
    rounded = RoundedNet(layers)

    def losses(networks: nn.ModuleDict, batch: Batch) -> Mapping[str, Tensor]:
        rgb = functional.avg_pool2d(batch.rgb, reduction)
        with torch.no_grad():
            wanted = networks["original"](rgb, is_tuned=False).float()
        own, least = (
            functional.binary_cross_entropy_with_logits(logits, wanted.sigmoid())
            for logits in (networks["rounded"](rgb).float(), wanted)
        )
        return {"divergence": 100 * (own - least)}

    imitation = replace(
        recipe,
        networks=lambda: {"original": original, "rounded": rounded},
        sampler=lambda _: sampler,
        losses=losses,
        augmentation=replace(recipe.augmentation, crop_px=256),
        batch_size=8,
        learning_rate=_RATE,
    )
    train(imitation, run)
    (target := twin_path(path, content)).write_bytes(twin_of(model, rounded.learnt()))
    return target


@click.command()
@click.argument("model", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--data", type=click.Path(exists=True, path_type=Path), required=True, help="The open sets.")
@click.option("--steps", type=click.IntRange(1), default=600, show_default=True)
def main(model: Path, data: Path, steps: int) -> None:
    described = {each.key: json.loads(each.value) for each in onnx.load(model).metadata_props}
    # The crack screen alone has no task, and sees the wall's pictures reduced.
    task, reduction = (described["task"], 1) if "task" in described else ("wall", 2**SCREEN_LEVEL)
    recipe = importlib.import_module(f"training.{task}.recipe").RECIPE
    with TemporaryDirectory() as out:
        click.echo(f"Wrote {write_twin(model, recipe, Run(data, Path(out), 0, steps=steps), reduction)}")


if __name__ == "__main__":
    main()
