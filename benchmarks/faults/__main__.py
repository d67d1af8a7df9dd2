"""Puts Soffit through faults, on Linux: python -m benchmarks.faults TRIAL [--rounds N] [--seed N]

\b
kills      kills editing, inspecting and exporting at random moments
full       runs the commands on a disk that fills up; needs root, to mount one
upsets     removes an input, makes the folders read-only or starts the command twice, mid-run; not as root
fuzz       gives damaged files to Soffit's own parsers, under caps on time and memory

Each fault that is found is printed, and makes the exit status 1.
"""

import os
import sys
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.faults.forking import run
from benchmarks.faults.fuzzing import fuzz
from benchmarks.faults.mishaps import full, kills, lay_out_inputs, upsets

# Loaded before forking, so that a fault strikes the work and not the start.
_SLOW_MODULES = (
    "onnxruntime",
    "pyogrio",
    "tifffile",
    "inference.wall.pipeline",
    "survey.export.dxf",
    "survey.export.pdf.report",
)
_TRIALS = {trial.__name__: trial for trial in (kills, full, upsets, fuzz)}


@click.command(help=__doc__)
@click.argument("trial", type=click.Choice(list(_TRIALS)))
@click.option("--rounds", default=100, help="In all; for fuzz, of each parser.")
@click.option("--seed", default=0)
def main(trial: str, rounds: int, seed: int) -> None:
    for module in _SLOW_MODULES:
        import_module(module)
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["SOFFIT_HOME"] = str(Path(folder, "home"))
        assert run(lay_out_inputs).status == 0
        faults = 0
        for fault in _TRIALS[trial](Random(seed), rounds):
            faults += 1
            print(fault)
    print(f"{trial}: {rounds} rounds, {faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
