import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from survey.box import Box
from survey.errors import CancelledError, InputError
from survey.imagery import Patch, Picture, cache, open_picture
from survey.imagery.streamed import StreamedSource
from survey.progress import Progress

TILED = {"tiled": True, "blockxsize": 64, "blockysize": 64}


@pytest.fixture
def wall(tmp_path, rgb):
    Image.fromarray(rgb).save(tmp_path / "wall.png", compress_level=0)
    return tmp_path / "wall.png"


@pytest.fixture
def cached_files(user_folders):
    def files():
        for thread in threading.enumerate():
            if thread.name == "pyramid":
                thread.join()
        return sorted(user_folders.rglob("*.pyramid"))

    return files


@pytest.fixture
def gate(monkeypatch):
    """Holds the decoder after two strips until it is set."""
    gate, strips = threading.Event(), StreamedSource.strips

    def held(source):
        for index, strip in enumerate(strips(source)):
            assert index < 2 or gate.wait(30)
            yield strip

    monkeypatch.setattr(StreamedSource, "strips", held)
    yield gate
    gate.set()


@pytest.mark.parametrize("overviews", [(), (2, 4), (4,)])
def test_any_box_at_any_level_is_the_area_average(any_size, write_tiff, rgb, overviews):
    pixels = rgb[:192, :288] if overviews else rgb  # GDAL averages odd sides differently.
    picture = open_picture(write_tiff(pixels, overviews=overviews, **TILED))
    levels = [pixels.astype(float)]
    for _ in range(10):
        even = np.pad(levels[-1], [(0, side % 2) for side in levels[-1].shape[:2]] + [(0, 0)], "edge")
        levels.append((even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2]) / 4)

    @given(st.integers(0, 10), st.data())
    def check(level, data):
        whole = picture.box_at(level)
        x0, x1 = sorted(data.draw(st.integers(0, whole.width)) for _ in range(2))
        y0, y1 = sorted(data.draw(st.integers(0, whole.height)) for _ in range(2))
        for box in (whole, Box(x0, y0, x1, y1)):
            patch = picture.read(box, level)
            assert patch.valid is None and patch.rgb.flags.c_contiguous
            np.testing.assert_allclose(patch.rgb, levels[level][box.slices_in(whole)], atol=level / 2)

    check()


def test_nodata_does_not_darken_its_edge():
    valid = np.random.default_rng(0).random((31, 33)) < 0.5
    half = Patch.masked(np.full((31, 33, 3), 200, np.uint8), valid).halved()
    assert np.abs(half.rgb[half.valid].astype(int) - 200).max() <= 1
    assert not half.rgb[~half.valid].any()


def test_crops_fit_and_stay_inside(wall, rgb):
    picture = open_picture(wall)
    assert picture.thumbnail(60).shape == (40, 60, 3)
    assert np.array_equal(picture.crop(Box(-10, -10, 30, 20), 100), rgb[:20, :30])


def test_two_frames_of_one_video_are_two_pictures(tmp_path, rgb):
    first, second = (Picture.of_pixels(tmp_path / "flight.mp4", frame) for frame in (rgb, ~rgb))
    assert np.array_equal(first.read(first.box).rgb, rgb)
    assert np.array_equal(second.read(second.box).rgb, ~rgb)


def test_a_tiff_with_overviews_needs_no_cache(large, write_tiff, rgb, cached_files):
    valid = np.ones(rgb.shape[:2], bool)
    valid[:, :128] = False
    picture = open_picture(write_tiff(rgb, mask=valid, overviews=(2, 4, 8), **TILED))
    with ThreadPoolExecutor(4) as readers:
        patches = list(
            readers.map(lambda level: picture.read(picture.box_at(level), level), [0, 1, 2, 3] * 3)
        )
    assert np.array_equal(patches[0].valid, valid)
    assert not patches[2].valid[:, :31].any() and patches[2].valid[:, 33:].all()
    assert picture.is_ready and not cached_files()


