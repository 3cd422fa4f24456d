"""Keeps a board whose pattern repeats itself from being followed one field off."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.board.landmarks import Landmarks, Match
from companion.vision.board.lens import straightened
from companion.vision.board.reference import Reference
from companion.vision.board.registration import Registration
from companion.vision.board.resample import Halvings

_NEIGHBOURS = 8
_MOST_SLIPS = 4
# Shares of the landmarks. A slip loses the board's edge, and a row of fields.
_BETTER, _IN_PLACE = 0.02, 0.85


class Repeats:
    """The moves by a field or two after which the share `alike` of the fields' landmarks look right."""

    def __init__(self, reference: Reference, fields: Landmarks, alike: float) -> None:
        profile = reference.profile
        radius = profile.places.field_radius or 0
        unmoved = Registration.unmoved(profile.size, profile.lens.bend)
        middles = np.array([field.at for field in profile.places.fields])
        steps: list[NDArray[np.floating]] = []
        for guess in _steps(
            straightened(middles, profile.size, profile.lens.bend), len(profile.places.track)
        ):
            match = fields.follow(reference.picture, replace(unmoved, homography=guess))
            is_away = match.registration.distance(unmoved, middles) > radius
            if is_away and match.agreement >= alike:
                steps += [match.registration.homography, np.linalg.inv(match.registration.homography)]
        # Two steps as well, since the way back over one may lead through a repeat that fits no better.
        self._moves: list[NDArray[np.floating]] = []
        reached = [unmoved]
        for move in (*steps, *(first @ second for first in steps for second in steps)):
            moved = replace(unmoved, homography=move)
            if all(moved.distance(other, middles) > radius for other in reached):
                reached.append(moved)
                self._moves.append(move)

    def __bool__(self) -> bool:
        return bool(self._moves)

    def settle(self, frame: Halvings, found: Registration, edged: Landmarks) -> Registration:
        """The repeat at which the whole board, with its edge, looks most like itself."""
        best = edged.judge(frame, found)
        for _ in range(_MOST_SLIPS if best.agreement < _IN_PLACE else 0):
            start = best.registration
            guesses = (replace(start, homography=start.homography @ move) for move in self._moves)
            likeliest = max((edged.judge(frame, guess) for guess in guesses), key=_agreement)
            rival = edged.follow(frame, likeliest.registration)
            if rival.agreement < best.agreement + _BETTER:
                break
            best = rival
        return best.registration


def _agreement(match: Match) -> float:
    return match.agreement


def _steps(middles: NDArray[np.float64], track: int) -> list[NDArray[np.float64]]:
    """Shifts from one field to its neighbours, and the turn of the track by one field."""
    central = middles[np.linalg.norm(middles - middles.mean(axis=0), axis=1).argmin()]
    shifts = sorted(middles - central, key=lambda shift: float(np.hypot(*shift)))[1 : _NEIGHBOURS + 1]
    steps = [np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) for x, y in shifts]
    turn = cv2.findHomography(middles[:track], np.roll(middles[:track], 1, axis=0))[0] if track else None
    return steps if turn is None else [*steps, np.asarray(turn, np.float64)]
