from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from survey.errors import SoffitError
from survey.road.chainage import Station, format_chainage, match_stations, parse_chainage
from survey.store import Input
from survey.units import UnitSystem

PHOTOS = [Input(1, Path("/east/IMG_1.JPG")), Input(2, Path("/east/IMG_2.JPG"))]


def matched(tmp_path, text, photos=PHOTOS, encoding="utf-8"):
    (path := tmp_path / "chainages.csv").write_bytes(text.encode(encoding))
    return match_stations(path, photos)


@pytest.mark.parametrize(
    "text",
    [
        "photo,chainage\nIMG_1.JPG,0\nIMG_2.JPG,1250.5\n",
        "\ufeffFile Name;Chainage (m)\r\nimg_1.jpg;0\r\n\r\nimg_2.jpg;1250,5\r\n;\r\n",
        "Route 7, spring\n\nChainage\tPhoto no.\tFile\nK0+000\t1\tIMG_1\nK1+250.5\t2\tIMG_2",
        'sep=,\nimage, chainage_km\nD:\\east\\IMG_1.JPG, 0\nD:\\east\\IMG_2.JPG, "1,2505"\n',
        "照片,桩号\nIMG_1.JPG,K0+000\nIMG_2.JPG,ZK1+250.5\n",
        "照片,里程(公里)\nIMG_1.JPG,0\nIMG_2.JPG,1.2505\n",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert matched(tmp_path, text) == {1: Station(0), 2: Station(pytest.approx(1250.5))}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\nIMG_1.JPG,0\n", "no columns"),
        ('photo,chainage\nIMG_1.JPG,"1,250"\n', "line 2.*could mean"),
        ("photo,chainage\nIMG_1.JPG,12,5\n", "more cells"),
        ("photo,chainage\nIMG_1.JPG,12+50\n", "metres or feet"),
        ("photo,chainage\nIMG_1.JPG,1\nIMG_1.JPG,2\n", "second chainage"),
        ("photo,chainage\nother.jpg,1\n", "names none"),
        ("photo;chainage\nIMG_1.JPG;950,5\nIMG_2.JPG;1.260\n", "line 3.*decimal commas"),
        ("photo,chainage (km)\nIMG_1.JPG,1e308\n", "farther than any road"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(SoffitError, match=cause):
        matched(tmp_path, text)


def test_namesakes_need_their_folders(tmp_path):
    twins = [PHOTOS[0], Input(2, Path("/west/IMG_1.JPG"))]
    with pytest.raises(SoffitError, match="fits two"):
        matched(tmp_path, "photo,chainage\nIMG_1.JPG,5\n", twins)
    text = "photo,chainage,lane\nwest/IMG_1.JPG,5,W\neast/IMG_1.JPG,7,E\n"
    assert matched(tmp_path, text, twins) == {1: Station(7, "E"), 2: Station(5, "W")}


@given(st.floats(0, 2e6), st.sampled_from(UnitSystem))
def test_a_written_chainage_reads_back(chainage_m, system):
    text = format_chainage(chainage_m, system)
    assert parse_chainage(text, system.length.symbol) == pytest.approx(chainage_m, abs=0.051)
