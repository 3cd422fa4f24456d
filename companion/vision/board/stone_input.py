"""What the stone model is shown and what it answers. Training and reading share it."""

import numpy as np

from companion.vision.board.light import Floats, Picture

FIELD_RADIUS_PX = 14  # The board is resampled until a track field has this radius.
STRIDE = 4  # Cell (i, j) of the output lies on pixel (4j + 1.5, 4i + 1.5).
SIDE_MULTIPLE = 8
USUAL_STONE_PX = 7
WHITE = 225  # Leaves room for a stone that is whiter than the board.

# The output's channels. Offsets are in cells: from the cell to a stone's top, and from the top to its foot.
STONE, COVERED, LOG_RADIUS = 0, 1, 2
TO_TOP, TO_FOOT = slice(3, 5), slice(5, 7)
# A cover is an arm, a card or anything else large. A change is any thing at all, but no shadow and no sheen.
CHANGED = 7
CHANNELS = 8


def side_by_side(relit_frame: Floats, reference: Picture, white: Floats) -> Picture:
    """Six channels: the frame in the reference's light, then the reference, both balanced to one white."""
    both = np.concatenate([relit_frame, reference], axis=2, dtype=np.float32)
    both *= np.tile(WHITE / white, 2)
    return np.clip(both, 0, 255, out=both).astype(np.uint8)
