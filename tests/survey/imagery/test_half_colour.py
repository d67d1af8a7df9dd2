import os

import numpy as np
import pytest
from PIL import Image

from survey.box import Box
from survey.errors import InputError
from survey.imagery import cache, open_picture, pyramid

pytestmark = [
    pytest.mark.usefixtures("large"),
    pytest.mark.skipif(os.name != "posix", reason="Windows decodes large JPEGs with libvips"),
]


@pytest.mark.parametrize("size", [(301, 203), (128, 64), (17, 129), (5, 3)])
@pytest.mark.parametrize("progressive", [False, True])
def test_it_looks_as_any_viewer_shows_it(tmp_path, rgb, read_whole, size, progressive):
    path = tmp_path / "wall.jpg"
    Image.fromarray(rgb).crop((0, 0, *size)).save(path, subsampling="4:2:0", progressive=progressive)
    shown = Image.open(path)
    assert np.abs(read_whole(path).rgb - np.asarray(shown, int)).max() <= 3
    assert np.abs(read_whole(path, 2).rgb - np.asarray(shown.reduce(4), int)).mean() < 2


def test_a_part_is_the_same_as_in_the_whole(tmp_path, rgb, read_whole):
    Image.fromarray(rgb).save(path := tmp_path / "wall.jpg", subsampling="4:2:0")
    boxes = [Box(x, y, x + 37, y + 30) for x in (0, 1, 128, 264) for y in (0, 33, 34, 64, 173)]
    with open_picture(path) as picture:
        parts = [picture.read(box).rgb for box in boxes]
    whole = read_whole(path).rgb
    assert all(
        np.array_equal(part, whole[box.slices_in(picture.box)])
        for box, part in zip(boxes, parts, strict=True)
    )


def test_its_cache_is_smaller_than_one_with_full_colour(tmp_path, rgb, read_whole):
    sizes = [cache.cache_bytes()]
    for name, sampling in (("half", "4:2:0"), ("full", "4:4:4")):
        Image.fromarray(rgb).resize((2048, 2048)).save(tmp_path / f"{name}.jpg", subsampling=sampling)
        read_whole(tmp_path / f"{name}.jpg")
        for build in list(pyramid._builds):
            build.join()
        sizes.append(cache.cache_bytes())
    half, full = np.diff(sizes)
    assert half < 0.52 * full


def test_one_that_is_cut_short_is_refused(tmp_path, rgb, read_whole):
    Image.fromarray(rgb).save(path := tmp_path / "wall.jpg", subsampling="4:2:0")
    path.write_bytes(path.read_bytes()[:-2000])
    with pytest.raises(InputError, match="cut short"):
        read_whole(path)
