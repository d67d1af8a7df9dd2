import json

import ezdxf
import numpy as np
import pyogrio
import pyproj
import pytest
import rasterio
import shapely
from PIL import ExifTags, Image

from survey.export import Options, export, gis
from survey.findings import Inspection, Kind
from survey.imagery import open_picture
from survey.scale import Scale
from survey.units import UnitSystem

UTM = {"crs": "EPSG:32633", "transform": rasterio.Affine(0.002, 0, 500_000, 0, -0.002, 5_000_000)}
FACADE = {
    "crs": 'LOCAL_CS["facade",UNIT["metre",1]]',
    "transform": rasterio.Affine(0.002, 0, 10, 0, -0.002, 31.2),
}
COUNTED_IDS = set(range(1, 49)) - {1, 43, 44}


def features(path, layer=None):
    """As GDAL reads them."""
    meta, _, geometries, columns = pyogrio.raw.read(path, layer=layer)
    table = dict(zip(meta["fields"], columns, strict=True)) | {"shape": shapely.from_wkb(geometries)}
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def dxf_shapes(path, layer, entity="AcDbPolyline"):
    found = (row for row in features(path) if row["Layer"] == layer and entity in row["SubClasses"])
    return [shapely.force_2d(row["shape"]) for row in found]


@pytest.mark.parametrize(
    ("system", "metres", "code"), [(UnitSystem.METRIC, 1, 6), (UnitSystem.US, 0.3048, 2)]
)
def test_the_dxf_measures_true_with_y_up(survey, tmp_path, system, metres, code):
    path = tmp_path / "wall.dxf"
    export(survey, "dxf", path, Options(units=system))
    (hatch,) = dxf_shapes(path, "spalling", "AcDbHatch")
    assert np.multiply(hatch.bounds, metres) == pytest.approx([0.44, 1.08, 0.64, 1.18], abs=1e-6)
    assert hatch.area * metres**2 == pytest.approx(0.0192, abs=1e-6)
    assert sum(line.length for line in dxf_shapes(path, "crack-lines")) * metres == pytest.approx(
        0.6, rel=0.02
    )
    document = ezdxf.readfile(path)
    assert document.header["$INSUNITS"] == code
    assert not document.audit().has_errors


def test_the_dxf_links_its_picture_beneath(survey, tmp_path):
    export(survey, "dxf", tmp_path / "wall.dxf")
    image = ezdxf.readfile(tmp_path / "wall.dxf").modelspace()[0]
    corners = np.array([vertex.vec2 for vertex in image.boundary_path_wcs()])
    assert [*corners.min(axis=0), *corners.max(axis=0)] == pytest.approx([0, 0, 2.4, 1.2], abs=1e-6)
    with Image.open(tmp_path / image.image_def.dxf.filename) as picture:
        assert picture.size == (1200, 600)
        assert picture.getpixel((100, 40)) == pytest.approx((170, 80, 60), abs=4)


def test_dxf_hatches_are_sized_on_paper(survey, tmp_path):
    export(survey, "dxf", tmp_path / "wall.dxf", Options(plot_scale=50))
    (hatch,) = ezdxf.readfile(tmp_path / "wall.dxf").query("HATCH[layer=='efflorescence']")
    assert hatch.pattern.lines[0].offset.magnitude == pytest.approx(0.0015 * 50)


def test_the_dxf_carries_the_review(reviewed, tmp_path):
    path = tmp_path / "wall.dxf"
    export(reviewed, "dxf", path)
    bricks = ezdxf.readfile(path).query("LWPOLYLINE[layer ? '(intact|.*-bricks)']")
    assert {line.get_xdata("SOFFIT")[0].value for line in bricks} == COUNTED_IDS
    assert all(line.closed for line in bricks)
    texts = {text.dxf.text for text in ezdxf.readfile(path).query("TEXT")}
    assert {"=1+1", "东墙 <i>", "<b>裂缝</b> Łódź façade ≤ 50%%%%%%c"} <= texts  # %%% prints as %.


