"""The built-in table that the models are checked and timed on."""

from companion.rules.notation import parse_card, parse_cards
from companion.sim.scene import LaidGroup, PileCard, Scene, SeatScene

# Each player's stones, groups and discard.
_PLAYERS = (
    ("red", "r3 g3 b3 y3 | o7 v8 J b10 g11 r12", "y14"),
    ("blue", "v1 v4 v9 v13 v15 | r5 o5 g5 b5 y5", "g2"),
    ("yellow", "y1 b2 o3 r4 v5 g6 y7 | r15 g15 b15", "o9"),
    ("green", "r8 o8 y8 g8 | b9 y10 o11 g12 J r14", "b6"),
    ("violet", "r1 o1 g1 | b7 b8 b11 b12 b13 b14 J", "v2"),
    ("orange", "r10 o10 g10 v10 | y11 o12 g13 v14 o15 J", "r7"),
)


def sample_scene(players: int) -> Scene:
    seats = tuple(
        SeatScene(
            level=1 + seat,
            groups=tuple(LaidGroup(parse_cards(group)) for group in groups.split("|")),
            pile=(PileCard(parse_card(discard)),),
        )
        for seat, (_, groups, discard) in enumerate(_PLAYERS[:players])
    )
    colours = [colour for colour, _, _ in _PLAYERS[:players]]
    return Scene(
        seats,
        dice=(3, 5),
        track={colour: (2 + 4 * seat,) for seat, colour in enumerate(colours)},
        levels={colour: 1 + seat for seat, colour in enumerate(colours)},
    )
