"""What overlapping cards say about each other: which way a strip's card extends, and what is covered."""

from collections.abc import Sequence

from companion.table.deck import DeckProfile, MarkPlace
from companion.vision.fitting import Fit, refined

# Two cards cannot each lie on top of the other.
_CONFLICT_COST = 3.0
_BARE_PLACE_COST = 1.5
_ROUNDS = 3


def settle(fits: Sequence[Fit], deck: DeckProfile) -> list[Fit]:
    """Joins the fits that are one card, and gives each card the pose that agrees best with the others."""
    fits = _choose_rivals(fits, deck)
    for fit in sorted(fits, key=lambda fit: fit.score):
        if fit not in fits:
            continue
        others = around(fit, fits, deck)
        if any(_is_piece(fit, other, deck) for other in others):
            fits.remove(fit)
        elif len(fit.marks) == 1 or _misfit(fit, others, deck) > 0:
            _merge(fit, others, fits, deck)
    return _choose_rivals(fits, deck)


def _is_piece(fit: Fit, other: Fit, deck: DeckProfile) -> bool:
    """What shows of a covered large mark can look like a small one."""
    large = [place for place in deck.places if place not in deck.small_places]
    if len(other.marks) < 2 or not large:
        return False
    points = [other.pose.local(mark.at) for mark in fit.marks.values()]
    pieces = sum(abs(at - complex(place.x, place.y)) < 0.7 * place.height for at in points for place in large)
    return pieces >= sum(mark.clarity > 0.9 for mark in fit.marks.values()) and pieces > 0


def _merge(fit: Fit, others: Sequence[Fit], fits: list[Fit], deck: DeckProfile) -> None:
    """Hands the marks over to a card at whose empty places they all lie, if there is one."""
    for other in others:
        for pose in other.rivals:
            homes = {
                index: mark
                for mark in fit.marks.values()
                for index, place in enumerate(deck.places)
                if index not in pose.marks
                and abs(pose.pose.local(mark.at) - complex(place.x, place.y)) < 0.6 * place.height
            }
            if len(homes) == len(fit.marks) and len(pose.marks) > 1:
                marks = pose.marks | homes
                joined = Fit(refined(pose.pose, marks, deck), marks, pose.score + fit.score)
                joined.rivals.append(joined)
                fits[fits.index(other)] = joined
                fits.remove(fit)
                return


def _choose_rivals(fits: Sequence[Fit], deck: DeckProfile) -> list[Fit]:
    fits = list(fits)
    for _ in range(_ROUNDS):
        before = list(fits)
        for index, fit in enumerate(fits):
            if len(fit.rivals) > 1:
                others = around(fit, fits, deck)
                fits[index] = max(fit.rivals, key=lambda rival: _merit(rival, others, deck))
        if fits == before:
            break
    return fits


def around(fit: Fit, fits: Sequence[Fit], deck: DeckProfile) -> list[Fit]:
    reach = 1.6 * deck.length * abs(fit.pose.turn)
    return [other for other in fits if other is not fit and abs(other.pose.at - fit.pose.at) < reach]


def bare_places(fit: Fit, others: Sequence[Fit], deck: DeckProfile, among: Sequence[MarkPlace]) -> list[int]:
    """The places that have no mark, though no other card lies on them."""
    above = [other for other in others if not lies_under(other, fit, deck)]
    return [
        index
        for index, place in enumerate(deck.places)
        if index not in fit.marks
        and place in among
        and not any(other.pose.covers(fit.pose.locate(place), deck, 0.6 * place.height) for other in above)
    ]


def lies_under(fit: Fit, other: Fit, deck: DeckProfile) -> bool:
    """Whether a whole mark of the other card shows within this one's outline."""
    return any(mark.whole > 0.5 and fit.pose.covers(mark.at, deck, -2) for mark in other.marks.values())


def _misfit(fit: Fit, others: Sequence[Fit], deck: DeckProfile) -> float:
    conflicts = sum(lies_under(fit, other, deck) and lies_under(other, fit, deck) for other in others)
    return _CONFLICT_COST * conflicts + _BARE_PLACE_COST * len(
        bare_places(fit, others, deck, deck.small_places)
    )
