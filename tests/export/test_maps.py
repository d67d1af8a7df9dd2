from threading import Barrier

import numpy as np
import pytest
import rasterio
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from survey.errors import InputError
from survey.export import Options, export, map_frame, map_legend, maps, rasters
from survey.export.hatches import hatch_pixels
from survey.export.looks import scale_bar
from survey.findings import Finding, Inspection, Kind
from survey.legend import Hatch
from survey.scale import Scale
from survey.store import Survey
from survey.units import UnitSystem

UTM = {"crs": "EPSG:32633", "transform": rasterio.Affine(0.002, 0, 500_000, 0, -0.002, 5_000_000)}
BRICK, WHITE = [170, 80, 60], [255, 255, 255]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image)


def test_the_map_marks_damage_and_has_a_legend_beneath(survey, tmp_path):
    image = pixels(*export(survey, "png", tmp_path / "map.png"))
    assert image.shape[1] == 1200
    assert image[40, 100].tolist() == BRICK
    assert image[200, 503].tolist() == [255, 0, 255]
    assert image[20, 240, 2] > 110
    assert (image[600:] == WHITE).all(axis=2).mean() == pytest.approx(0.88, abs=0.08)


def test_a_class_map_keeps_its_bricks_on_white(reviewed, tmp_path):
    export(reviewed, "folder", tmp_path / "run")
    spalling, intact = (pixels(tmp_path / f"run/wall/map-{name}.png") for name in ("spalling", "intact"))
    assert spalling.shape == (600, 1200, 3)
    assert (spalling != 255).any(axis=2).sum() == pytest.approx(2 * 190 * 65, rel=0.03)
    assert spalling[40, 300].tolist() == spalling[40, 500].tolist() == intact[40, 700].tolist() == BRICK
    assert intact[40, 100].tolist() == intact[40, 500].tolist() == intact[560, 100].tolist() == WHITE


def test_masks_are_exact_and_follow_the_review(survey, region_ids, tmp_path):
    survey.reject(1, [region_ids["efflorescence"]])
    survey.add_exclusion(1, shapely.box(400, 0, 600, 150))
    export(survey, "folder", tmp_path / "run", Options(masks=True))
    masks = {path.stem: pixels(path) > 0 for path in (tmp_path / "run/wall/masks").iterdir()}
    expected = {name: np.zeros((600, 1200), bool) for name in region_ids}
    expected["crack"][150:380, 500:506] = expected["spalling"][10:60, 220:320] = True
    expected["spalling"][30:40, 260:280] = False
    np.testing.assert_equal(masks, expected)


def test_a_map_does_not_depend_on_its_tiles(reviewed, tmp_path, monkeypatch):
    whole = pixels(*export(reviewed, "png", tmp_path / "whole.png"))
    monkeypatch.setattr(maps, "TILE_PX", 128)
    assert (pixels(*export(reviewed, "png", tmp_path / "tiled.png")) != whole).any(axis=2).mean() < 0.0005


def test_maps_and_masks_keep_their_georeferencing(empty_survey, add_wall, tmp_path):
    add_wall("wall.tif", **UTM)
    written = export(empty_survey, "folder", tmp_path / "run", Options(masks=True))
    tiffs = [path for path in written if path.suffix == ".tif"]
    assert len(tiffs) == 8
    for path in tiffs:
        with rasterio.open(path) as file:
            assert (file.crs, file.transform, file.profile["tiled"]) == (UTM["crs"], UTM["transform"], True)


