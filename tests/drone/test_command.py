import csv
import json
import shutil
from contextlib import closing
from itertools import islice
from types import SimpleNamespace
from unittest.mock import patch
from xml.etree import ElementTree

import cv2
import numpy as np
import pyogrio
import pytest
from PIL import Image
from pypdf import PdfReader

from app.cli import main
from app.live import record_live
from inference.drone.video import inspect_video
from inference.task import Request
from survey.errors import InputError
from survey.export import export
from survey.flight.telemetry import telemetry_beside
from survey.folders import cache_folder
from survey.store import Survey
from survey.video.live import LiveError, LiveSource, source_name
from survey.video.reader import Video, open_input
from survey.video.recording import recover_recordings
from survey.video.sightings import Log
from survey.video.writer import video_file

NOTE = "<img src=x> & =1"


def soffit(*arguments):
    with pytest.raises(SystemExit) as ended, patch("sys.argv", ["soffit", *map(str, arguments)]):
        main()
    return ended.value.code


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_a_folder_of_videos_and_photos_is_inspected_past_a_broken_one(clip, frames, tmp_path):
    Image.fromarray(frames[0][..., ::-1]).save(clip.with_name("photo.png"))
    clip.with_name("cut.mp4").write_bytes(clip.read_bytes()[:5000])
    out = clip.parent / "out"
    assert soffit("drone", clip.parent, "--out", out, "--masks", "--video") == 1
    assert [row["status"] for row in rows(out / "index.csv")] == ["failed", "ok", "ok"]
    folder, start = out / clip.stem, telemetry_beside(clip)[0]
    objects = rows(folder / "findings.csv")
    in_photo = [row for row in rows(out / "photo/findings.csv") if row["class"] == "building"]
    assert 2 <= sum(row["class"] == "building" for row in objects) <= len(in_photo) + 3
    for row in objects:
        assert float(row["first_s"]) <= float(row["best_s"]) <= float(row["last_s"])
        assert row["position"] == "approximate"
        assert float(row["latitude"]) == pytest.approx(start.latitude, abs=0.001)
    assert {path.stem for path in (folder / "stills").iterdir()} == {row["id"] for row in objects}
    assert {row["share"] for row in rows(folder / "summary.csv") + rows(out / "summary.csv")} == {""}
    assert len(list((out / "photo/masks").iterdir())) == 6
    with Video(folder / "annotated.mp4") as video:
        painted = [frame.bgr[:256] for frame in video.frames()]
    assert len(painted) == len(frames)
    assert np.abs(painted[5].astype(int) - frames[5]).max() > 100

    clip.with_name("cut.mp4").unlink()
    assert soffit("drone", clip.parent, "--recursive", "--out", out) == 0
    assert len(rows(out / "index.csv")) == 2
    assert rows(folder / "findings.csv") == objects


def test_a_review_survives_a_rerun_and_reaches_every_export(clip, tmp_path):
    out = tmp_path / "out"
    assert soffit("drone", clip, clip.with_suffix(".SRT"), "--out", out) == 0
    with Survey.open(out / "survey.soffit") as survey:
        (entry,) = survey.inputs
        table = survey.findings(entry.id)
        tagged, rejected = table.ids[table.main_classes == "building"][:2].tolist()
        survey.set_tag(entry.id, [tagged], "unpermitted_under_20m")
        survey.set_note(entry.id, [tagged], NOTE)
        survey.set_note(entry.id, [int(table.ids[-1])], "XML forbids \uffff")
        survey.reject(entry.id, [rejected])
    assert soffit("drone", clip, "--out", out) == 0
    listed = {int(row["id"]): row for row in rows(out / clip.stem / "findings.csv")}
    assert set(listed) == set(table) - {rejected}
    assert listed[tagged]["tag"] == "unpermitted_under_20m"
    assert not (out / clip.stem / "stills" / f"{rejected}.jpg").exists()

    targets = {
        suffix: tmp_path / f"a.{suffix}"
        for suffix in ("pdf", "kml", "geojson", "gpkg", "html", "png", "xlsx")
    }
    assert soffit("export", out, *(word for path in targets.values() for word in ("--out", path))) == 0
    track, *points = json.loads(targets["geojson"].read_text(encoding="utf-8"))["features"]
    assert track["geometry"]["coordinates"][0] == [5.2, 52.1]
    assert {point["properties"]["id"] for point in points} == set(listed)
    assert pyogrio.list_layers(targets["gpkg"]).tolist() == [["track", "LineString"], ["objects", "Point"]]
    assert pyogrio.read_info(targets["gpkg"], "objects")["features"] == len(listed)
    assert len(ElementTree.parse(targets["kml"]).findall(".//{*}Placemark")) == len(listed) + 1
    assert targets["html"].read_text(encoding="utf-8").count("<img") == len(listed)
    text = " ".join(page.extract_text() for page in PdfReader(targets["pdf"]).pages)
    assert "px²" not in text
    assert all(words in text for words in ("Suspected unpermitted", NOTE, "parasols only", "approximate"))

    shutil.rmtree(cache_folder() / "sightings")
    with Survey.open(out / "survey.soffit") as survey, pytest.raises(InputError, match="Inspect it again"):
        export(survey, "mp4", tmp_path / "a.mp4")


