import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.runtime import WORKERS
from inference.tiling import View, in_parallel, nearest_first, predict_at
from inference.wall.cracks import _looks_at
from survey.box import Box
from survey.errors import CancelledError
from survey.imagery import Picture
from survey.progress import Progress

boxes = st.builds(
    lambda x, y, w, h: Box(x, y, x + w, y + h), *[st.integers(0, 40)] * 2, *[st.integers(1, 60)] * 2
)


@given(boxes, st.integers(1, 70))
def test_tiles_cover_each_pixel_once(box, side_px):
    covered = np.zeros((box.height, box.width), int)
    for tile in box.tiles(side_px):
        covered[tile.slices_in(box)] += 1
    assert (covered == 1).all()


@given(st.sampled_from([0.25, 0.37, 0.5, 0.8, 1, 1.5, 3]), st.integers(9, 40))
def test_a_view_read_in_tiles_is_the_view_read_whole(zoom, side_px):
    y, x = np.indices((61, 83))
    view = View(Picture.of_pixels(Path("ramp.png"), np.dstack([3 * x, 4 * y, x + y]).astype(np.uint8)), zoom)
    whole = view.read(view.box).rgb.astype(int)
    for tile in view.box.tiles(side_px):
        assert np.abs(view.read(tile).rgb - whole[tile.slices_in(view.box)]).max() <= 1


def test_the_visible_tile_comes_first():
    assert nearest_first(Box(0, 0, 50, 50).tiles(10), Box(31, 21, 39, 29))[0] == Box(30, 20, 40, 30)


def test_results_keep_their_order_and_progress_ends_whole():
    reported = []
    assert list(in_parallel(lambda job: job * 2, range(50), Progress(reported.append))) == list(
        range(0, 100, 2)
    )
    assert reported == sorted(reported) and reported[-1] == 1


def test_cancelling_stops_the_work_and_its_threads():
    progress, done = Progress(), []
    with pytest.raises(CancelledError):
        for _ in in_parallel(done.append, range(1000), progress):
            progress.cancelled.set()
    assert len(done) <= 3 * WORKERS + 1
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("tile_")]


class Redness:
    """Stands in for a model."""

    def predict(self, rgb):
        return rgb[None, :, :, 0].astype(np.float32)


@given(st.sampled_from([0.25, 1 / 3, 0.5, 1.5]), boxes)
def test_a_look_at_another_zoom_lands_where_it_was_taken(zoom, box):
    y, x = np.indices((128, 128))
    view = View(Picture.of_pixels(Path("ramp.png"), np.dstack([x + y] * 3).astype(np.uint8)), 1)
    box = Box(*(edge + 8 for edge in box))
    (plane,) = predict_at(zoom, Redness(), view, box.grown(4), 0, [0])
    assert np.abs(plane[4:-4, 4:-4] - (x + y)[box.slices_in(view.box)]).max() <= 1.5


@given(st.lists(boxes, max_size=8))
def test_crack_looks_cover_each_suspect_cell_once_and_stay_small(marks):
    cells, suspect = Box(7, 9, 107, 109), np.zeros((100, 100), np.uint8)
    for mark in marks:
        suspect[mark.y0 : mark.y1, mark.x0 : mark.x0 + 1 + mark.width // 3] = 1
    covered = np.zeros_like(suspect)
    for look, _ in _looks_at(suspect, cells):
        covered[look.slices_in(cells)] += 1
        assert max(look.width, look.height) <= 32
    assert covered.max() <= 1 and (covered >= suspect).all()
