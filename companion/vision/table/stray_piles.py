"""Finds a discard pile that its owner has begun inside their seat, where levels are laid."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import dist

from companion.rules.cards import KEEP_CARD, SKIP, Card
from companion.table.geometry import Point
from companion.vision.table.lying_cards import Cluster

_SAME_PLACE_MM = 45  # Less than a card's width.


class StrayPiles:
    """A card alone may begin a level. It is a discard once another player has discarded after it."""

    def __init__(self) -> None:
        self._shown: defaultdict[int, set[Card | None]] = defaultdict(set)
        self._alone: dict[int, Point] = {}
        self._found: dict[int, Point] = {}
        self._laid: set[int] = set()

    def find(
        self,
        piles: Mapping[int, Cluster | None],
        seats: Mapping[int, Sequence[Cluster]],
        hidden: Sequence[bool],
        px_per_mm: float,
    ) -> dict[int, Cluster]:
        """By seat. `piles` are what lies where piles are expected, and `seats` what lies at each seat."""
        if not any((*piles.values(), *seats.values(), *hidden)):
            self._shown.clear()
        playing = {seat for seat, pile in piles.items() if self._shows_a_new_card(seat, pile, seats[seat])}

        def lies_at(cluster: Cluster, place: Point | None) -> bool:
            return place is not None and dist(cluster.at, place) < _SAME_PLACE_MM * px_per_mm

        strays = {}
        for seat, pile in piles.items():
            if any(len(cluster.cards) > 1 for cluster in seats[seat]):
                self._laid.add(seat)
            elif not (seats[seat] or hidden[seat]):
                self._laid.discard(seat)
            # A group that was squared up looks like a card alone.
            alone = [
                cluster
                for cluster in filter(_is_alone, seats[seat])
                if seat not in self._laid or lies_at(cluster, self._found.get(seat))
            ]
            if pile is None and len(alone) == 1:
                if playing - {seat} and lies_at(alone[0], self._alone.get(seat)):
                    strays[seat], self._found[seat] = alone[0], alone[0].at
                self._alone[seat] = alone[0].at
            elif not hidden[seat]:
                self._alone.pop(seat, None)
        return strays

    def _shows_a_new_card(self, seat: int, pile: Cluster | None, clusters: Sequence[Cluster]) -> bool:
        """An old discard that is uncovered is not new."""
        places = [pile] if pile else filter(_is_alone, clusters)
        cards = {max(place.cards, key=lambda seen: seen.openness).card for place in places} - {None}
        is_new = not cards <= self._shown[seat]
        self._shown[seat] |= cards
        return is_new


def _is_alone(cluster: Cluster) -> bool:
    return len(cluster.cards) == 1 and cluster.cards[0].card not in (SKIP, KEEP_CARD)
