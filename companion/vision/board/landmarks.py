"""Finds one plane of the reference picture, the board or the table top, in a frame."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board.lens import Points, straightened
from companion.vision.board.light import Floats, Picture
from companion.vision.board.registration import Registration
from companion.vision.board.resample import Halvings, Window, grey, stretch_of

_MOST_POINTS = 220
_FEWEST_POINTS = 12
_PATCH = (13, 13)
_LEAST_CORNER = 2e-5  # OpenCV's smaller eigenvalue. Sensor noise on a plain table stays below it.
_SAME_PATCH = 0.65  # Correlation.
_AT_REST_PX = 0.35
_SEARCH_ZOOM = 0.7  # SIFT doubles what it is given.
_SEARCH_PIXELS = 400_000
_SEARCH_FEATURES = 3000


@dataclass(frozen=True)
class Match:
    registration: Registration
    agreement: float  # The share of the landmarks that look as they did.


class Landmarks:
    """Corners of the reference within `mask`, which covers `window`."""

    def __init__(self, reference: Halvings, window: Window, mask: Picture) -> None:
        self._window = window
        content, in_view = window.cut(reference)
        self._grey = grey(content)
        self._mask = np.asarray(
            cv2.erode(mask & in_view, np.ones((7, 7), np.uint8), borderValue=(0,)), np.uint8
        )
        self._look = _even(self._grey)
        smooth = np.asarray(cv2.GaussianBlur(self._grey, (0, 0), 0.8), np.uint8)
        strength = cv2.cornerMinEigenVal(smooth, 5)
        usable = self._mask * (strength > _LEAST_CORNER)
        apart = max(4.0, 0.6 * (np.count_nonzero(self._mask) / _MOST_POINTS) ** 0.5)
        corners = cv2.goodFeaturesToTrack(smooth, _MOST_POINTS, 0.005, apart, mask=usable, blockSize=5)
        self._points = np.array(() if corners is None else corners, np.float32).reshape(-1, 2)

    def __bool__(self) -> bool:
        """False for a surface too plain to follow."""
        return len(self._points) >= 2 * _FEWEST_POINTS

    def still_share(self, frame: Halvings, registration: Registration) -> float:
        """The share of the landmarks that lie just where the registration puts them."""
        look, in_view = self._seen(frame, registration)
        _, flow = self._flow(look, in_view, levels=0)
        return float(np.mean(self._agreeing(look, in_view) & (np.linalg.norm(flow, axis=1) < 0.6)))

    def judge(self, frame: Halvings, registration: Registration) -> Match:
        return Match(registration, float(self._agreeing(*self._seen(frame, registration)).mean()))

    def follow(self, frame: Halvings, guess: Registration) -> Match:
        """Improves a guess that is off by no more than about a field's width."""
        registration = guess
        look, in_view = self._seen(frame, registration)
        for _ in range(4):
            found, flow = self._flow(look, in_view, levels=3)
            points, moved = self._points[found], (self._points + flow)[found]
            together = _consistent(points, moved, 2.0)
            if together is None or np.percentile(np.hypot(*(moved - points)[together].T), 75) < _AT_REST_PX:
                break
            in_reference, ends = (self._window.outwards(p[together]) for p in (points, moved))
            refitted = registration.refitted(in_reference, registration.to_frame(ends))
            if not refitted.is_plausible:
                break
            registration = refitted
            look, in_view = self._seen(frame, registration)
        agreeing = self._agreeing(look, in_view)
        return Match(registration, float(agreeing.mean()) if agreeing.sum() >= _FEWEST_POINTS else 0.0)

    def search(self, frame: Halvings, last: Registration) -> Match:
        """Looks everywhere and at every angle. Some ten times slower than `follow`."""
        best = Match(last, 0.0)
        middle = self._window.outwards(np.array(self._window.size) / 2)
        as_fine = self._window.zoom / stretch_of(last.to_frame, middle)
        zoom = min(1.0, _SEARCH_ZOOM * as_fine, (_SEARCH_PIXELS / prod(frame.size)) ** 0.5)
        whole = Window.around([(0, 0), frame.size], 0, zoom)
        here, there = _pairs(self._features, _features(_even(grey(whole.cut(frame)[0]))))
        here, there = self._window.outwards(here), whole.outwards(there)
        # Rings of like fields also match a symmetric board the wrong way round, so the runner-up is tried.
        for _ in range(2):
            starts = straightened(here, last.reference_size, last.reference_bend)
            ends = straightened(there, last.frame_size, last.frame_bend)
            if len(starts) < _FEWEST_POINTS:
                break
            homography, inliers = cv2.findHomography(starts, ends, cv2.RANSAC, 0.008, maxIters=4000)
            if homography is None or inliers.sum() < 8:
                break
            guess, used = replace(last, homography=np.asarray(homography, float)), inliers.ravel() > 0
            if guess.is_plausible and (guess := guess.refitted(here[used], there[used])).is_plausible:
                best = max(best, self.follow(frame, guess), key=lambda match: match.agreement)
            if best.agreement > 0.6:
                break
            here, there = here[~used], there[~used]
        return best

    @cached_property
    def _features(self) -> tuple[Points, Floats]:
        smaller = Window.around([(0, 0), self._window.size], 0, _SEARCH_ZOOM)
        points, descriptors = _features(_even(smaller.cut(self._grey)[0]), smaller.cut(self._mask)[0])
        return smaller.outwards(points), descriptors

    def _seen(self, frame: Halvings, registration: Registration) -> tuple[Picture, NDArray[np.bool_]]:
        content, in_view = self._window.cut(frame, registration.to_frame)
        return _even(grey(content)), self._at_points(in_view) > 0

    def _at_points(self, picture: NDArray[np.generic]) -> NDArray[np.float64]:
        x, y = self._points.astype(int).T
        return np.asarray(picture[y, x], float)

    def _flow(
        self, look: Picture, in_view: NDArray[np.bool_], levels: int
    ) -> tuple[NDArray[np.bool_], Floats]:
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.03)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._look,
            look,
            self._points,
            self._points.copy(),
            winSize=_PATCH,
            maxLevel=levels,
            criteria=stop,
        )
        return (found.ravel() > 0) & in_view, np.asarray(moved - self._points, np.float32)

    def _agreeing(self, look: Picture, in_view: NDArray[np.bool_]) -> NDArray[np.bool_]:
        (a, taught), (b, seen) = self._taught_patches, self._patches(look)
        return np.asarray(in_view & (np.einsum("ij,ij->i", a, b) > _SAME_PATCH * taught * seen + 1))

    @cached_property
    def _taught_patches(self) -> tuple[Floats, Floats]:
        return self._patches(self._look)

    def _patches(self, look: Picture) -> tuple[Floats, Floats]:
        """Round each landmark, less their means, and their lengths as vectors."""
        x, y = self._points.astype(int).T
        rim = _PATCH[0] // 2
        padded = cv2.copyMakeBorder(look, rim, rim, rim, rim, cv2.BORDER_REPLICATE)
        patches = np.lib.stride_tricks.sliding_window_view(padded, _PATCH)[y, x].reshape(len(x), prod(_PATCH))
        centred = patches - patches.mean(axis=1, keepdims=True, dtype=np.float32)
        return centred, np.sqrt(np.einsum("ij,ij->i", centred, centred))


