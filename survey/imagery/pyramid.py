"""Decodes a picture once, on a thread of its own, into every size that readers ask for."""

import atexit
import sys
import weakref
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from functools import partial
from threading import Condition, Event, Thread
from typing import Any

from survey.box import Box
from survey.errors import CancelledError, InputError
from survey.imagery.cache import CacheFile
from survey.imagery.half_colour import REACH_ROWS, LumaLayer, YccLayer
from survey.imagery.patch import Patch, box_at
from survey.imagery.planes import FilePlane, Layer, MakePlane, MemoryPlane
from survey.imagery.source import STRIP_ROWS, NoPixelsError, Samples, Source, strip_boxes
from survey.imagery.tones import Stretch, fit_stretch

_SWITCH_INTERVAL_S = 0.0005
# The level at which a strip is one row.
_COARSEST_LEVEL = STRIP_ROWS.bit_length() - 1


class Pyramid:
    """The readers' side. The build stops when the last of them lets go."""

    levels = range(_COARSEST_LEVEL + 1)

    def __init__(self, source: Source, key: str) -> None:
        # One that is still being flushed to disk is not yet in the cache.
        decoded = (build for build in list(_builds) if build.key == key and build.is_decoded)
        self._build = next(decoded, None) or _Build(source, key)
        weakref.finalize(self, self._build.stopped.set).atexit = False

    @property
    def ready_rows(self) -> int:
        return self._build.ready_rows

    def wait_for(self, rows: int, timeout_s: float) -> bool:
        build = self._build
        with build.changed:
            build.changed.wait_for(lambda: build.failure or build.ready_rows >= rows, timeout_s)
        if build.failure:
            raise build.failure
        return build.ready_rows >= rows

    def read(self, box: Box, level: int) -> Patch:
        try:
            return self._build.layers[level].read(box)
        except ValueError as closed_file:
            raise self._build.failure or closed_file from None

    @property
    def has_failed(self) -> bool:
        return self._build.failure is not None


class _Build(Thread):
    def __init__(self, source: Source, key: str) -> None:
        super().__init__(name="pyramid", daemon=True)
        self._source, self.key = source, key
        self.ready_rows = 0
        self.failure: Exception | None = None
        self.changed, self.stopped = Condition(), Event()
        self._file = CacheFile(source.path, key) if source.is_large else None
        self._half_colour = source.half_colour_strips()
        self.layers = _layers(source, _planes_in(self._file), self._half_colour is not None)
        if self._file and self._file.reuse():
            self.ready_rows = source.box.height
        else:
            # Each of the build's thousands of calls waits this long for a busy thread's turn to end.
            sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_INTERVAL_S))
            _builds.add(self)
            self.start()

    def run(self) -> None:
        with ExitStack() as on_failure:
            try:
                self._require_unchanged()
                if self._file:
                    self._file.create()
                    on_failure.callback(self._file.discard)
                self._fill()
                if self._file:
                    self._file.seal()
                on_failure.pop_all()
            except Exception as failure:  # noqa: BLE001 (raised again in every reader)
                with self.changed:
                    self.failure = failure
                    self.changed.notify_all()

    def _fill(self) -> None:
        source = self._source
        has_pixels = False
        unfinished_rows = REACH_ROWS if self._half_colour else 0
        with closing(self._half_colour or self._upright_strips()) as strips:
            strip: Any
            for index, strip in enumerate(strips):
                self._check_stop()
                # A photo is shown whole or not at all; a large picture strip by strip.
                if self._file and index:
                    self._publish(index * STRIP_ROWS - unfinished_rows)
                has_pixels = has_pixels or strip.valid is None or bool(strip.valid.any())
                for level in Pyramid.levels:
                    strip = strip.halved() if level else strip
                    self.layers[level].append(strip)
        if not has_pixels:
            raise NoPixelsError(source.path)
        self._require_unchanged()
        self._publish(source.box.height)

    def _require_unchanged(self) -> None:
        if self._source.fingerprint() != self.key:
            raise InputError(self._source.path, "the file has changed since it was opened", "Open it again.")

    @property
    def is_decoded(self) -> bool:
        return self.ready_rows == self._source.box.height and self.failure is None

    def _publish(self, rows: int) -> None:
        with self.changed:
            self.ready_rows = rows
            self.changed.notify_all()

    def _upright_strips(self) -> Generator[Patch]:
        source = self._source
        if not any(source.orientation):
            yield from self._stored_strips()
            return
        # The top of a turned picture is not decoded first, so it is all set aside as stored.
        scratch = CacheFile(source.path, f"{self.key}-turned") if self._file else None
        stored = Layer(_planes_in(scratch), source.stored_box, source.is_masked)
        with ExitStack() as cleanup:
            if scratch:
                scratch.create()
                cleanup.callback(scratch.discard)
            for strip in self._stored_strips():
                stored.append(strip)
            for box in strip_boxes(source.box):
                strip = stored.read(source.orientation.stored_box(box, source.box))
                yield strip.transformed(source.orientation.upright)

    def _stored_strips(self) -> Iterator[Patch]:
        source = self._source
        stretch = fit_stretch(self._samples(), source.box.area) if source.is_deep else Stretch()
        return map(stretch.apply, self._samples())

    def _samples(self) -> Iterator[Samples]:
        with closing(self._source.strips()) as strips:
            for samples in strips:
                self._check_stop()
                yield samples

    def _check_stop(self) -> None:
        if self.stopped.is_set():
            raise CancelledError


def _layers(source: Source, make_plane: MakePlane, has_half_colour: bool) -> dict[int, Any]:
    """Coarsest first in the file, because Windows fills any gap before a write with zeros."""
    layers: dict[int, Any] = {}
    for level in reversed(Pyramid.levels):
        box = box_at(source.box, level)
        if has_half_colour and not level:
            layers[level] = LumaLayer(make_plane, box, layers[1])
        else:
            layers[level] = (YccLayer if has_half_colour else Layer)(make_plane, box, source.is_masked)
    return layers


def _planes_in(file: CacheFile | None) -> MakePlane:
    return partial(FilePlane, file) if file else MemoryPlane


_builds: weakref.WeakSet[_Build] = weakref.WeakSet()


@atexit.register
def _stop_builds() -> None:
    for build in list(_builds):
        build.stopped.set()
        build.join(None if build.is_decoded else 2)  # A progressive JPEG is slow to give its first strip.
