"""Following objects from frame to frame, so that each is counted once.

Every object leaves points on the ground. They move with the camera, also while out of view, and the blob
that they next fall on is that object again.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from inference.drone.blobs import Blob
from inference.drone.motion import Matrix, moved, nearest_similarity
from inference.drone.tracks import Track

Indexes = NDArray[np.int32]
_LATTICE_CELLS = 4
_SMALL_CELLS = 24  # A blob as small as this leaves a point in every cell.
_MOST_POINTS = 40_000  # The ground of about a dozen frames.
_LEAST_SHARE = 0.3  # Of a lost object's points in view, which must fall on a blob for it to be that object.
_REACH = 1.5  # How far a vehicle or person may be from where it was expected, in its own sizes.


class Tracker:
    def __init__(
        self, numbers: Iterator[int], on_end: Callable[[Track], None], on_merge: Callable[[int, int], None]
    ) -> None:
        self._numbers, self._on_end, self._on_merge = numbers, on_end, on_merge
        self._tracks: dict[int, Track] = {}
        self._points, self._owners = np.empty((0, 2)), np.empty(0, np.int64)
        self._live: set[Track] = set()
        self._steps = 0

    @property
    def tracks(self) -> list[Track]:
        return list(self._tracks.values())

    def end_all(self) -> None:
        self._points, self._owners = self._points[:0], self._owners[:0]
        self._end_pointless()

    def follow(
        self, blobs: Sequence[Blob], indexes: Indexes, motion: Matrix, time_s: float, step_s: float
    ) -> list[Track]:
        """The track of each blob."""
        size = indexes.shape[1], indexes.shape[0]
        self._move(motion, size, step_s)
        in_view = _is_within(self._points, size)
        x, y = np.rint(self._points[in_view]).astype(np.intp).T
        in_sight = dict(zip(*_tally(self._owners[in_view]), strict=True))
        votes = self._votes(blobs, self._owners[in_view], indexes[y, x])
        found = self._claim(blobs, votes, in_sight)
        self._claim_by_nearness(blobs, found, in_sight)
        tracks = [found.get(index) or self._start(blob, time_s) for index, blob in enumerate(blobs)]
        parts = defaultdict(list)
        for track, blob in zip(tracks, blobs, strict=True):
            parts[track].append(blob)
        middle = np.divide(size, 2)
        for track, own in parts.items():
            track.see(own, time_s, step_s, middle)
        self._live = set(parts)
        self._forget(in_view, in_sight, size, time_s, step_s)
        self._leave_points(blobs, tracks, indexes)
        self._end_pointless()
        return tracks

    def _move(self, motion: Matrix, size: tuple[int, int], step_s: float) -> None:
        outside = nearest_similarity(motion, size)

        def with_camera(points: NDArray[np.float64]) -> NDArray[np.float64]:
            in_view, result = _is_within(points, size), moved(points, outside)
            result[in_view] = moved(points[in_view], motion)
            return result

        self._points = with_camera(self._points)
        tracks = self.tracks
        for track, centre in zip(
            tracks, with_camera(np.reshape([one.centre for one in tracks], (-1, 2))), strict=True
        ):
            track.centre = centre
        if moving := sorted((one for one in tracks if one.can_move), key=lambda one: one.number):
            shifts = np.array(
                [one.velocity * (step_s if one in self._live or one.is_moving else 0) for one in moving]
            )
            numbers = [track.number for track in moving]
            own = np.isin(self._owners, numbers)
            self._points[own] += shifts[np.searchsorted(numbers, self._owners[own])]
            for track, shift in zip(moving, shifts, strict=True):
                track.centre = track.centre + shift

    def _votes(self, blobs: Sequence[Blob], owners: NDArray, hits: Indexes) -> list[tuple[int, Track, int]]:
        """How many of a track's points fell on a blob of its class, most first."""
        pairs, counts = _tally((owners * len(blobs) + hits)[hits >= 0])
        votes = []
        for pair, count in zip(pairs, counts, strict=True):
            number, index = divmod(pair, len(blobs))
            if self._tracks[number].channel is blobs[index].channel:
                votes.append((count, self._tracks[number], index))
        return sorted(votes, key=lambda vote: -vote[0])

    def _claim(
        self, blobs: Sequence[Blob], votes: list[tuple[int, Track, int]], in_sight: dict[int, int]
    ) -> dict[int, Track]:
        """Each track takes one blob. Standing things that meet in one are one, unless mostly seen apart."""
        found: dict[int, Track] = {}
        heirs: dict[Track, Track] = {}
        for count, track, index in sorted(votes, key=lambda vote: vote[1] not in self._live):
            if track in heirs or (track not in self._live and count < _LEAST_SHARE * in_sight[track.number]):
                continue
            if index not in found or track.may_join(found[index]):
                heirs[track] = found.setdefault(index, track)
                if heirs[track] is not track:
                    self._merge(track, heirs[track])
        for _, track, index in votes:
            if index in found or track.can_move or track not in heirs:
                continue
            if blobs[index].is_on_edge:  # What joins it to the rest may be out of view.
                found[index] = heirs[track]
            elif blobs[index].area > 0.2 * track.size**2:
                track.best_score = -1  # Its best view so far holds what has now split off.
        return found

    def _claim_by_nearness(
        self, blobs: Sequence[Blob], found: dict[int, Track], in_sight: dict[int, int]
    ) -> None:
        """Also a parked vehicle that was taken for a new one, as it came into view ahead of its points."""
        taken = set(found.values())
        seeking = [
            one for one in map(self._tracks.get, in_sight) if one and one.can_move and one not in taken
        ]
        if not (seeking and blobs):
            return
        places = np.array([one.centre for one in seeking]) @ [1, 1j]
        gaps = abs(places[:, None] - np.array([blob.centre for blob in blobs]) @ [1, 1j])
        gaps /= [[one.greatest_size + 1] for one in seeking]
        for row, index in sorted(
            np.argwhere(gaps < _REACH).tolist(), key=lambda pair: gaps[pair[0], pair[1]]
        ):
            track, other = seeking[row], found.get(index)
            if track in taken or track.channel is not blobs[index].channel:
                continue
            if other is None:
                found[index] = track
                taken.add(track)
            elif other.first_s > track.last_s and not (other.is_moving or track.is_moving):
                self._merge(track, other)
                taken.add(track)

    def _start(self, blob: Blob, time_s: float) -> Track:
        track = Track(next(self._numbers), blob.channel, time_s, blob.centre)
        self._tracks[track.number] = track
        return track

    def _merge(self, track: Track, heir: Track) -> None:
        heir.absorb(self._tracks.pop(track.number))
        self._owners[self._owners == track.number] = heir.number
        self._on_merge(track.number, heir.number)

    def _forget(
        self,
        in_view: NDArray[np.bool_],
        in_sight: dict[int, int],
        size: tuple[int, int],
        time_s: float,
        step_s: float,
    ) -> None:
        """Drops the points that are about to be laid afresh, and those of objects that have gone."""
        lost = [track for track in self._tracks.values() if track not in self._live]
        rim = 2 * _LATTICE_CELLS
        for track in lost:
            if track.number in in_sight and _is_within(track.centre - rim, np.subtract(size, 2 * rim)):
                track.missed_s += step_s
        over = [track.number for track in lost if track.is_over(time_s)]
        driving = [track.number for track in self._live if track.is_moving]
        renewed = in_view & np.isin(self._owners, [track.number for track in self._live])
        kept = np.flatnonzero(~renewed & ~np.isin(self._owners, over + driving))[-_MOST_POINTS:]
        self._points, self._owners = self._points[kept], self._owners[kept]

    def _leave_points(self, blobs: Sequence[Blob], tracks: Sequence[Track], indexes: Indexes) -> None:
        """The lattice shifts each time, or slow drift would never carry a point out of view."""
        self._steps += 1
        is_slight = [blob.area <= _SMALL_CELLS or blob.area < 3 * _extent(blob) for blob in blobs]
        is_chosen = np.array([*is_slight, False])[indexes]  # The ground's index is -1.
        shift = self._steps % _LATTICE_CELLS
        lattice = np.s_[shift::_LATTICE_CELLS, shift::_LATTICE_CELLS]
        is_chosen[lattice] = indexes[lattice] >= 0
        rows, columns = np.nonzero(is_chosen)
        numbers = np.array([track.number for track in tracks], np.int64)
        self._points = np.vstack([self._points, np.column_stack([columns, rows])])
        self._owners = np.concatenate([self._owners, numbers[indexes[rows, columns]]])

    def _end_pointless(self) -> None:
        for number in sorted(self._tracks.keys() - set(np.unique(self._owners).tolist())):
            self._on_end(self._tracks.pop(number))


def _extent(blob: Blob) -> int:
    return max(blob.box[2] - blob.box[0], blob.box[3] - blob.box[1])


def _is_within(points: NDArray[np.float64], size: Sequence[int] | NDArray) -> NDArray[np.bool_]:
    x, y = points.T
    return (x > -0.5) & (y > -0.5) & (x < size[0] - 0.5) & (y < size[1] - 0.5)


def _tally(values: NDArray) -> list[list[int]]:
    return [column.tolist() for column in np.unique(values, return_counts=True)]