def test_an_oblique_wall_is_drawn_and_pictured_square_on(survey, tmp_path):
    corners = [(220, 10), (1100, 90), (1100, 500), (220, 590)]
    survey.set_scale(1, Scale.from_four_points(corners, 2.0, 1.2))
    survey.add_zone(1, "panel", shapely.Polygon(corners))
    export(survey, "dxf", tmp_path / "wall.dxf")
    (zone,) = dxf_shapes(tmp_path / "wall.dxf", "soffit-zones")
    assert shapely.Polygon(zone).symmetric_difference(shapely.box(0, 0, 2, 1.2)).area < 1e-5
    image = ezdxf.readfile(tmp_path / "wall.dxf").modelspace()[0].dxf
    with Image.open(tmp_path / "wall-picture.jpg") as picture:
        for brick in dxf_shapes(tmp_path / "wall.dxf", "intact"):
            x, y = brick.centroid.coords[0]
            place = (
                (x - image.insert.x) / image.u_pixel.x,
                picture.height - (y - image.insert.y) / image.v_pixel.y,
            )
            assert picture.getpixel(place) == pytest.approx((170, 80, 60), abs=12)


def test_a_facade_keeps_its_own_coordinates(empty_survey, add_wall, tmp_path):
    add_wall("wall.tif", **FACADE)
    export(empty_survey, "dxf", tmp_path / "wall.dxf")
    export(empty_survey, "gpkg", tmp_path / "wall.gpkg")
    (in_gis,) = (
        row["shape"] for row in features(tmp_path / "wall.gpkg", "damage") if row["class"] == "spalling"
    )
    (in_cad,) = dxf_shapes(tmp_path / "wall.dxf", "spalling", "AcDbHatch")
    assert in_gis.bounds == pytest.approx((10.44, 31.08, 10.64, 31.18))
    assert in_cad.bounds == pytest.approx(in_gis.bounds)


def test_the_geopackage_matches_the_tables(reviewed, tmp_path):
    (path,) = export(reviewed, "gpkg", tmp_path / "wall.gpkg")
    bricks = {row["id"]: row for row in features(path, "findings")}
    assert set(bricks) == COUNTED_IDS
    assert (bricks[2]["note"], bricks[3]["class"], bricks[3]["state"]) == ("=1+1", "spalling", "corrected")
    assert all(row["shape"].area == pytest.approx(row["area_m2"]) for row in features(path, "damage"))
    assert [row["name"] for row in features(path, "zones")] == ["东墙 <i>"]
    assert features(path, "assessed")[0]["scale_source"] == "typed"


def test_a_georeferenced_wall_keeps_its_crs_and_gets_degrees(empty_survey, add_wall, tmp_path):
    add_wall("wall.tif", **UTM)
    (package,) = export(empty_survey, "gpkg", tmp_path / "wall.gpkg")
    assert pyogrio.read_info(package, layer="findings")["crs"] == "EPSG:32633"
    assert features(package, "findings")[0]["shape"].bounds[0] == pytest.approx(500_000.01, abs=1e-6)
    collection = json.loads(export(empty_survey, "geojson", tmp_path / "wall.geojson")[0].read_bytes())
    brick = shapely.geometry.shape(collection["features"][0]["geometry"])
    assert "crs" not in collection
    assert brick.centroid.coords[0] == pytest.approx((15, 45.1535), abs=1e-4)
    # The area is signed, so this also shows that the ring runs anticlockwise.
    assert pyproj.Geod(ellps="WGS84").geometry_area_perimeter(brick)[0] == pytest.approx(0.0494, rel=0.005)


@pytest.mark.parametrize("georeference", [{}, FACADE])
def test_geojson_makes_up_no_longitude(empty_survey, add_wall, tmp_path, georeference):
    add_wall("wall.tif", None if georeference else Scale.typed(0.002), **georeference)
    (path,) = export(empty_survey, "geojson", tmp_path / "wall.geojson")
    assert pyproj.CRS(pyogrio.read_info(path)["crs"]).is_engineering
    assert features(path)[0]["shape"].area == pytest.approx(0.38 * 0.13)


