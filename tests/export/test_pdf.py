import gc

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from rasterio import Affine

from survey.errors import ExportError
from survey.export import PAPERS, Options, export
from survey.export.layout import Layout, layouts
from survey.export.pdf.pen import Type
from survey.export.plane import Extent
from survey.export.plot import Plot
from survey.findings import Finding, Inspection, Kind
from survey.scale import Scale
from survey.store import Project, Survey
from survey.units import UnitSystem

MM = 25.4 / 72


@pytest.fixture
def report(tmp_path):
    return lambda survey, **options: (
        PdfReader(*export(survey, "pdf", tmp_path / "report.pdf", Options(**options))).pages
    )


def words(*pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def outlines_mm(page):
    """Every path on the page, as points."""
    outlines = []
    for operands, operator in page.get_contents().operations:
        if operator == b"m":
            outlines.append([])
        if operator in (b"m", b"l"):
            outlines[-1].append([float(value) * MM for value in operands])
    return [np.array(points) for points in outlines]


def count_of_size(page, width_mm, height_mm):
    return sum(
        np.allclose(np.ptp(points, axis=0), [width_mm, height_mm], atol=0.02) for points in outlines_mm(page)
    )


def test_the_sheet_measures_true_at_its_stated_scale(survey, report):
    sheet = report(survey, plot_scale=10)[1]
    assert [float(side) * MM for side in sheet.mediabox[2:]] == pytest.approx([420, 297])
    assert "1:10 at A3" in words(sheet)
    assert count_of_size(sheet, 38, 13) >= 48  # The bricks, of 380 × 130 mm.
    assert "500 mm" in words(sheet)
    assert count_of_size(sheet, 50, 2) == 1  # The scale bar.
    placed = next(
        operands
        for operands, operator in sheet.get_contents().operations
        if operator == b"cm" and operands[0] > 1
    )
    assert [float(placed[0]) * MM, float(placed[3]) * MM] == pytest.approx([240, 120], abs=0.01)


@pytest.mark.parametrize(
    ("metres_per_pixel", "scale", "page_mm"),
    [
        ((0.003, 0.003), "1:10", (420, 297)),  # Only the whole width of the sheet holds it.
        ((0.0035, 0.0035), "1:15", (420, 297)),
        ((0.002, 0.005), "1:10", (297, 420)),
    ],
)
def test_the_sheet_is_arranged_so_that_the_wall_fills_it(survey, report, metres_per_pixel, scale, page_mm):
    survey.set_scale(1, Scale.from_ground_steps((metres_per_pixel[0], 0), (0, -metres_per_pixel[1])))
    sheet = report(survey)[1]
    assert f"{scale} at A3" in words(sheet) and "1 of 1" in words(sheet)
    assert [float(side) * MM for side in sheet.mediabox[2:]] == pytest.approx(page_mm)


@pytest.mark.parametrize("paper", PAPERS)
def test_no_layout_puts_the_map_on_the_panel(paper):
    for layout in layouts(paper):
        room, panel = shapely.box(*layout.room), shapely.box(*layout.panel)
        assert room.disjoint(panel) and shapely.box(*layout.border).covers(room | panel)


@pytest.mark.parametrize(("turn_degrees", "north"), [(0, (0, -1)), (90, (1, 0))])
def test_a_sheet_on_the_earth_points_north(empty_survey, add_wall, report, turn_degrees, north):
    turned = Affine.rotation(turn_degrees) @ Affine.scale(0.002, -0.002)
    add_wall("wall.tif", crs="EPSG:32633", transform=Affine.translation(500_000, 5_000_000) @ turned)
    (arrow,) = (points for points in outlines_mm(report(empty_survey)[1]) if is_arrow(points))
    assert (arrow[0] - arrow[2]) * (1, -1) / 4.6 == pytest.approx(north, abs=0.01)


def is_arrow(points):
    return len(points) == 4 and shapely.Polygon(points).area == pytest.approx(4.6 * 1.8, abs=0.1)


def test_buildings_are_counted_and_numbered_on_the_sheet(tmp_path, draw_wall, report):
    roofs = [
        Finding(Kind.REGION, shapely.box(x, 50, x + 80, 150), ("building",), 1) for x in range(0, 1200, 90)
    ]
    with Survey.create(tmp_path / "town.soffit", "buildings") as town:
        entry = town.add_input(draw_wall(tmp_path / "town.png"), 1200, 600, Scale.typed(0.1))
        town.store_inspection(entry.id, Inspection(roofs[:13], shapely.box(0, 0, 1200, 600), {}))
        text = words(report(town)[1])
    assert "13 found · 1,040 m²" in text
    assert {word.lstrip("#") for word in text.split()} >= set(map(str, range(1, 14)))


def test_chinese_headings_are_bold(survey, report):
    modes = [
        operands
        for operands, name in report(survey, title="故宫")[0].get_contents().operations
        if name == b"Tr"
    ]
    assert [2] in modes


def test_a_wall_too_large_for_one_sheet_is_split(survey, report):
    sheets = [page for page in report(survey, plot_scale=5, paper="A4") if "1:5 at A4" in words(page)]
    assert len(sheets) == 4
    assert all(
        f"{number} of 4" in words(sheet) and "Key plan" in words(sheet)
        for number, sheet in enumerate(sheets, 1)
    )
    assert all(count_of_size(sheet, 76, 26) >= 8 for sheet in sheets)


def test_an_oblique_picture_is_rectified(survey, report):
    survey.set_scale(1, Scale.from_four_points([(220, 10), (1100, 90), (1100, 500), (220, 590)], 2.0, 1.2))
    survey.add_zone(1, "panel", survey.input(1).scale.to_pixels(shapely.box(0, 0, 2.0, 1.2)))
    sheet = report(survey, plot_scale=20)[1]
    assert count_of_size(sheet, 100, 60) >= 1
    assert "(rectified)" in words(sheet)


def test_us_sheets_use_architects_scales(survey, report):
    pages = report(survey, units=UnitSystem.US, paper="Letter", plot_scale=24)
    assert "1:24 (1/2\" = 1') at Letter" in words(pages[1])
    assert count_of_size(pages[1], 380 / 24, 130 / 24) >= 48
    assert "ft²" in words(pages[0])


def test_without_a_scale_none_is_claimed(survey, report):
    survey.set_scale(1, None)
    text = words(*report(survey, plot_scale=10))
    assert "Not to scale" in text and "px²" in text
    assert "1:10" not in text and "m²" not in text


def test_the_report_says_what_was_found_and_how(reviewed, region_ids, report):
    reviewed.set_project(Project("故宫 Façade", client="Ærøskøbing & Łódź"))
    reviewed.set_severity(1, [region_ids["efflorescence"]], "high")
    pages = report(reviewed, author="Nguyễn")
    text = words(*pages)
    for expected in [
        "Ærøskøbing & Łódź",
        "Nguyễn",
        "test-wall 1",
        "2.00 mm/px (typed)",
        "with 45 bricks",
        "=1+1",
    ]:
        assert expected in text
    for expected in ["故宫Façade", "<b>裂缝</b>Łódźfaçade≤50%%c", "Zone:东墙<i>"]:
        assert expected in text.replace(" ", "")
    assert "Crack 4 4 0.198" in words(pages[0])
    assert text.index(f"#{region_ids['efflorescence']} Efflorescence") < text.index(
        f"#{region_ids['crack']} Crack"
    )
    assert len(pages[2].images) == 4  # Three regions, and the brick that was classed by hand.
    fonts = [font.get_object() for page in pages for font in page["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_several_pictures_share_one_report(survey, add_wall, report):
    add_wall("second.png")
    survey.mark_failed(add_wall("third.png"), "third.png: is cut short.")
    text = words(*report(survey))
    for expected in [
        "pictures with a scale",
        "pictures without a scale",
        "second.png",
        "third.png: is cut short",
    ]:
        assert expected in text


def test_a_plot_of_thousands_of_sheets_is_refused(survey, report):
    with pytest.raises(ExportError, match="smaller plot scale"):
        report(survey, plot_scale=0.01)


@given(st.floats(0.1, 60), st.floats(0.1, 20), st.sampled_from([10, 20, 50]))
def test_sheets_cover_the_wall_once_and_fit_the_paper(width, height, ratio):
    plot = Plot(Extent(-1, 2, width - 1, height + 2), Layout(PAPERS["A3"]), ratio, 1000 / ratio)
    sheets = plot.sheets()
    assert sum(part.width * part.height for part in sheets) == pytest.approx(width * height)
    for number, part in enumerate(sheets, 1):
        assert part.width * 1000 / ratio < 320.001 and part.height * 1000 / ratio < 271.001
        assert plot.sheet_number((part.x0 + part.x1) / 2, (part.y0 + part.y1) / 2) == number


@given(st.text("aW 砖，é<\n", max_size=120), st.floats(12, 100))  # noqa: RUF001
def test_wrapping_loses_nothing_and_fits(text, room_mm):
    lines = Type().wrapped(text, room_mm)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(Type().width_mm(line) <= room_mm + 0.02 for line in lines)


def test_the_report_keeps_no_decoded_picture(survey, tmp_path):
    gc.collect()
    gc.disable()  # A long report would reach gigabytes before the collector came to them.
    try:
        export(survey, "pdf", tmp_path / "report.pdf")
        assert not [each for each in gc.get_objects() if type(each).__name__ == "JpegImageFile"]
    finally:
        gc.enable()