@pytest.mark.parametrize(("full_size", "step"), [(False, 2), (True, 1)])
def test_a_large_map_is_reduced_unless_asked(empty_survey, add_wall, tmp_path, monkeypatch, full_size, step):
    monkeypatch.setattr(map_frame, "MOST_MAP_PX", 200_000)
    monkeypatch.setattr(rasters, "LARGE_PX", 100_000)
    add_wall("wall.tif", **UTM)
    (path,) = export(empty_survey, "geotiff", tmp_path / "map.tif", Options(full_size=full_size))
    with rasterio.open(path) as file:
        assert (file.res[0], file.profile["compress"]) == (0.002 * step, "jpeg")
        (far_brick,) = file.sample([UTM["transform"] @ (1100, 560)])
    assert far_brick.tolist() == pytest.approx(BRICK, abs=4)
    assert pixels(path)[560 // step, 1100 // step].tolist() == pytest.approx(BRICK, abs=4)


def test_a_png_too_large_to_hold_is_streamed(survey, tmp_path, monkeypatch):
    held = pixels(*export(survey, "png", tmp_path / "held.png"))
    monkeypatch.setattr(rasters, "_MOST_HELD_PX", 1000)
    (path,) = export(survey, "png", tmp_path / "out/streamed.png")
    np.testing.assert_array_equal(pixels(path), held)
    assert list(path.parent.iterdir()) == [path]


def test_photos_are_mapped_two_at_a_time_and_listed_in_order(survey, add_wall, tmp_path, monkeypatch):
    alone = pixels(*export(survey, "png", tmp_path / "alone.png"))
    add_wall("wall2.png")
    both, draw_maps = Barrier(2, timeout=20), maps.draw_maps
    monkeypatch.setattr(maps, "draw_maps", lambda *given: (both.wait(), draw_maps(*given)))
    written = export(survey, "png", tmp_path / "map.png")
    assert [path.name for path in written] == ["map-wall.png", "map-wall2.png"]
    np.testing.assert_array_equal(pixels(written[0]), alone)


def test_one_lost_photo_leaves_no_map_of_the_others(survey, add_wall, tmp_path):
    survey.input(add_wall("lost.png", mortar=(9, 9, 9))).path.unlink()
    with pytest.raises(InputError, match="no longer there"):
        export(survey, "png", tmp_path / "out/map.png")
    assert not (tmp_path / "out").exists()


def test_a_geotiff_of_an_oblique_wall_is_rectified(survey, tmp_path):
    survey.set_scale(1, Scale.from_four_points([(205, 5), (1100, 60), (1100, 500), (205, 595)], 2.0, 1.2))
    (path,) = export(survey, "geotiff", tmp_path / "map.tif")
    x, y = survey.input(1).scale.points_to_plane([503, 200])
    with rasterio.open(path) as file:
        assert not file.crs.is_geographic and not file.crs.is_projected
        assert next(file.sample([(x, 1.2 - y)])).tolist() == [255, 0, 255]


def test_a_map_of_roofs_passes_no_verdict(tmp_path, draw_wall, monkeypatch):
    lettered = []
    monkeypatch.setattr(map_legend, "draw_text", lambda canvas, x, y, text, *style: lettered.append(text))
    roof = Finding(Kind.REGION, shapely.box(50, 50, 500, 500), ("building",), 1)
    with Survey.create(tmp_path / "town.soffit", "buildings") as town:
        entry = town.add_input(draw_wall(tmp_path / "town.png"), 1200, 600, Scale.typed(0.1))
        town.store_inspection(entry.id, Inspection([roof], shapely.box(0, 0, 1200, 600), {}))
        export(town, "png", tmp_path / "map.png")
    assert "1 found · 2,025 m² (28.1%)" in lettered
    assert "Verdict" not in " ".join(lettered)


def test_every_hatch_looks_different():
    assert len({hatch_pixels(hatch, 8, 16, 16).tobytes() for hatch in Hatch}) == len(Hatch)


@given(st.floats(1e-4, 1e5), st.sampled_from([*UnitSystem, None]))
def test_a_scale_bar_is_round_and_says_its_length(longest, system):
    bar = scale_bar(longest, system)
    number, unit = bar.label.split()
    sizes = {"m": 1, "mm": 0.001, "ft": 0.3048, "in": 0.0254, "px": 1}
    assert float(number.replace(",", "")) * sizes[unit] == pytest.approx(bar.length)
    assert longest / 2.51 < bar.length < longest * 1.001
