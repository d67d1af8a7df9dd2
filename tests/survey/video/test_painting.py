import numpy as np
import shapely

from survey.legend import bundled_legend
from survey.video.painting import painted
from survey.video.sightings import Seen, rings_of


def test_objects_are_tinted_where_they_overlap_and_not_in_their_holes():
    courtyard = shapely.box(10, 10, 60, 60) - shapely.box(15, 15, 30, 30)
    seen = [Seen("building", rings_of(shape)) for shape in (courtyard, shapely.box(40, 40, 90, 90))]
    image = painted(np.zeros((100, 100, 3), np.uint8), seen, bundled_legend("drone"))
    assert image[50, 50].tolist() == image[80, 80].tolist() != [0, 0, 0]
    assert not image[22, 22].any()
