"""The icons, as strokes on a 24 x 24 grid with y running down.

line x y ...       an open stroke           fill x y ...       a filled polygon
ring x y r         a circle                 disc x y r         a filled circle
frame x y w h r    a rounded rectangle      block x y w h r    a filled one
arc x y r from to  degrees, clockwise       A leading "-" rubs the shape out.
"""

from math import cos, radians, sin

from companion.table.symbols import SYMBOLS

GRID = 24
# Each colour has a shape as well, for those who cannot tell the colours apart.
SHAPES = {
    "red": "heart",
    "orange": "square",
    "yellow": "disc",
    "green": "triangle",
    "blue": "drop",
    "violet": "diamond",
    "black": "spark",
    "white": "ring",
}


def _around(x: float, y: float, radius: float, degrees: float) -> str:
    return f"{x + radius * cos(radians(degrees)):.2f} {y + radius * sin(radians(degrees)):.2f}"


def _star(x: float, y: float, outer: float, inner: float, tips: int = 5) -> str:
    corners = (_around(x, y, inner if n % 2 else outer, n * 180 / tips - 90) for n in range(2 * tips))
    return "fill " + " ".join(corners)


def _gear() -> str:
    teeth = (
        f"line {_around(12, 12, 6, a - 8)} {_around(12, 12, 9.4, a - 4)} "
        f"{_around(12, 12, 9.4, a + 4)} {_around(12, 12, 6, a + 8)}"
        for a in range(0, 360, 45)
    )
    return "; ".join([*teeth, "disc 12 12 7.6", "-disc 12 12 3.4"])


def _leaf(x: float, y: float, degrees: float, length: float) -> str:
    along, across = (cos(radians(degrees)), sin(radians(degrees))), 0.2 * length
    edge = [(step / 8, side * sin(radians(step * 22.5))) for side in (1, -1) for step in range(9)[::side]]
    return "fill " + " ".join(
        f"{x + t * length * along[0] - w * across * along[1]:.2f} "
        f"{y + t * length * along[1] + w * across * along[0]:.2f}"
        for t, w in edge
    )


def _wreath() -> str:
    leaves = []
    for side in (1, -1):
        for step in range(7):
            angle = 90 + side * (8 + 20 * step)
            x, y = 12 + 9 * cos(radians(angle)), 11.6 + 9 * sin(radians(angle))
            leaves += [_leaf(x, y, angle + side * turn, 3.9) for turn in (62, 132)]
    return "; ".join(leaves)


_CAMERA = "frame 2 6.5 20 14 3; block 8 3.5 8 4 1.5; ring 12 13.5 3.6"
_QUESTION = "arc 12 8.5 4.5 180 410; line 14.9 12 12 14.2 12 15.6; disc 12 20 1.6"
_TRAY = "line 4 15 4 20 20 20 20 15"

