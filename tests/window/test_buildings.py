import csv
import shutil

import pytest
import rasterio
import shapely
from PIL import Image

from app.window.adding import sample_of
from survey.findings import State


@pytest.fixture
def surveyor(user):
    user.pick(user.window.start_page.task, "Buildings from the air")
    return user


@pytest.fixture
def town(surveyor, tmp_path):
    surveyor.drop(shutil.copy(sample_of("buildings"), tmp_path / "town.tif"))
    surveyor.choose("inspect")
    return surveyor


def corners(shapes):
    return shapely.get_num_coordinates(list(shapes)).sum()


def test_a_picture_without_a_scale_is_asked_about_before_it_is_inspected(surveyor, tmp_path):
    Image.open(sample_of("buildings")).convert("RGB").save(tmp_path / "town.png")
    surveyor.drop(tmp_path / "town.png")
    surveyor.choose("inspect")
    assert not len(surveyor.findings)
    surveyor.type(surveyor.dialog.pixel.number, "30 cm")
    surveyor.confirm()
    assert surveyor.session.shown.input.scale.metres_per_pixel == pytest.approx((0.3, 0.3))
    assert len(surveyor.findings) > 30


def test_another_tolerance_is_previewed_applied_and_undone_and_spares_what_was_accepted(town):
    controls, stored = town.bench.buildings, town.findings
    intricate = int(stored.ids[shapely.get_num_coordinates(stored.geometries).argmax()])
    town.session.select([intricate])
    town.choose("accept")
    town.window.canvas.fit()
    controls.panel.slider.setValue(30)
    town.wait()
    assert len(controls.previewed) == len(stored) - 1
    assert corners(town.findings.geometries) == corners(stored.geometries)
    town.click(controls.panel.apply)
    assert controls.previewed is None
    assert corners(town.findings.geometries) < corners(stored.geometries)
    assert town.findings[intricate].state is State.ACCEPTED
    assert town.findings[intricate].geometry == stored[intricate].geometry
    shapes = town.findings.geometries
    assert shapely.union_all(shapes).area == pytest.approx(shapely.area(shapes).sum())
    town.choose("undo")
    assert corners(town.findings.geometries) == corners(stored.geometries)
    assert controls.panel.tolerance_m == 1


def test_the_raw_outlines_can_be_shown(town):
    controls = town.bench.buildings
    controls.panel.raw.setChecked(True)
    town.wait()
    assert corners(one.geometry for one in controls.previewed) > 3 * corners(town.findings.geometries)


def test_two_dates_are_swiped_and_their_visit_list_exported(town, tmp_path):
    with rasterio.open(shutil.copy(tmp_path / "town.tif", tmp_path / "earlier.tif"), "r+") as earlier:
        bands = earlier.read()
        bands[:, 384:] = bands[:, 100:101, 20:21]
        earlier.write(bands)
    town.choose("changes")
    town.type(town.dialog.before, str(tmp_path / "earlier.tif"))
    town.confirm()
    sheet = town.dialog
    town.wait_until(lambda: not sheet.swipe.worker.keys and not sheet.canvas.is_busy)
    pictures = []
    for share in (0, 1):
        sheet.swipe.share = share
        pictures.append(sheet.canvas.grab().toImage())
    assert pictures[0] != pictures[1]
    sheet.canvas.zoom_by(4)
    whole = sheet.canvas.view
    sheet.visits.selectRow(0)
    assert sheet.canvas.view.centre != whole.centre
    with town.answering(tmp_path):
        sheet.export_wanted.emit()
    town.wait()
    rows = list(csv.DictReader((tmp_path / "changes" / "changes.csv").read_text().splitlines()))
    assert sum(bool(row["visit"]) for row in rows) == sheet.visits.model().rowCount() > 10
    assert min(int(row["y1"]) for row in rows if row["visit"]) > 384


def test_a_selected_building_differs_in_colour_from_the_others(town):
    style = town.window.canvas.findings.style
    assert style.selection_colour != style.entry("building").colour
