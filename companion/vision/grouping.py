"""Which cards lie together, and in what order."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from companion.table.deck import DeckProfile
from companion.vision.fitting import CardPose

# Gaps as shares of a card's width. Cards side by side are one group up to the first; up to the second
# they are two, but may have been meant as one.
_TOUCHING = 0.25
_NEAR = 0.6
# Neighbours in a fan turn by less than this; the value is the sine of 35 degrees.
_MOST_ASKEW = 0.57


def group_cards(poses: Sequence[CardPose], deck: DeckProfile) -> list[list[int]]:
    """Indices of the poses, each group in the order it lies, and the groups in reading order."""
    groups: list[list[int]] = []
    for index, pose in enumerate(poses):
        joined = [group for group in groups if any(touch(pose, poses[other], deck) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([index, *(other for group in joined for other in group)])
    ordered = [_in_order(group, [pose.at for pose in poses]) for group in groups]
    return sorted(ordered, key=lambda group: (poses[group[0]].at.imag, poses[group[0]].at.real))


def neighbours(groups: Sequence[Sequence[CardPose]], deck: DeckProfile) -> tuple[tuple[int, int], ...]:
    return tuple(
        (first, second)
        for first, second in combinations(range(len(groups)), 2)
        if any(gap_mm(a, b, deck) < _NEAR * deck.width for a in groups[first] for b in groups[second])
    )


def touch(first: CardPose, second: CardPose, deck: DeckProfile) -> bool:
    """Side by side, or well overlapping. Two groups whose corners or ends merely meet stay two."""
    heading = second.turn / first.turn
    heading /= abs(heading) * (1 if heading.real >= 0 else -1)
    # Measured halfway between the two cards' turns, so that both agree.
    offset = first.local(second.at) / heading**0.5
    across, along = abs(offset.real) / deck.width, abs(offset.imag) / deck.length
    if across < 0.6 and along < 0.8:
        return True
    return (
        abs(heading.imag) < _MOST_ASKEW
        and along < 0.45
        and gap_mm(first, second, deck) < _TOUCHING * deck.width
    )


def gap_mm(first: CardPose, second: CardPose, deck: DeckProfile) -> float:
    """The widest gap between the two along any of their edges; negative if they overlap."""
    gaps = []
    for one, other in ((first, second), (second, first)):
        offset, turn = one.local(other.at), other.turn / one.turn
        cos, sin = abs(turn.real), abs(turn.imag)
        gaps.append(abs(offset.real) - (deck.width * (1 + cos) + deck.length * sin) / 2)
        gaps.append(abs(offset.imag) - (deck.length * (1 + cos) + deck.width * sin) / 2)
    return max(gaps)


def _in_order(group: list[int], points: Sequence[complex]) -> list[int]:
    """The shortest of the nearest-neighbour paths through the cards, which follows a bent group too."""

    def path_from(start: int) -> list[int]:
        path, rest = [start], set(group) - {start}
        while rest:
            path.append(min(rest, key=lambda index: abs(points[index] - points[path[-1]])))
            rest.remove(path[-1])
        return path

    path = min(
        map(path_from, group), key=lambda path: sum(abs(points[a] - points[b]) for a, b in pairwise(path))
    )
    span = points[path[-1]] - points[path[0]]
    return path if (span.real if abs(span.real) > abs(span.imag) / 2 else span.imag) >= 0 else path[::-1]
