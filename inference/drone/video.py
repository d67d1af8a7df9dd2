"""The frames of a video file, judged a few at a time and followed in order."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import shapely

from inference.drone.blobs import find_blobs
from inference.drone.channels import Channel
from inference.drone.masks import is_sure_enough
from inference.drone.watching import FINE_PX, QUICK_PX, Look, Watcher, affordable_px, drone_model, look
from inference.runtime import WORKERS, Model
from inference.task import Request
from survey.findings import Finding, Inspection
from survey.flight.placing import placed
from survey.flight.telemetry import Telemetry, telemetry_beside
from survey.threads import on_threads
from survey.video.objects import best_time_s
from survey.video.reader import Frame, Video
from survey.video.sightings import MODEL_KEY, new_log

DETAILS = {"quick": QUICK_PX, "fine": FINE_PX}  # Otherwise by the frame rate and the height.
_SAMPLED_AT = (0.3, 0.7)  # Of the video's length.
_CHANCE_VEHICLES = 3  # So many more in a frame prove nothing.


def inspect_video(request: Request) -> Inspection:
    model, path = drone_model(request.model_path), request.picture.path
    with Video(path) as video, new_log() as log:
        most_px, every = _pace(model, video, request.settings.get("detail", ""))
        watcher = Watcher(video.frame_rate, log, request.reviewed)
        frames = _frames(video, every, {best_time_s(each) for each in request.reviewed})
        with closing(_looks(model, frames, most_px)) as looks:
            for one in looks:
                watcher.take(one)
                request.progress.report(min(1, one.time_s / video.duration_s))
        telemetry = telemetry_beside(path)
        findings = [_placed(finding, telemetry, video) for finding in watcher.finish()]
    return Inspection(findings, shapely.box(*request.picture.box), {**model.identity, MODEL_KEY: log.name})


def _pace(model: Model, video: Video, detail: str) -> tuple[int, int]:
    """The pixels of a look, and the frames from one look to the next.

    From high up vehicles are too small for a quick look, and little moves between frames. The same time then
    buys a fine look at every few.
    """
    if detail in DETAILS:
        return DETAILS[detail], 1
    most_px = affordable_px(video.frame_rate / 2)  # Unlike playing, this may take both cores.
    if (every := round(min(FINE_PX, video.width * video.height) / most_px)) < 2:
        return most_px, 1
    samples = [video.frame_at(video.duration_s * share) for share in _SAMPLED_AT]
    quick, fine = (
        sum(on_threads(partial(_vehicles, model, px), samples, workers=WORKERS, in_hand=WORKERS))
        for px in (QUICK_PX, FINE_PX)
    )
    return (FINE_PX, every) if fine > 2 * quick + _CHANCE_VEHICLES * len(samples) else (most_px, 1)


def _vehicles(model: Model, most_px: int, frame: Frame) -> int:
    seen = look(model, frame, most_px)
    vehicles = (blob for blob in find_blobs(seen.planes, seen.size)[0] if blob.channel is Channel.VEHICLE)
    return sum(is_sure_enough(blob.channel, blob.confidence) for blob in vehicles)


def _frames(video: Video, every: int, wanted_s: set[float]) -> Iterator[tuple[Frame, list[float]]]:
    """The frames to look at, each with the times of those skipped before it. The last is never skipped."""
    yield video.frame_at(0), []
    skipped_s: list[float] = []
    while video.advance():
        if len(skipped_s) + 1 < every and video.time_s not in wanted_s:
            skipped_s.append(video.time_s)
        else:
            yield video.frame(), skipped_s
            skipped_s = []
    if skipped_s:
        yield video.frame(), skipped_s[:-1]


def _looks(model: Model, frames: Iterable[tuple[Frame, list[float]]], most_px: int) -> Generator[Look]:
    def look_at(after_skipping: tuple[Frame, list[float]]) -> Look:
        frame, skipped_s = after_skipping
        return look(model, frame, most_px)._replace(skipped_s=skipped_s)

    return on_threads(look_at, frames, workers=WORKERS, in_hand=WORKERS + 2)


def _placed(finding: Finding, telemetry: Telemetry, video: Video) -> Finding:
    place = placed(finding.geometry, telemetry.at(best_time_s(finding)), video.width, video.height)
    return replace(finding, attributes={**finding.attributes, **place})
