"""Every seat is taught so deep that the discard piles lie inside it."""

import cv2
import numpy as np
from msgspec import structs

from companion.referee.referee import Referee
from companion.rules import parse_script, write_move
from companion.sim.scene import Lie, SpotKind, TableSpot
from companion.store.profiles import load_deck
from companion.table.outlines import disc
from companion.vision.table.reader import TableReader
from tests.referee.tables import CARDS, SEATS, Players
from tests.vision.table.tables import Furniture, furnished, groups, tops


class DeepSeats(Players):
    def __init__(self):
        super().__init__(parse_script(CARDS).setup)
        self.studio, profile = furnished(Furniture(seats=3, board=False))
        places, seats = profile.places, []
        for index, seat in enumerate(places.seats):
            pile = disc(
                self.studio.locate(self.scene, TableSpot(SpotKind.PILE, index)), 40 * profile.px_per_mm
            )
            hull = cv2.convexHull(np.array([*seat.outline, *pile], np.float32))[:, 0]
            seats.append(structs.replace(seat, outline=tuple(map(tuple, hull.tolist()))))
        corner = structs.replace(places.draw, at=(120, 120))
        places = structs.replace(places, seats=tuple(seats), discards=(corner,) * 3)
        self.reader = TableReader(structs.replace(profile, places=places), load_deck("level8"))
        self.referee, self.seconds, self.fouls = Referee(self.setup), 0, []

    def show(self, scene):
        self.scene, self.seconds = scene, self.seconds + 3
        self.view = self.reader.read(self.studio.picture(scene), self.seconds)
        self.referee.see(self.view, unbroken=False)
        self.fouls += self.referee.ruling.fouls


def test_piles_inside_the_seats_are_followed_with_no_foul():
    table = DeepSeats()
    table.put("Cy", "v15")
    assert (tops(table.view), len(table.view.seats[2].lone)) == (["empty"] * 3, 1)
    for name, card in zip([*SEATS] * 2, ["r1", "g2", "b3", "r5", "g6", "b7"], strict=True):
        table.put(name, card)
    assert tops(table.view) == ["r5", "g6", "b7"]
    assert table.fouls == []
    assert [write_move(move) for move in table.referee.moves][-6:] == [
        f"discard {card}" for card in ("r1", "g2", "b3", "r5", "g6", "b7")
    ]


def test_neither_a_levels_first_card_nor_a_squared_group_is_a_pile():
    table = DeepSeats()
    table.put("Cy", "v15")
    table.lay("Ann", "r3")
    table.lay("Ann", "r3 g4 b5")
    assert groups(table.view.seats[0]) == ["r3 g4 b5"]
    table.tidy("Ann", 0, lie=Lie.SQUARED)
    table.put("Ben", "g2")
    table.put("Cy", "b7")
    assert (tops(table.view)[0], len(table.view.seats[0].lone)) == ("empty", 1)
