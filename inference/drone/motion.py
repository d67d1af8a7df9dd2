"""How the ground moved in the picture from one frame to the next."""

import cv2
import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]
Matrix = NDArray[np.float64]
_LEAST_MATCHES = 12
_LONGEST_FLOW_S = 0.25  # Across a longer gap, optical flow locks on to the wrong furrow or window.
_STILL_GREY_LEVELS = 4
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)


def camera_motion(before: Grey, after: Grey, elapsed_s: float) -> Matrix | None:
    """A homography from `before` to `after`, or None if they show different places."""
    matrix = _fitted(*_flow(before, after), 0.5, after) if elapsed_s <= _LONGEST_FLOW_S else None
    if matrix is None and cv2.absdiff(before, after).mean() < _STILL_GREY_LEVELS:
        return np.eye(3)  # Water, snow or fog, with nothing to follow.
    return _fitted(*_matches(before, after), 0.2, after) if matrix is None else matrix


def moved(points: NDArray[np.float64], matrix: Matrix) -> NDArray[np.float64]:
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], float) if len(points) else points


def nearest_similarity(matrix: Matrix, size: tuple[int, int]) -> Matrix:
    """Far outside the frame a homography runs wild, while a turn, zoom and shift stay sane."""
    corners = _CORNERS * size
    before, after = (points @ [1, 1j] for points in (corners, moved(corners, matrix)))
    turn = np.vdot(before - before.mean(), after) / np.vdot(before - before.mean(), before)
    shift = after.mean() - turn * before.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


def _flow(before: Grey, after: Grey) -> tuple[NDArray, NDArray]:
    starts = cv2.goodFeaturesToTrack(before, 120, 0.01, max(before.shape) / 28)
    if starts is None:
        return np.empty((0, 2)), np.empty((0, 2))
    ends, is_found, _ = cv2.calcOpticalFlowPyrLK(before, after, starts, starts.copy(), winSize=(15, 15))
    return starts[is_found[:, 0] > 0], ends[is_found[:, 0] > 0]


def _matches(before: Grey, after: Grey) -> tuple[NDArray, NDArray]:
    sift = cv2.SIFT.create(600, contrastThreshold=0.01)
    (starts, first), (ends, second) = (sift.detectAndCompute(grey, None) for grey in (before, after))
    if min(len(starts), len(ends)) < _LEAST_MATCHES:
        return np.empty((0, 2)), np.empty((0, 2))
    pairs = cv2.BFMatcher().knnMatch(first, second, k=2)
    good = [best for best, next_best in pairs if best.distance < 0.75 * next_best.distance]
    before_px, after_px = [starts[one.queryIdx].pt for one in good], [ends[one.trainIdx].pt for one in good]
    return np.array(before_px), np.array(after_px)


def _fitted(starts: NDArray, ends: NDArray, least_share: float, frame: Grey) -> Matrix | None:
    if len(starts) < _LEAST_MATCHES:
        return None
    matrix, agrees = cv2.findHomography(starts, ends, cv2.RANSAC, 1.5)
    if matrix is None or agrees.sum() < max(_LEAST_MATCHES, least_share * len(starts)):
        return None
    outline = moved(_CORNERS * frame.shape[::-1], matrix).astype(np.float32)
    growth = cv2.contourArea(outline, oriented=True) / frame.size
    return matrix if cv2.isContourConvex(outline) and 0.4 < growth < 2.5 else None