def test_without_a_gimbal_the_position_is_said_to_be_the_drones(clip, tmp_path):
    clip.with_suffix(".SRT").write_text("1\n00:00:00,000 --> 00:00:01,000\nGPS(5.2,52.1,16) BAROMETER:80\n")
    assert soffit("drone", clip, "--out", tmp_path / "out") == 0
    objects = rows(tmp_path / "out" / clip.stem / "findings.csv")
    assert {(row["latitude"], row["longitude"], row["position"]) for row in objects} == {
        ("52.1", "5.2", "drone")
    }


def test_a_dropped_stream_reconnects_and_keeps_its_findings(stream, tmp_path):
    links, times = [], []

    def note(frame, seen):
        times.append((frame.time_s, len(links)))

    def goes_on():
        return sum(changes == 2 for _, changes in times) < 8

    with Survey.create(tmp_path / "live.soffit", "drone") as survey:
        with LiveSource(stream.address, links.append) as source:
            entry = record_live(survey, source, goes_on, note)
        findings = survey.findings(entry.id).values()
    assert links[:2] == [False, True]
    back_s = min(time_s for time_s, changes in times if changes == 2)
    assert any(one.attributes["first_s"] < back_s <= one.attributes["last_s"] for one in findings)
    with Video(entry.path) as video:
        assert {time_s for time_s, _ in times} <= {frame.time_s for frame in video.frames()}
    assert b"secret" not in (tmp_path / "live.soffit").read_bytes()


def test_a_recording_that_is_killed_joins_the_survey_with_its_findings(frames, tmp_path, monkeypatch):
    monkeypatch.setattr("inference.drone.live._KEPT_EVERY_S", 0.3)
    running, killed, random = tmp_path / "running", tmp_path / "killed", np.random.default_rng(0)

    def goes_on():
        if not any(spool.stat().st_size > 400_000 for spool in running.glob(".*/frames.avi")):
            return True
        recover_recordings(survey)  # As a second window would.
        assert not survey.inputs
        shutil.copytree(running, killed)  # What a kill would leave.
        return False

    def grainy(timeout_s):
        """Grain fills the encoder's buffer sooner."""
        return cv2.add(frames[0], random.integers(0, 30, frames[0].shape, np.uint8))

    with Survey.create(running / "survey.soffit", "drone") as survey:
        whole = record_live(survey, SimpleNamespace(take=grainy), goes_on)
    assert soffit("export", killed, "--out", killed) == 0
    assert "building" in {row["class"] for row in rows(killed / whole.path.stem / "findings.csv")}
    with Video(killed / whole.name) as video:
        assert [video.frame_at(time_s).time_s for time_s in (0.4, 0.2)] == [0.4, 0.2]
    assert not [*running.glob(".*"), *killed.glob(".*")]


def test_the_live_command_writes_a_run_folder(stream, tmp_path, capsys):
    assert soffit("live", stream.address, "--seconds", "0,8", "--out", tmp_path) == 0
    assert [row["status"] for row in rows(tmp_path / "index.csv")] == ["ok"]
    assert "secret" not in "".join(capsys.readouterr())


@pytest.mark.parametrize("address", ["", "clip.mp4", "file:///clip.mp4", "rtsp://", "http://[", "-1"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(LiveError, match="no camera number or stream address"):
        source_name(address)


def test_from_high_up_a_fine_look_finds_the_vehicles_and_every_frame_is_outlined(shared_data, tmp_path):
    path = tmp_path / "high.mp4"
    with (
        Video(shared_data / "drone/video/city-hover-1080p.mp4") as hover,
        video_file(path, 25, (1920, 1080)) as writer,
    ):
        for frame in islice(hover.frames(), 15):
            writer.write(frame.bgr, frame.time_s)
    with open_input(path) as picture:
        quick, chosen = (inspect_video(Request(picture, {"detail": name})) for name in ("quick", ""))
    few, many = (sum(one.main_class == "vehicle" for one in each.findings) for each in (quick, chosen))
    assert many > 3 * few
    with closing(Log.of(chosen.model)) as log:
        assert all(log.at(number / 25) for number in range(15))
