"""What the change model is shown and what it answers. Training and reading share it."""

from enum import IntEnum

MM_PER_PX = 4.0  # A finger is four pixels wide.
SIDE_MULTIPLE = 8


class ChangeKind(IntEnum):
    """The output's channels."""

    TABLE = 0  # As taught, in any light: shadows and sheen are no things.
    CARD = 1  # Either way up.
    PIECE = 2  # A stone or a die.
    COVER = 3  # An arm, a glass, and anything else.
    GLARE = 4
