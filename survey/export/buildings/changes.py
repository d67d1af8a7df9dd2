"""A comparison of two dates as a field-visit list, GIS layers and a mask."""

from pathlib import Path

import numpy as np
import shapely

from survey.buildings.changes import Status
from survey.buildings.comparison import Comparison
from survey.export.csv_files import write_csv
from survey.export.delivery import Delivery, Sources
from survey.export.gis import Features, Frame, own_frame, write_collection, write_features
from survey.export.masks import draw_mask
from survey.export.plane import local_crs
from survey.export.tables import Table
from survey.progress import Progress
from survey.spatial import object_array
from survey.units import UnitSystem

_VISITS = {
    Status.NEW: "possible unpermitted construction",
    Status.EXTENDED: "possible unpermitted extension",
    Status.REMOVED: "possible demolition",
}


def change_table(comparison: Comparison, units: UnitSystem) -> Table:
    """A row for each building, those to visit first. A box is in pixels of the reference picture."""
    changes, degrees = comparison.changes, comparison.places_in_degrees()
    outlines = comparison.reference.to_pixels(object_array(change.outline for change in changes))
    bounds = (
        shapely.bounds(outlines).reshape(-1, 4).round(3).clip(0, comparison.reference.picture.box[2:] * 2)
    )
    boxes = np.hstack([np.floor(bounds[:, :2]), np.ceil(bounds[:, 2:])]).astype(int)
    areas = {
        "changed_area": [change.changed.area for change in changes],
        "area_before": [change.before_m2 for change in changes],
        "area_after": [change.after_m2 for change in changes],
    }
    return {
        "id": list(range(1, len(changes) + 1)),
        "change": [change.status.value for change in changes],
        "visit": [_VISITS.get(change.status, "") for change in changes],
        **{
            f"{name}_{units.area.suffix}": [_area(one, units) for one in cells]
            for name, cells in areas.items()
        },
        **(
            {}
            if degrees is None
            else dict(zip(("latitude", "longitude"), degrees.round(7).T[::-1].tolist(), strict=True))
        ),
        **dict(zip(("x0", "y0", "x1", "y1"), boxes.T.tolist(), strict=True)),
        "register_ids": ["; ".join(change.names) for change in changes],
    }


def export_changes(comparison: Comparison, folder: Path, units: UnitSystem, progress: Progress) -> list[Path]:
    reference, table = comparison.reference, change_table(comparison, units)
    changes = comparison.changes
    to_visit = [change for change in changes if change.status.is_change]
    parts = reference.to_pixels(object_array(change.changed for change in to_visit))
    layers = {
        "changes": Features(table, reference.to_pixels(object_array(change.outline for change in changes))),
        "changed_parts": Features({name: cells[: len(parts)] for name, cells in table.items()}, parts),
        "land": Features(
            {"land": ["compared", "not_compared"]},
            reference.to_pixels(object_array([comparison.compared, comparison.not_compared])),
        ),
    }
    frame, about = _frame_of(comparison), _details(comparison, units)
    with Delivery(Sources(comparison.sources)) as delivery:
        write_csv(delivery.draft(folder / "changes.csv"), table)
        write_csv(delivery.draft(folder / "changes-summary.csv"), _summary(comparison, units))
        write_csv(delivery.draft(folder / "changes-details.csv"), about)
        package = delivery.draft(folder / "changes.gpkg")
        for name, features in layers.items():
            write_features(package, name, features, frame)
        collection = delivery.draft(folder / "changes.geojson")
        write_collection(
            collection, {"name": "changes"}, {"changes": layers["changes"]}, frame, progress.part(0.2, 0.4)
        )
        draw_mask(
            list(parts), reference.picture, delivery.draft(folder / "changes-mask.tif"), progress.part(0.4, 1)
        )
    return delivery.written


def _area(square_metres: float | None, units: UnitSystem) -> float | None:
    return None if square_metres is None else round(float(units.area.from_si(square_metres)), 1)


def _summary(comparison: Comparison, units: UnitSystem) -> Table:
    return {
        "change": [status.value for status in Status],
        "count": [len(comparison.of_status(status)) for status in Status],
        f"area_{units.area.suffix}": [_area(comparison.area_m2(status), units) for status in Status],
    }


def _details(comparison: Comparison, units: UnitSystem) -> Table:
    before, after = comparison.sources
    return {
        "before": [before.name],
        "after": [after.name],
        "scale": [comparison.reference.scale.describe(units)],
        "notes": [" ".join(comparison.notes(units))],
    }


def _frame_of(comparison: Comparison) -> Frame:
    reference = comparison.reference
    if own := reference.picture.georeference:
        return own_frame(own)
    lower_left = reference.pixels_to_plane(np.array([0, reference.picture.height]))
    return Frame(
        local_crs("m"),
        False,
        lambda shapes: shapely.transform(reference.to_plane(shapes), lambda xy: (xy - lower_left) * (1, -1)),
    )
