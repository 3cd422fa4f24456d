"""Follows the board and the camera from frame to frame."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from companion.table.layout import TableProfile
from companion.vision.board.landmarks import Landmarks, Match
from companion.vision.board.lens import flattened
from companion.vision.board.light import Picture
from companion.vision.board.located import LocatedTable
from companion.vision.board.reference import Reference, fields_outline
from companion.vision.board.registration import Registration
from companion.vision.board.repeats import Repeats
from companion.vision.board.resample import Halvings, Window, size_of

_FIELD_RADIUS_PX = 15  # The board is followed at the scale where a field has this radius,
_TABLE_DIAGONAL_PX = 760  # and the table top at this size.
# Shares of the landmarks that look right. Below "sure", the board is also searched for at every angle: a
# symmetric one that was turned round keeps about a third of them. Cards and arms hide much of the table top.
_BOARD_SURE, _BOARD_FOUND = 0.55, 0.25
_TABLE_FOUND = 0.2
# A nearly symmetric board keeps up to this share in a mirror, but fewer by the margin than once flipped.
_MOST_IN_A_MIRROR, _MIRROR_MARGIN = 0.85, 0.1
_NUDGE = 0.0012  # The least movement that is reported, in picture diagonals: about 2 mm.
_RIGID = 0.015  # A board that changes its size by more than this has not been pushed: the camera has.
_RETRY_TABLE_EVERY = 10
_USUAL_BOARD = 0.4  # The share of a frame's diagonal that the board's takes.


class TableTracker:
    """Piles printed on the board move with it, seats stay with the table, and a nudged camera moves all."""

    def __init__(self, profile: TableProfile) -> None:
        self._reference = Reference(profile)
        self._taught = profile
        self._board_marks = self._board_landmarks(1.0)
        self._table_marks = self._table_landmarks(1.0)
        self._preview_marks: dict[tuple[int, int], tuple[Landmarks | None, Landmarks]] = {}
        self._repeats: Repeats | None = None  # Sought only once the board has moved.
        self.forget()

    def forget(self) -> None:
        """Expects everything where it was taught."""
        profile = self._reference.profile = self._taught
        self._board = self._table = Registration.unmoved(profile.size, profile.lens.bend)
        if profile.board_only:
            guess = np.diag([_USUAL_BOARD, _USUAL_BOARD, 1])
            self._board = self._table = replace(self._board, homography=guess)
        self._table_misses = 0
        self._board_lost = False

    def use_measures(self, profile: TableProfile) -> None:
        """Takes the same table with another scale or plane."""
        self._reference.profile = profile

    def has_moved(self, preview: Picture) -> bool:
        """False if a small picture of the whole view shows everything where `locate` last found it."""
        size = size_of(preview)
        if size not in self._preview_marks:
            zoom = float(np.hypot(*size) / np.hypot(*self._reference.profile.size))
            self._preview_marks[size] = self._board_landmarks(zoom), self._table_landmarks(zoom)
        board, table = self._preview_marks[size]
        if board:
            share = board.still_share(Halvings(preview), replace(self._board, frame_size=size))
            return self._board_lost or share < _BOARD_SURE
        if not table or self._table_misses:
            return False
        return table.still_share(Halvings(preview), replace(self._table, frame_size=size)) < _TABLE_FOUND

    @property
    def is_lost(self) -> bool:
        """Whether the last frame showed neither the board nor, if there is none, the table top."""
        return self._board_lost if self._board_marks else self._table_misses > 0

    def is_mirror_image(self, frame: Halvings, in_place: bool) -> bool:
        """Whether the frame shows the taught table only once it is flipped.

        If it seems to lie just `in_place` as it is, a mirror would have to keep that place too.
        """
        marks = self._board_marks or self._table_marks
        if not marks:
            return False
        last = replace(self._board if self._board_marks else self._table, frame_size=frame.size)
        plain = marks.follow(frame, last).agreement
        if plain > _MOST_IN_A_MIRROR:
            return False
        flipped = frame.flipped()
        best = marks.follow(flipped, last).agreement
        if not in_place or best > plain:
            best = max(best, marks.search(flipped, last).agreement)
        least = best - _MIRROR_MARGIN
        return best > _TABLE_FOUND and least > plain and least > marks.search(frame, last).agreement

    def locate(self, picture: Picture | Halvings) -> LocatedTable:
        frame = picture if isinstance(picture, Halvings) else Halvings(picture)
        profile = self._reference.profile
        old_board, old_table = (replace(r, frame_size=frame.size) for r in (self._board, self._table))
        nudge = _NUDGE * np.hypot(*profile.size)
        found = self._find_board(frame, old_board, nudge)
        self._board, self._board_lost = found or old_board, profile.has_board and not found
        shifted = found is not None and found.distance(old_board, self._reference.board) > nudge

        with_board = replace(
            self._board,
            homography=self._board.homography @ np.linalg.inv(old_board.homography) @ old_table.homography,
        )
        table = self._find_table(frame, old_table, with_board if shifted else None)
        self._table = table or (with_board if shifted and not self._was_pushed(old_board) else old_table)

        spread = np.array([(1, 1), (3, 1), (3, 3), (1, 3)]) * profile.size / 4
        return LocatedTable(
            self._reference,
            frame,
            self._board,
            self._table,
            board_lost=self._board_lost,
            board_moved=shifted and self._table.distance(with_board, self._reference.board) > 2 * nudge,
            camera_moved=self._table.distance(old_table, spread) > nudge,
        )

    def _find_board(self, frame: Halvings, last: Registration, nudge: float) -> Registration | None:
        if self._board_marks is None:
            return None
        if not self._board_marks:  # Nothing on it to follow, so it can only be taken to lie still.
            return last
        match = self._board_marks.follow(frame, last)
        if match.agreement < _BOARD_SURE:
            match = _better(match, self._board_marks.search(frame, last))
        if match.agreement < _BOARD_FOUND:
            return None
        if self._repeats is None and match.registration.distance(last, self._reference.board) > nudge:
            self._repeats = Repeats(self._reference, self._board_marks, _BOARD_SURE)
        if self._repeats:
            return self._repeats.settle(frame, match.registration, self._edged_marks)
        return match.registration

    def _find_table(
        self, frame: Halvings, last: Registration, with_board: Registration | None
    ) -> Registration | None:
        if not self._table_marks:
            return None
        match = self._table_marks.follow(frame, last)
        if with_board:
            match = _better(match, self._table_marks.follow(frame, with_board))
        # A board at rest vouches for the camera, and a table top that stays unseen is not sought every time.
        in_doubt = with_board or self._board_marks is None or self._board_lost
        if match.agreement < _TABLE_FOUND and in_doubt and self._table_misses % _RETRY_TABLE_EVERY == 0:
            match = _better(match, self._table_marks.search(frame, last))
        self._table_misses = 0 if match.agreement >= _TABLE_FOUND else self._table_misses + 1
        return None if self._table_misses else match.registration

    def _was_pushed(self, old_board: Registration) -> bool:
        """Whether the board kept its size and shape on the table, as it would not if the camera had moved."""
        profile, outline = self._reference.profile, self._reference.board
        table = replace(self._table, frame_size=old_board.frame_size)
        before, after = (
            flattened(table.to_reference(board.to_frame(outline)), profile.size, profile.lens)
            for board in (old_board, self._board)
        )
        old, new = (np.linalg.norm(points[:, None] - points, axis=2) for points in (before, after))
        return bool(np.abs(new - old).max() < _RIGID * old.max())

    def _board_landmarks(self, finest_zoom: float) -> Landmarks | None:
        places = self._reference.profile.places
        if places.field_radius is None:
            return None
        # Only among the fields: the board's rim is soon covered by piles.
        outline = fields_outline(places, places.field_radius)
        window = Window.around(outline, 0, min(finest_zoom, _FIELD_RADIUS_PX / places.field_radius))
        return Landmarks(self._reference.picture, window, window.mask(outline))

    @cached_property
    def _edged_marks(self) -> Landmarks:
        radius, board = self._reference.profile.places.field_radius or _FIELD_RADIUS_PX, self._reference.board
        window = Window.around(board, radius, min(1, _FIELD_RADIUS_PX / radius))
        return Landmarks(self._reference.picture, window, window.mask(board, round(radius * window.zoom / 2)))

    def _table_landmarks(self, finest_zoom: float) -> Landmarks:
        profile, board = self._reference.profile, self._reference.board
        zoom = min(finest_zoom, _TABLE_DIAGONAL_PX / float(np.hypot(*profile.size)))
        window = Window.around([(0, 0), profile.size], 0, zoom)
        mask = np.full(window.size[::-1], 255, np.uint8)
        if len(board):
            # An unknown edge may lie well outside the fields.
            spare = 7 if profile.places.board else 7 + 4 * (profile.places.field_radius or 0) * zoom
            mask &= ~window.mask(board, int(spare))
        return Landmarks(self._reference.picture, window, mask)


def _better(first: Match, second: Match) -> Match:
    return second if second.agreement > first.agreement else first
