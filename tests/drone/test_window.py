import pytest

from survey.findings import State
from tests.window.conftest import no_error_is_logged, user  # noqa: F401


@pytest.fixture
def pilot(user, clip):  # noqa: F811
    user.drop(clip)
    return user


def test_an_uninspected_video_plays_with_live_outlines_and_steps_by_frame(pilot):
    player = pilot.bench.drone.player
    assert pilot.session.survey.task == "drone"
    assert "building" in {seen.class_name for seen in player.frame.seen}
    assert "89" in pilot.bench.drone.panel.position.text()
    pilot.press(".", ".", ".", ",")
    assert player.frame.time_s == 0.1
    pilot.press("Space")
    assert (player.frame.time_s, player.frame.is_moving) == (0.55, False)
    assert any(counts.any() for counts in player.bar.timeline.counts.values())
    pilot.click(player.bar.timeline)
    assert 0.2 < player.frame.time_s < 0.4
    assert not any(pilot.bench.actions[name].isEnabled() for name in ("zone", "rectify"))


def test_objects_are_picked_in_any_frame_tagged_rejected_and_drawn(pilot):
    drone = pilot.bench.drone
    pilot.choose("inspect")
    house = max(
        (one for one in pilot.findings.values() if one.main_class == "building"),
        key=lambda one: one.attributes["frames"],
    )
    pilot.window.review.findings.chosen.emit([house.id])
    pilot.wait()
    assert drone.player.frame.time_s == house.attributes["best_s"]
    pilot.pick(drone.object.tag, "Suspected unpermitted, under 20 m")
    assert pilot.findings[house.id].tag == "unpermitted_under_20m"

    pilot.choose("select_none")
    pilot.press("F", "." if house.attributes["best_s"] < 0.5 else ",")
    pilot.point_at(house.geometry.point_on_surface().coords[0])
    assert pilot.selection == [house.id]
    assert not pilot.bench.actions["reshape"].isEnabled()
    pilot.choose("reject")
    assert house.id not in [seen.finding_id for seen in drone.player.frame.seen]

    pilot.press("F", "D")
    pilot.drag((150, 100), (170, 120), (190, 140))
    drawn = pilot.findings[pilot.selection[0]]
    assert (drawn.state, drawn.attributes["best_s"]) == (State.DRAWN, drone.player.frame.time_s)
    assert drawn.id in [seen.finding_id for seen in drone.player.frame.seen]


def test_quitting_while_live_keeps_the_recording_and_its_findings(user, stream):  # noqa: F811
    user.choose("live")
    user.type(user.dialog.address, stream.address)
    user.dialog.accept()
    live = user.bench.drone.live
    user.wait_until(lambda: live.view and live.view.picture.shown and live.view.picture.shown.time_s > 0.6)
    assert not any(user.bench.actions[name].isEnabled() for name in ("save", "save_as", "live"))
    user.restart()
    user.open_latest()
    assert user.session.shown.input.is_video
    assert len(user.findings) > 0
    assert user.bench.drone.player.frame.seen
