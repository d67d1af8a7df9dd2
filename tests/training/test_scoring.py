import tracemalloc

import numpy as np
import pytest
import shapely
from PIL import Image

from inference.scoring import mask_agreement, match_boxes
from survey.library import Entry, Mark
from tests.teaching.test_models import as_json, green_classifier
from training.scoring.judge import Judge


def test_the_best_overlap_takes_a_box_and_no_box_is_taken_twice():
    found = [(0, 0, 10, 7), (0, 0, 10, 9), (20, 0, 30, 5), (40, 0, 50, 4)]
    assert match_boxes(found, [(20, 0, 30, 10), (0, 0, 10, 10), (40, 0, 50, 10)]) == [(1, 1), (2, 0)]
    assert match_boxes([], found) == match_boxes(found, []) == []


def test_the_bricks_of_a_large_wall_are_matched_in_little_memory():
    corners = np.indices((50, 50)).reshape(2, -1).T * 10
    bricks = np.hstack([corners, corners + 9])
    tracemalloc.start()
    pairs = match_boxes(bricks, bricks + 1)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sorted(pairs) == [(row, row) for row in range(len(bricks))] and peak_bytes < 10e6


def test_accuracy_and_mean_iou_count_the_background_too():
    found, true = np.random.default_rng(0).random((2, 20, 20)) < 0.3
    score, ground = mask_agreement(found, true), mask_agreement(~found, ~true)
    assert score.accuracy(true.size) == pytest.approx((found == true).mean())
    assert score.mean_iou(true.size) == pytest.approx((score.iou + ground.iou) / 2)


@pytest.mark.parametrize(("crop", "found"), [("stretch", "pothole"), ("square", "moss")])
def test_a_classifier_is_scored_on_the_crop_that_it_is_given_in_an_inspection(tmp_path, crop, found):
    rgb = np.full((64, 64, 3), (0, 255, 0), np.uint8)
    rgb[28:36, 8:56] = 255, 0, 0
    Image.fromarray(rgb).save(tmp_path / "road.png")
    entry = Entry(0, tmp_path / "road.png", (Mark("pothole", shapely.box(8, 28, 56, 36), is_box=True),))
    metadata = as_json(model_type="Classifier", class_names=["pothole", "moss"], crop=crop)
    judge = Judge("road", green_classifier(tmp_path / "m.onnx", metadata), [entry])
    judge.judge(entry)
    assert judge.cases.counts == {("pothole", found): 1}
