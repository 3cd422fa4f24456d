"""How a simulated deck is printed. The designs are invented; `CLASSIC` has the 2016 deck's proportions."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from companion.rules.cards import Colour
from companion.sim.canvas import Bgr
from companion.sim.lettering import Finish, Lettering
from companion.table.deck import MarkPlace

INKS: dict[Colour, Bgr] = {
    Colour.RED: (28, 19, 228),
    Colour.ORANGE: (0, 120, 240),
    Colour.YELLOW: (0, 205, 250),
    Colour.GREEN: (63, 160, 0),
    Colour.BLUE: (178, 103, 0),
    Colour.VIOLET: (132, 36, 136),
}


class FaceStyle(Enum):
    INK_ON_PAPER = auto()
    WHITE_ON_COLOUR = auto()
    # White numerals in the corners, and a coloured one on a white oval.
    OVAL = auto()
    # White numerals, each on a shape that goes with the colour.
    BADGES = auto()
    # Coloured numerals, with the colour's shape below each.
    EMBLEMS = auto()
    PICTURES = auto()
    TILE = auto()
    # White numerals on a block of colour in each corner, or on a band across each end.
    BLOCKS = auto()
    # A narrow numeral over the colour's shape, and as many shapes in the middle as the number says.
    PIPS = auto()


def corners(x: float, y: float, height: float, count: int = 4) -> tuple[MarkPlace, ...]:
    """Four corners, or with a count of 2 the top left and the bottom right."""
    signs = ((-1, -1), (1, 1), (1, -1), (-1, 1))[:count]
    return tuple(MarkPlace(x * side, y * end, height, upside_down=end > 0) for side, end in signs)


@dataclass(frozen=True)
class DeckDesign:
    """Lengths are millimetres. `seed` settles the signs, the pictures and the backs."""

    look: FaceStyle = FaceStyle.INK_ON_PAPER
    width: float = 56
    length: float = 87
    corner_radius: float = 4
    places: tuple[MarkPlace, ...] = (*corners(19, 34, 8), MarkPlace(0, 0, 20))
    paper: Bgr = (248, 250, 250)
    inks: dict[Colour, Bgr] = field(default_factory=INKS.copy)
    lettering: Lettering = field(default_factory=Lettering)
    finish: Finish = field(default_factory=Finish)
    seed: int = 0

    @property
    def small_places(self) -> tuple[MarkPlace, ...]:
        return tuple(place for place in self.places if place.x or place.y)


CLASSIC = DeckDesign(finish=Finish(inner_line=0.02, outline=0.02, shadow=(0.04, 0.04)))
WHITE_ON_COLOUR = DeckDesign(
    look=FaceStyle.WHITE_ON_COLOUR, places=(*corners(17, 32, 9), MarkPlace(0, 0, 24)), seed=1
)
SHAPES = DeckDesign(look=FaceStyle.BADGES, places=(*corners(18, 33, 7.5), MarkPlace(0, 0, 17)), seed=2)
PICTURES = replace(CLASSIC, look=FaceStyle.PICTURES, places=corners(19, 34, 9), seed=3)
BLOCKS = DeckDesign(
    look=FaceStyle.BLOCKS, places=corners(18, 32, 11), lettering=Lettering(stretch=0.7), seed=4
)
PIPS = DeckDesign(
    look=FaceStyle.PIPS, places=corners(21, 35, 8, count=2), lettering=Lettering(stretch=0.7), seed=5
)
