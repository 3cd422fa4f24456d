"""Which steps of the set-up the box in use needs, and which of them have been checked."""

from enum import StrEnum
from zlib import crc32

import msgspec

from companion.rules.editions import SIDES
from companion.rules.levels import LAST_LEVEL
from companion.ui.models.services import Services


class Task(StrEnum):
    CAMERA = "camera"
    DECK = "deck"
    BOARD = "board"
    SEATS = "seats"
    LEVELS = "levels"
    TEST = "test"


class Checklist:
    """A check is kept with a checksum of what was checked, so that it lapses when that is replaced."""

    def __init__(self, services: Services) -> None:
        self._services, self._preferences = services, services.preferences

    @property
    def tasks(self) -> list[Task]:
        needed = list(Task) if self._services.has_camera else [Task.BOARD, Task.LEVELS]
        return [task for task in needed if task is not Task.BOARD or self._preferences.box.has_board]

    @property
    def following(self) -> Task | None:
        waiting = (task for task in self.tasks if not (self.is_checked(task) or self.was_put_off(task)))
        return next(filter(self.is_possible, waiting), None)

    def is_possible(self, task: Task) -> bool:
        if task is Task.SEATS:
            return self._services.knows_board or not self._preferences.box.has_board
        return task is not Task.TEST or self._services.knows_table

    def is_checked(self, task: Task) -> bool:
        services, box = self._services, self._preferences.box
        if task is Task.BOARD:
            return self._preferences.track is not None and (services.knows_board or not services.has_camera)
        if task is Task.LEVELS:
            return bool(self.sides_copied)
        if task is Task.SEATS and task not in box.steps_passed:
            # Settings of version 1 say only that the seats were accepted.
            return task in box.steps_taken and services.knows_table
        # One camera serves all boxes.
        boxes = self._preferences.settings.boxes if task is Task.CAMERA else (box,)
        return any(each.steps_passed.get(task) == self._checksum(task) for each in boxes)

    def was_put_off(self, task: Task) -> bool:
        return task in self._preferences.box.steps_taken and not self.is_checked(task)

    @property
    def sides_copied(self) -> list[int]:
        """The sides of the level card that the owner has compared, and on which no level is missing."""
        box = self._preferences.box
        return [
            side
            for side in SIDES
            if sum(map(bool, box.level_lists.get(side, ()))) == LAST_LEVEL == self.levels_known(side)
        ]

    def levels_known(self, side: int) -> int:
        return sum(map(bool, self._preferences.known_levels(self._preferences.box.edition)[side - 1]))

    def take(self, task: Task) -> None:
        """The owner has been through the step, so the set-up leads on to the next."""
        taken = dict.fromkeys([*self._preferences.box.steps_taken, task.value])
        self._preferences.change_box(steps_taken=tuple(taken))

    def passed(self, *tasks: Task) -> None:
        checksums = {task.value: self._checksum(task) for task in tasks}
        self._preferences.change_box(steps_passed=self._preferences.box.steps_passed | checksums)

    def _checksum(self, task: Task) -> int:
        table, camera = self._preferences.table, self._services.camera
        # A card that was corrected in a game does not make it another deck.
        deck = [crc32(face.picture) for face in self._preferences.deck.faces if not face.learned]
        checked: dict[Task, object] = {
            Task.CAMERA: camera,
            Task.DECK: deck,
            Task.SEATS: table and (table.places.seats, table.places.discards),
            Task.TEST: (camera, deck, table and table.places),
        }
        return crc32(_rounded(checked[task]))


def _rounded(facts: object) -> bytes:
    """A place reads 12.0 when it is loaded, though it may have been 12 when it was saved."""
    whole = msgspec.json.Decoder(float_hook=lambda text: round(float(text)))
    return msgspec.json.encode(whole.decode(msgspec.json.encode(facts)))