def _even(picture: Picture) -> Picture:
    """With the same mean and contrast everywhere, whatever the light."""
    values = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.7)
    detail = values - cv2.blur(values, (17, 17))
    even = detail / (cv2.blur(np.abs(detail), (17, 17)) + 1.5)
    return np.asarray(cv2.addWeighted(even, 40, even, 0, 127.5, dtype=cv2.CV_8U), np.uint8)


def _consistent(starts: Floats, ends: Floats, tolerance: float) -> NDArray[np.bool_] | None:
    if len(starts) < _FEWEST_POINTS:
        return None
    homography, inliers = cv2.findHomography(starts, ends, cv2.RANSAC, tolerance, maxIters=500)
    return None if homography is None or inliers.sum() < _FEWEST_POINTS else inliers.ravel() > 0


def _features(picture: Picture, mask: Picture | None = None) -> tuple[Points, Floats]:
    keypoints, descriptors = cv2.SIFT.create(_SEARCH_FEATURES).detectAndCompute(picture, mask)
    points = np.array([keypoint.pt for keypoint in keypoints]).reshape(-1, 2)
    return points, np.asarray(descriptors if len(points) else np.empty((0, 128)), np.float32)


def _pairs(first: tuple[Points, Floats], second: tuple[Points, Floats]) -> tuple[Points, Points]:
    """Features that have one clearly best partner."""
    if len(first[0]) == 0 or len(second[0]) < 2:
        return np.empty((0, 2)), np.empty((0, 2))
    a, b = (found[1] / (np.linalg.norm(found[1], axis=1, keepdims=True) + 1e-6) for found in (first, second))
    likeness, rows = a @ b.T, np.arange(len(a))
    partners = likeness.argmax(axis=1)
    best = likeness[rows, partners]
    likeness[rows, partners] = -1
    clear = 1 - best < 0.85**2 * (1 - likeness.max(axis=1))
    return first[0][clear], second[0][partners[clear]]