ICONS = {
    "back": "line 15 4 7 12 15 20",
    "next": "line 9 4 17 12 9 20",
    "home": "line 3 12 12 3.5 21 12; line 5.5 10.5 5.5 20.5 18.5 20.5 18.5 10.5; block 10 14 4 7 1",
    "play": "fill 7 4 20 12 7 20; line 7 4 20 12 7 20 7 4",
    "pause": "block 5 4 5 16 1.5; block 14 4 5 16 1.5",
    "plus": "line 12 5 12 19; line 5 12 19 12",
    "minus": "line 5 12 19 12",
    "tick": "line 4 13 9.5 18.5 20 6.5",
    "cross": "line 6 6 18 18; line 18 6 6 18",
    "question": _QUESTION,
    "warning": "line 12 3 22 20.5 2 20.5 12 3; line 12 10 12 13.6; disc 12 17 1.3",
    "undo": "line 8 4 3.5 8.5 8 13; line 4 8.5 15 8.5; arc 15 14 5.5 -90 90; line 15 19.5 9 19.5",
    "redo": "line 16 4 20.5 8.5 16 13; line 20 8.5 9 8.5; arc 9 14 5.5 90 270; line 9 19.5 15 19.5",
    "menu": "line 4 6 20 6; line 4 12 20 12; line 4 18 20 18",
    "gear": _gear(),
    "camera": _CAMERA,
    "no camera": f"{_CAMERA}; -line 4.5 1.5 23 20; line 2.5 2.5 21.5 21.5",
    "eye": "arc 12 18.3 12 212 328; arc 12 5.7 12 32 148; disc 12 12 3.2",
    "clock": "ring 12 12 9.3; line 12 6.5 12 12 16 14.5",
    "book": "line 12 7 12 21 8 19 2.5 19 2.5 5 8 5 12 7 16 5 21.5 5 21.5 19 16 19 12 21",
    "cards": "line 8 6.5 2.5 8 6 21 11 19.7; frame 9 3 12 16.5 2.2",
    "die": "frame 3 3 18 18 4; disc 8.2 8.2 1.6; disc 12 12 1.6; disc 15.8 15.8 1.6",
    "star": _star(12, 12.9, 11.5, 5.2),
    "wreath": _wreath(),
    "bin": "line 4 6.5 20 6.5; line 9.5 6 9.5 3.5 14.5 3.5 14.5 6; line 6 7 7 20.5 17 20.5 18 7",
    "pencil": "line 3.5 20.5 4.7 15 16.2 3.5 20.5 7.8 9 19.3 3.5 20.5; line 13.5 6.5 17.5 10.5",
    "person": "disc 12 7.5 4.5; block 4 14 16 14 7; -block 0 22 24 8 0",
    "power": "arc 12 13 8.3 -55 235; line 12 2.5 12 11.5",
    "globe": "ring 12 12 9.3; line 3 12 21 12; arc 4.3 12 12 -49 49; arc 19.7 12 12 131 229",
    "backspace": "line 8 5 22 5 22 19 8 19 2 12 8 5; line 12 9.5 17 14.5; line 17 9.5 12 14.5",
    "shift": "line 12 3.5 21 13 16 13 16 20 8 20 8 13 3 13 12 3.5",
    "import": f"{_TRAY}; line 12 3 12 15; line 7.5 10.5 12 15 16.5 10.5",
    "export": f"{_TRAY}; line 12 3.5 12 15; line 7.5 8 12 3.5 16.5 8",
    "skip": "ring 12 12 9; line 5.8 18.2 18.2 5.8",
    "lens": "ring 10 10 7; line 15.5 15.5 21 21",
    "tower": "block 5 4 14 7.3 3; block 5 12.7 14 7.3 3",
    "target": "ring 12 12 7; disc 12 12 2.2; line 12 2 12 5; "
    "line 12 19 12 22; line 2 12 5 12; line 19 12 22 12",
    "flag": "line 5 3 5 21.5; fill 5 3 21 3 17.5 8.3 21 13.6 5 13.6",
    "door": "line 11 3.5 4 3.5 4 20.5 11 20.5; line 10 12 21 12; line 16.5 7.5 21 12 16.5 16.5",
    "finger": "line 10 14 10 7; arc 10 7 4.8 160 380; block 8.8 13 11 9 3.5; line 5.5 15.5 10 20",
    "chart": "line 3 3 3 21 21 21; line 7 16 11 11 14.5 13.5 20.5 6",
    "bulb": "disc 12 9 7; block 8.7 13 6.6 5.5 1; line 10 21.5 14 21.5",
    "rosette": _star(12, 12, 12, 10.2, 18),
    "rays": "; ".join(
        f"fill 12 12 {_around(12, 12, 12, a - 6)} {_around(12, 12, 12, a + 6)}" for a in range(0, 360, 24)
    ),
    # The cards of a level's pattern.
    "equal": "block 3 6 18 4.2 1.5; block 3 13.8 18 4.2 1.5",
    "rising": "line 4.5 19.5 17 7; fill 8 2.5 21.5 2.5 21.5 16",
    "brush": "fill 20 1 23 4 13.5 15.5 8.5 10.5; disc 7.5 17 4.6; fill 3.2 16 1 23 8.5 21.4",
    # The shapes of the colours.
    "heart": "disc 7.3 8.6 5.4; disc 16.7 8.6 5.4; fill 3.2 12.1 12 22 20.8 12.1 12 7",
    "square": "block 3.5 3.5 17 17 2",
    "disc": "disc 12 12 9.5",
    "triangle": "fill 12 2 23 21 1 21",
    "drop": "disc 12 15 7.5; fill 12 1 18.3 11 5.7 11",
    "diamond": "fill 12 1 21.5 12 12 23 2.5 12",
    "spark": _star(12, 12, 12, 4.6, 4),
    "ring": "disc 12 12 10; -disc 12 12 5",
    # The fields' actions.
    "draw1": "frame 5 2.5 14 19 2.5; line 10 9.5 12.6 7.5 12.6 16.5",
    "draw2": "line 3 7 3 21.8 14 21.8; frame 7 2 14 16 2.5; arc 14 8.2 2.3 180 390; "
    "line 16 9.4 11.7 14 16.6 14",
    "again": "arc 12 12 8.3 20 325; line 20 3 20 8.6 14.4 8.6",
    "swap": "line 3.5 7.5 20 7.5; line 16 3.5 20 7.5 16 11.5; "
    "line 20.5 16.5 4 16.5; line 8 12.5 4 16.5 8 20.5",
    "all": "disc 12 6.5 3.5; block 7 11.5 10 13 5; disc 4 10 2.6; disc 20 10 2.6; block 0.5 14 5 10 2.5; "
    "block 18.5 14 5 10 2.5; -block 0 20.5 24 8 0",
    "joker": _star(12, 12.9, 11.5, 5.2),
    "ask": "block 1.5 2 21 16.5 5; fill 6 17 5 23 13 17; -arc 12 8 2.8 180 420; -line 13.4 10.4 12 11.6; "
    "-disc 12 15.2 1.3",
    "show": "block 0.5 7 6.8 11 1.5; block 8.6 5 6.8 11 1.5; block 16.7 7 6.8 11 1.5",
    "choice": f"{_star(9.5, 14, 9.5, 3, 4)}; {_star(18.5, 5.8, 5.4, 1.8, 4)}; disc 19.5 18.5 1.7",
    **SYMBOLS,
}
