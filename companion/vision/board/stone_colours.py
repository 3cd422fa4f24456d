"""Names all the stones on a board at once, so that like stones get one name and unlike ones differ."""

from collections.abc import Mapping, Sequence
from colorsys import rgb_to_hsv
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

# What people call by each name: hue in degrees, and how far it strays.
_HUES = {
    "red": (-2, 9),
    "orange": (26, 7),
    "yellow": (50, 7),
    "green": (130, 24),
    "blue": (214, 16),
    "violet": (284, 20),
}
# Costs are negative log likelihoods. A stone that fits no allowed name this well is somebody else's thing.
_UNKNOWN_COST = 9.0
_ALIKE = 3.0  # Stones of one player differ by less than this many times the usual error.
_SAME = 1.5  # No two players could tell stones apart that differ by less.
_HUE_ERROR = 3.5
_SHEEN = 0.2  # Of the board's white: what a see-through stone reflects of its own.


def name_colours(
    stones: Sequence[ArrayLike],
    is_level: Sequence[bool],
    names: Sequence[str],
    learned: Mapping[str, ArrayLike],
) -> list[str | None]:
    """A name for each stone's BGR, or None for one that is of none of these colours."""
    looks = [np.asarray(stone, float) for stone in stones]
    costs = np.array([[_cost(look, name, learned) for name in names] for look in looks])
    sets = _sets(looks, is_level)
    chosen = _cheapest([costs[members].mean(axis=0) for members in sets], [len(members) for members in sets])
    named: list[str | None] = [None] * len(looks)
    for members, choice in zip(sets, chosen, strict=True):
        for stone in members:
            # A stone in deep shade may have missed its set, and then takes the name that it fits alone.
            best = int(costs[stone].argmin()) if choice is None else choice
            named[stone] = (
                names[best] if choice is not None or costs[stone, best] < _UNKNOWN_COST / 2 else None
            )
    return named


def name_as_filter(stone: ArrayLike, beneath: ArrayLike, names: Sequence[str]) -> str | None:
    """The colour of a see-through stone that looks so on this print. None if it is too bright for one."""
    look, field = np.asarray(stone, float), np.asarray(beneath, float)
    if (look > field + _SHEEN).any():
        return None
    passed = look / (field + _SHEEN / 4)
    paint = passed / max(1.0, passed.max())
    return min(names, key=lambda name: _cost(paint, name, {}))


def are_alike(stones: Sequence[ArrayLike], very: bool = False) -> bool:
    """Whether they could all be one player's, or with `very`, could be nobody else's."""
    middle = np.median(np.array(stones), axis=0) if len(stones) > 2 else stones[0]
    return all(difference(stone, middle) < (_SAME if very else _ALIKE) for stone in stones)


def difference(first: ArrayLike, second: ArrayLike) -> float:
    """In usual errors of measuring one paint twice. Shade changes brightness far more than hue."""
    (hue, saturation, value), (other_hue, other_saturation, other_value) = _hsv(first), _hsv(second)
    chroma = min(saturation * value, other_saturation * other_value)
    hue_error = _HUE_ERROR + 1.0 / (chroma + 1e-3)
    return float(
        np.linalg.norm(
            [
                _turn(hue - other_hue) / hue_error,
                (saturation - other_saturation) / 0.1,
                np.log((value + 0.15) / (other_value + 0.15)) / 0.2,
            ]
        )
    )


def _cost(look: NDArray[np.float64], name: str, learned: Mapping[str, ArrayLike]) -> float:
    hue, saturation, value = _hsv(look)
    if name == "black":
        misfit = _over(value, 0.3, 0.12) + _over(saturation, 0.2, 0.07)
    elif name == "white":
        misfit = _over(-value, -0.65, 0.1) + _over(saturation, 0.18, 0.07)
    else:
        middle, spread = _HUES[name]
        misfit = (_turn(hue - middle) / spread) ** 2
        misfit += _over(-saturation, -0.42, 0.07) + _over(-value, -0.3, 0.07)
    if name in learned:
        # Capped, so that a profile learned under another lamp or with another box still reads by name.
        return min(difference(look, learned[name]) ** 2 / 2, misfit / 2 + 3)
    return misfit / 2


def _sets(looks: list[NDArray[np.float64]], is_level: Sequence[bool]) -> list[list[int]]:
    """Gathers like stones, the most alike first. A player has one level stone and two on the track."""
    sets = {stone: [stone] for stone in range(len(looks))}
    gaps = {(a, b): difference(looks[a], looks[b]) for a, b in combinations(range(len(looks)), 2)}
    for (a, b), gap in sorted(gaps.items(), key=lambda item: item[1]):
        if gap > _ALIKE:
            break
        joined = sets[a] + sets[b]
        on_levels = sum(is_level[stone] for stone in joined)
        if sets[a] is not sets[b] and on_levels <= 1 and (gap < _SAME or len(joined) - on_levels <= 2):
            sets.update(dict.fromkeys(joined, joined))
    return [members for stone, members in sets.items() if stone == members[0]]


def _cheapest(costs: list[NDArray[np.float64]], sizes: list[int]) -> tuple[int | None, ...]:
    """Gives each set another name, or none, at the least cost in all."""
    best: dict[frozenset[int], tuple[float, tuple[int | None, ...]]] = {frozenset(): (0.0, ())}
    for row, size in zip(costs, sizes, strict=True):
        # Sharing a name that fits costs a little, as it means that a player's stones were not seen as alike.
        unnamed = min(_UNKNOWN_COST, row.min() + 3)
        options = [(None, unnamed), *((name, cost) for name, cost in enumerate(row) if cost < unnamed)]
        grown: dict[frozenset[int], tuple[float, tuple[int | None, ...]]] = {}
        for used, (total, choices) in best.items():
            for name, cost in options:
                taken = used if name is None else used | {name}
                if name not in used and (taken not in grown or total + size * cost < grown[taken][0]):
                    grown[taken] = total + size * cost, (*choices, name)
        best = grown
    return min(best.values(), key=lambda entry: entry[0])[1]


def _hsv(bgr: ArrayLike) -> tuple[float, float, float]:
    blue, green, red = (float(channel) for channel in np.asarray(bgr))
    hue = rgb_to_hsv(red, green, blue)[0] * 360
    value = max(blue, green, red)
    # The constant keeps a black stone's noise from counting as colour.
    return hue, (value - min(blue, green, red)) / (value + 0.12), value


def _turn(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def _over(value: float, limit: float, spread: float) -> float:
    return (max(0.0, value - limit) / spread) ** 2
