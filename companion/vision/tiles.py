"""Poses for decks with one mark a card, such as tiles. One mark says too little, so its neighbours help."""

import statistics
from collections.abc import Sequence

from companion.table.deck import DeckProfile
from companion.vision.fitting import CardPose, PoseFit

# In card widths: how far away a mark still has the same scale in a slanted photo, and lies in the same row.
_SAME_SCALE, _NEXT_IN_ROW = 2.5, 1.7


def align_tiles(fits: Sequence[PoseFit], deck: DeckProfile) -> list[PoseFit]:
    """Each tile takes its scale from the numerals around it, and one with a sign its turn from the next."""
    numerals = [fit for fit in fits if fit.marks[0].is_numeral and fit.marks[0].whole > 0.9]
    [place] = deck.places
    aligned = []
    for fit in fits:
        turn = _heading(fit, numerals, deck) * _scale(fit, numerals, deck)
        pose = CardPose(fit.marks[0].at - turn * complex(place.x, place.y), turn)
        aligned.append(PoseFit(pose, fit.marks, fit.score))
    return aligned


def _scale(fit: PoseFit, numerals: Sequence[PoseFit], deck: DeckProfile) -> float:
    heights = [
        other.marks[0].height for other in numerals if abs(_offset(fit, other)) < _SAME_SCALE * deck.width
    ]
    return statistics.median(heights) / deck.mark_height if len(heights) > 1 else abs(fit.pose.turn)


def _heading(fit: PoseFit, numerals: Sequence[PoseFit], deck: DeckProfile) -> complex:
    def is_beside(other: PoseFit) -> bool:
        offset = _offset(fit, other)
        return abs(offset.real) < _NEXT_IN_ROW * deck.width and abs(offset.imag) < deck.length / 4

    lenders = [] if fit.marks[0].is_numeral else filter(is_beside, numerals)
    turn = min(lenders, key=lambda other: abs(_offset(fit, other)), default=fit).pose.turn
    return turn / abs(turn)


def _offset(fit: PoseFit, other: PoseFit) -> complex:
    """From the other's mark to this one's, in millimetres on the other."""
    return (fit.marks[0].at - other.marks[0].at) / other.pose.turn
