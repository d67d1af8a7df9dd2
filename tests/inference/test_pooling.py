import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from survey.findings import CentreLine, Finding, Kind, State
from survey.pooling import DamageIndex
from survey.spatial import subdivided

BRICK = Finding(Kind.UNIT, shapely.box(0, 0, 200, 60), (), 0)


def patch(name, share, state=State.UNREVIEWED):
    return Finding(Kind.REGION, shapely.box(0, 0, 200 * share, 60), (name,), 0.9, state=state)


def crack(*points):
    line = shapely.LineString(points)
    return Finding(Kind.REGION, line.buffer(1), ("crack",), 0.9, centre_line=CentreLine(line, 2, 2))


@pytest.mark.parametrize(
    ("regions", "classes"),
    [
        ([], ("intact",)),
        ([patch("spalling", 0.05)], ("intact",)),
        ([patch("spalling", 0.5, State.REJECTED)], ("intact",)),
        ([patch("spalling", 0.2), patch("efflorescence", 0.6)], ("efflorescence", "spalling")),
        ([patch("spalling", 0.9), crack((90, -9), (99, 70))], ("crack", "spalling")),
        ([crack((-50, 61), (250, 58))], ("intact",)),
    ],
)
def test_a_brick_takes_its_classes_from_the_damage_on_it(regions, classes):
    assert DamageIndex(regions).classify([BRICK])[0].predicted == classes


@given(st.floats(0.001, 1), st.floats(0.001, 1))
def test_scores_add_up_and_give_the_confidence(spalled, salted):
    (brick,) = DamageIndex([patch("spalling", spalled), patch("efflorescence", salted)]).classify([BRICK])
    assert sum(brick.scores.values()) == pytest.approx(1, abs=0.003)
    assert brick.confidence == brick.scores[brick.main_class]


@given(st.integers(10, 300), st.integers(1, 400))
def test_subdividing_keeps_the_area(radius, corners):
    ring = shapely.Point(3, 7).buffer(radius, quad_segs=corners).difference(shapely.box(0, 0, 5, 5))
    assert shapely.area(subdivided(ring)).sum() == pytest.approx(ring.area)
