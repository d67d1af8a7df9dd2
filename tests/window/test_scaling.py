import pytest
from PIL import Image


def scale_shown(user):
    return user.window.status.scale_button.text()


def test_measure_a_distance_and_mend_a_slip(reviewer):
    reviewer.press("S")
    reviewer.point_at((100, 300), (900, 300))
    reviewer.type(reviewer.dialog.distance.number, "two")
    reviewer.confirm()
    assert "not a length" in reviewer.dialog.problem.text()
    reviewer.type(reviewer.dialog.distance.number, "1,6")
    reviewer.confirm()
    assert scale_shown(reviewer) == "2.00 mm/px (measured)"
    assert "2.40 m²" in reviewer.window.classes.summary.text()
    reviewer.press("Ctrl+Z")
    assert scale_shown(reviewer) == "1.00 mm/px (typed)"


def test_type_one_scale_for_every_picture(user, picture):
    Image.new("RGB", (300, 200), "grey").save(picture.with_name("second.png"))
    user.drop(picture.parent)
    user.choose("type_scale")
    user.type(user.dialog.pixel.number, "0.5")
    user.dialog.for_others.setChecked(True)
    user.confirm()
    assert [entry.scale.metres_per_pixel[0] for entry in user.session.survey.inputs] == [0.0005, 0.0005]
    user.press("Ctrl+Z")
    assert [entry.scale for entry in user.session.survey.inputs] == [None, None]


def test_estimate_from_the_brick_size(reviewer):
    reviewer.choose("brick_scale")
    reviewer.confirm()
    assert scale_shown(reviewer) == "1.13 mm/px (estimated from brick size)"


def test_rectify_from_four_points(reviewer):
    corners = [(100, 100), (900, 200), (900, 400), (100, 500)]
    reviewer.press("Shift+S")
    reviewer.point_at(*corners)
    reviewer.type(reviewer.dialog.across.number, "3")
    reviewer.type(reviewer.dialog.down.number, "1200 mm")
    reviewer.confirm()
    plane = reviewer.session.shown.input.scale.points_to_plane(corners)
    assert plane[2] - plane[0] == pytest.approx((3, 1.2), rel=1e-3)


def test_switch_to_us_units_and_to_pixels(reviewer):
    reviewer.choose("us")
    assert "6.46 ft²" in reviewer.window.classes.summary.text()
    reviewer.choose("no_scale")
    assert "600,000 px²" in reviewer.window.classes.summary.text()


def test_say_which_unit_a_world_file_is_in(user, picture):
    picture.with_suffix(".pgw").write_text("0.2\n0\n0\n-0.2\n100\n500\n")
    user.drop(picture)
    assert user.session.shown.input.scale is None
    user.pick(user.dialog.unit, "Centimetres: 2.00 mm/px (georeferencing)")
    user.confirm()
    assert scale_shown(user) == "2.00 mm/px (georeferencing)"


def test_share_a_measured_scale_after_looking_at_another_picture(user, picture):
    Image.new("RGB", (1000, 600), "grey").save(picture.with_name("west.png"))
    user.drop(picture.parent)
    user.press("S")
    user.point_at((100, 300), (900, 300))
    user.type(user.dialog.distance.number, "1.6")
    user.confirm()
    user.press("]")
    user.click(user.window.notice.offer_button)
    assert [round(entry.scale.metres_per_pixel[0], 5) for entry in user.session.survey.inputs] == [0.002] * 2
