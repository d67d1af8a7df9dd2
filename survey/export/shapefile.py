"""The findings as a Shapefile, whose field names hold ten characters and whose texts hold 254 bytes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from survey.export.gis import feature_layers, frame_of, write_features
from survey.export.job import Job
from survey.export.tables import Table

_SHORTER = {
    "perimeter": "perim",
    "greatest_width": "max_w",
    "mean_width": "mean_w",
    "brick_count": "n_bricks",
}
_PARTS = (".shp", ".shx", ".dbf", ".prj", ".cpg")
_INDEXES = (".qix", ".sbn", ".sbx")  # A GIS makes these; one left from an older file would hide features.


def write_shapefile(job: Job, target: Path) -> None:
    """Further layers, such as a wall's damage, go into files beside it."""
    subject = job.subject
    frame, layers = frame_of(subject), feature_layers(subject)
    # An earlier export may have had areas that are now gone. Without one, such files are the user's own.
    for name in {*layers, *(("zones", "exclusions") if target.exists() else ())}:
        job.delivery.retire(_path_of(name, target).with_suffix(suffix) for suffix in (*_PARTS, *_INDEXES))
    for done, (name, features) in enumerate(layers.items()):
        job.progress.report(done / len(layers))
        path = _path_of(name, target)
        draft = job.delivery.draft(path)
        with TemporaryDirectory(prefix=".", dir=draft.parent) as folder:
            write_features(
                Path(folder, "layer.shp"), "layer", features._replace(table=_fitted(features.table)), frame
            )
            for part in sorted(Path(folder).iterdir()):
                part.replace(
                    draft if part.suffix == ".shp" else job.delivery.draft(path.with_suffix(part.suffix))
                )


def _path_of(layer: str, target: Path) -> Path:
    return target if layer == "findings" else target.with_stem(f"{target.stem}-{layer}")


def _fitted(table: Table) -> Table:
    fitted: Table = {}
    for name, cells in table.items():
        for long, short in _SHORTER.items():
            name = name.replace(long, short)
        name = name[:10] if name[:10] not in fitted else f"{name[:7]}_{len(fitted)}"
        fitted[name] = [
            cell.encode()[:254].decode(errors="ignore") if isinstance(cell, str) else cell for cell in cells
        ]
    return fitted