def test_readers_follow_the_builder(large, gate, wall, rgb):
    picture = open_picture(wall)
    assert np.array_equal(picture.read(Box(0, 0, 301, 64)).rgb, rgb[:64])
    assert picture.read(Box(0, 0, 10, 2), 5).rgb.all()
    assert picture.ready_rows == 64 and not picture.is_ready
    gate.set()
    shares = []
    picture.prepare(Progress(shares.append))
    assert picture.is_ready and shares[-1] == 1


def test_closing_wakes_readers_and_leaves_no_cache(large, gate, wall, cached_files):
    picture = open_picture(wall)
    with pytest.raises(CancelledError):
        picture.prepare(Progress(lambda _: picture.close()))
    gate.set()
    assert not cached_files()


def test_a_picture_is_decoded_once(large, monkeypatch, wall, rgb, read_whole, cached_files):
    first, second = open_picture(wall), open_picture(wall)
    first.prepare()
    monkeypatch.setattr(StreamedSource, "strips", None)
    second.prepare()
    first.close()
    second.close()
    assert len(cached_files()) == 1
    assert np.array_equal(read_whole(wall).rgb, rgb)


def test_a_changed_file_never_gives_its_old_pixels(any_size, wall, rgb, read_whole, cached_files):
    still_open, not_yet_read = open_picture(wall), open_picture(wall)
    still_open.prepare()
    before = wall.stat()
    Image.fromarray(~rgb).save(wall, compress_level=0)
    os.utime(wall, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert np.array_equal(read_whole(wall).rgb, ~rgb)
    still_open.close()
    for path in cached_files():
        path.unlink()
    with pytest.raises(InputError, match="has changed"):
        not_yet_read.prepare()


def test_the_least_recently_used_is_evicted(large, monkeypatch, write_tiff, rgb, read_whole, cached_files):
    first, second, third = (write_tiff(rgb, f"{name}.tif") for name in "abc")
    read_whole(first)
    (kept,) = cached_files()
    read_whole(second)
    (evicted,) = set(cached_files()) - {kept}
    os.utime(kept, (1, 1))
    os.utime(evicted, (2, 2))
    read_whole(first)
    monkeypatch.setattr(cache, "LIMIT_BYTES", cache.cache_bytes())
    read_whole(third)
    assert len(cached_files()) == 2 and kept.exists() and not evicted.exists()


def test_a_full_disk_is_explained_and_leaves_nothing(large, monkeypatch, wall, rgb, read_whole, cached_files):
    class FullFile(cache.FileIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    for name, fault, cause in [("FileIO", FullFile, "No space left"), ("_free_bytes", lambda: 0, "GB free")]:
        with monkeypatch.context() as patched, pytest.raises(InputError, match=cause):
            patched.setattr(cache, name, fault)
            read_whole(wall)
        assert not cached_files()
    assert np.array_equal(read_whole(wall).rgb, rgb)


def test_another_process_that_stalls_and_is_killed_does_no_harm(large, wall, rgb, read_whole, cached_files):
    program = """
import sys
from survey.imagery import open_picture, planes, source
source.IN_MEMORY_PIXELS = 0
append = planes.FilePlane.append
planes.FilePlane.append = lambda plane, rows: (append(plane, rows), print(flush=True), input())
open_picture(sys.argv[1]).prepare()
"""
    with subprocess.Popen(
        [sys.executable, "-c", program, wall], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        (unfinished,) = cached_files()
        assert np.array_equal(read_whole(wall).rgb, rgb)
        other.kill()
    (finished,) = set(cached_files()) - {unfinished}
    finished.unlink()
    os.utime(unfinished, (1, 1))
    assert np.array_equal(read_whole(wall).rgb, rgb)
    assert not unfinished.exists()


def test_a_cache_that_is_still_being_flushed_when_soffit_ends_is_kept(write_tiff, rgb):
    script = """
import os, sys, time
from survey.imagery import open_picture, source
source.IN_MEMORY_PIXELS, os.fsync = 0, lambda file: time.sleep(0.5)
open_picture(sys.argv[1]).prepare()
"""
    subprocess.run([sys.executable, "-c", script, write_tiff(rgb)], check=True)
    assert cache.cache_bytes() > rgb.size