def photographed(survey, draw_wall, path, scale, **options):
    with Image.open(draw_wall(path.with_suffix(".png"))) as wall:
        wall.save(path, **options)
    with open_picture(path) as picture:
        entry = survey.add_input(path, picture.width, picture.height, scale)
    survey.store_inspection(entry.id, Inspection([], shapely.box(0, 0, 600, 600), {}))
    return path


def test_the_dxf_links_an_upright_photo_without_compressing_it_again(empty_survey, draw_wall, tmp_path):
    photo = photographed(empty_survey, draw_wall, tmp_path / "photo.jpg", Scale.typed(0.002))
    export(empty_survey, "dxf", tmp_path / "wall.dxf")
    assert (tmp_path / "wall-picture.jpg").read_bytes() == photo.read_bytes()
    image = ezdxf.readfile(tmp_path / "wall.dxf").modelspace()[0].dxf
    assert (image.image_size.x, image.u_pixel.x) == pytest.approx((1200, 0.002))


def test_the_linked_photo_has_its_pixels_and_nothing_private(empty_survey, draw_wall, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "private"
    notes = {"exif": exif, "comment": "private", "xmp": b"private"}
    photo = photographed(empty_survey, draw_wall, tmp_path / "photo.jpg", None, **notes)
    export(empty_survey, "dxf", tmp_path / "wall.dxf")
    linked = tmp_path / "wall-picture.jpg"
    assert b"private" not in linked.read_bytes()
    assert Image.open(linked).tobytes() == Image.open(photo).tobytes()


@pytest.mark.parametrize("flaw", ["turned", "progressive", "oblique", "damaged"])
def test_a_photo_that_cad_would_show_wrongly_is_drawn_anew(empty_survey, draw_wall, tmp_path, flaw):
    exif, scale = Image.Exif(), Scale.typed(0.002)
    exif[ExifTags.Base.Orientation] = 3 if flaw == "turned" else 1
    if flaw == "oblique":
        scale = Scale.from_four_points([(220, 10), (1100, 90), (1100, 500), (220, 590)], 2.0, 1.2)
    options = {
        "exif": b"Exif\0\0garbled" if flaw == "damaged" else exif,
        "progressive": flaw == "progressive",
    }
    photo = photographed(empty_survey, draw_wall, tmp_path / "photo.jpg", scale, dpi=(72, 72), **options)
    export(empty_survey, "dxf", tmp_path / "wall.dxf")
    assert (tmp_path / "wall-picture.jpg").read_bytes() != photo.read_bytes()


def test_shapefiles_of_a_zone_that_is_gone_go_too(survey, tmp_path):
    survey.add_zone(1, "bay", shapely.box(0, 0, 600, 600))
    assert tmp_path / "out/wall-zones.shp" in export(survey, "shp", tmp_path / "out/wall.shp")
    survey.undo()
    written = export(survey, "shp", tmp_path / "out/wall.shp")
    assert set((tmp_path / "out").iterdir()) == set(written)


def test_a_first_shapefile_leaves_the_users_own_zones(survey, tmp_path):
    (own := tmp_path / "wall-zones.shp").write_text("mine")
    export(survey, "shp", tmp_path / "wall.shp")
    assert own.read_text() == "mine"


@pytest.mark.parametrize("suffix", ["gpkg", "shp"])
def test_a_layer_written_in_parts_is_whole(survey, tmp_path, monkeypatch, suffix):
    last = max(one.id for one in survey.findings(1).values() if one.kind is Kind.UNIT)
    survey.set_note(1, [last], "裂缝" * 40)
    export(survey, suffix, whole := tmp_path / f"whole.{suffix}")
    monkeypatch.setattr(gis, "_ROWS_AT_ONCE", 2)
    export(survey, suffix, parts := tmp_path / f"parts.{suffix}")
    layer = "findings" if suffix == "gpkg" else None
    assert str(features(parts, layer)) == str(features(whole, layer))
    assert features(parts, layer)[-1]["note"] == "裂缝" * 40
