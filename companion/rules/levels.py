"""What a level asks for."""

from enum import StrEnum

from msgspec import Struct

MOST_PARTS = 8
PART_SIZES = range(2, 16)
LAST_LEVEL = 8
WREATH = 9


class Kind(StrEnum):
    SET = "set"
    RUN = "run"
    COLOUR = "colour"


class Part(Struct, frozen=True):
    """One group that a level asks for, with its least number of cards."""

    kind: Kind
    size: int

    def __str__(self) -> str:
        return f"{self.kind}{self.size}"


class Level(Struct, frozen=True):
    parts: tuple[Part, ...]

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts)

    def __str__(self) -> str:
        return "+".join(map(str, self.parts))
