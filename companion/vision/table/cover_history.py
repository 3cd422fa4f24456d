"""What only time tells about a cover: whether it came to lie on cards, or belongs to the table."""

from dataclasses import replace

import numpy as np

from companion.table.deck import DeckProfile
from companion.vision.table.covers import Covers, find_covers
from companion.vision.table.grid import Grid, Mask, blobs
from companion.vision.table.overview import Overview

# Else a table that differs from the taught one would stay hidden for good. A bowl becomes part of the table
# once it has rested this long, unless it stands on cards.
_PART_OF_TABLE_SECONDS = 120
# A cover of this share of the picture is another cloth at once, or after a while if cards vanished under it.
_HUGE_SHARE, _HUGE_SECONDS = 0.3, 15
_UNSTIRRED_SHARE = 0.98
_ON_CARDS_SHARE = 0.3
_RIM_MM = 8
_WEAVE_MM = 60  # The widest plain part of a patterned cloth.


class CoverHistory:
    def __init__(self, grid: Grid, deck: DeckProfile) -> None:
        self._deck = deck
        self._changed_at = np.zeros(grid.size[::-1], np.float32)
        self._had_cards = grid.blank()  # Where cards lay when the place was last in view.

    def covers(self, overview: Overview, cards: Mask, seconds: float) -> Covers:
        grid = overview.grid
        self._changed_at[overview.changed > 0] = seconds
        covers = find_covers(overview, cards, self._deck)
        # A phone or a pad has the shape of cards lying face down, but may have been put on a group.
        laid = self._had_cards & grid.fill(seat.outline for seat in overview.located.places.seats)
        on_groups = [thing for thing in covers.face_down if grid.share(laid, thing) > _ON_CARDS_SHARE]
        covers = replace(covers, mask=covers.mask | grid.fill(on_groups) | _other_cloth(overview, cards))
        self._had_cards = cards | (self._had_cards & grid.grown(covers.mask, _RIM_MM))
        return covers

    def table_parts(self, overview: Overview, covers: Covers, cards: Mask, seconds: float) -> Mask:
        grid = overview.grid
        table_parts, glare = grid.blank(), grid.fill(covers.glare)
        for blob in blobs(covers.mask):
            rested = seconds - np.quantile(self._changed_at[blob.window][blob.mask], _UNSTIRRED_SHARE)
            if blob.mask.sum() > _HUGE_SHARE * table_parts.size:
                is_furniture = rested > _HUGE_SECONDS or not blob.share(self._had_cards & ~cards)
            else:
                is_furniture = rested > _PART_OF_TABLE_SECONDS and not blob.share(self._had_cards | glare)
            if is_furniture:
                blob.add_to(table_parts)
        return grid.grown(table_parts, _RIM_MM) & ~cards


def _other_cloth(overview: Overview, cards: Mask) -> Mask:
    """Another pattern all over. The change model sees too little at once to tell that from many things."""
    grid = overview.grid
    cloth, strange = grid.blank(), (overview.edges | overview.clear) & ~cards
    if np.count_nonzero(strange) > _HUGE_SHARE / 3 * cloth.size:
        for blob in blobs(grid.bridged(strange, _WEAVE_MM) & ~grid.grown(cards, _RIM_MM)):
            if blob.mask.sum() > _HUGE_SHARE * cloth.size and blob.share(overview.edges) > _HUGE_SHARE / 3:
                blob.add_to(cloth)
    return cloth
