"""What overlapping cards say about each other: which way a strip's card extends, and what is covered."""

from collections.abc import Sequence
from functools import partial

from companion.table.deck import DeckProfile, MarkPlace
from companion.vision.fitting import PoseFit, refined
from companion.vision.marks import Mark

# Two cards cannot each lie on top of the other.
_CONFLICT_COST = 3.0
_BARE_PLACE_COST = 1.5
_ROUNDS = 3
# As a share of the card's width. A card that shows a strip lies at least twice as far from the next.
_SAME_PLACE = 0.12


def settle(fitted: Sequence[PoseFit], deck: DeckProfile) -> list[PoseFit]:
    """Joins the fits that are one card, and gives each card the pose that agrees best with the others."""
    fits = _choose_rivals(_join_halves(fitted, deck), deck)
    for fit in sorted(fits, key=lambda fit: fit.score):
        if fit not in fits:
            continue
        others = around(fit, fits, deck)
        if _is_piece(fit, others, deck):
            fits.remove(fit)
        elif len(fit.marks) == 1 or _misfit(fit, others, deck) > 0:
            for other in others:
                if joined := _joined(fit, other, deck):
                    fits[fits.index(other)] = joined
                    fits.remove(fit)
                    break
    return _turn_runs(_choose_rivals(fits, deck), deck)


def _join_halves(fitted: Sequence[PoseFit], deck: DeckProfile) -> list[PoseFit]:
    """Two fits that each put their card in the same place by themselves are one card."""
    fits: list[PoseFit] = []
    for fit in fitted:
        for index, other in enumerate(fits):
            same_place = abs(other.pose.local(fit.pose.at)) < _SAME_PLACE * deck.width
            if same_place and (joined := _joined(fit, other, deck)):
                fits[index] = joined
                break
        else:
            fits.append(fit)
    return fits


def around(fit: PoseFit, fits: Sequence[PoseFit], deck: DeckProfile) -> list[PoseFit]:
    reach = 1.6 * deck.length * abs(fit.pose.turn)
    return [other for other in fits if other is not fit and abs(other.pose.at - fit.pose.at) < reach]


def bare_places(fit: PoseFit, others: Sequence[PoseFit], deck: DeckProfile) -> list[int]:
    """The places that have no mark, though no other card lies on them."""
    above = [other for other in others if _is_credible(other) and not _lies_under(other, fit, deck)]
    return [
        index
        for index, place in enumerate(deck.places)
        if index not in fit.marks
        and not any(other.pose.covers(fit.pose.locate(place), deck, 0.6 * place.height) for other in above)
    ]


def _is_credible(fit: PoseFit) -> bool:
    """Lone or doubtful marks, such as a level card's numerals, must not vouch for each other."""
    return sum(mark.on_card for mark in fit.marks.values()) > 1.5


def _turn_runs(fitted: Sequence[PoseFit], deck: DeckProfile) -> list[PoseFit]:
    """Neighbouring strips that extend the wrong way agree with each other, so they turn only together."""
    fits = list(fitted)
    for index in range(len(fits)):
        fit = fits[index]
        if _is_credible(fit) and _misfit(fit, around(fit, fits, deck), deck) >= _CONFLICT_COST:
            turned = (
                _choose_rivals([*fits[:index], rival, *fits[index + 1 :]], deck, held=rival)
                for rival in fit.rivals
                if rival is not fit
            )
            fits = max((fits, *turned), key=partial(_gain, fits, deck))
    return fits


def _gain(before: Sequence[PoseFit], deck: DeckProfile, after: Sequence[PoseFit]) -> float:
    """How much better the cards agree. Only those near one that has turned are asked."""
    turned = [fit for old, new in zip(before, after, strict=True) if old is not new for fit in (old, new)]
    gain = sum(
        _merit(new, after, deck) - _merit(old, before, deck)
        for old, new in zip(before, after, strict=True)
        if old is not new or around(old, turned, deck)
    )
    return round(gain, 9)


def _merit(fit: PoseFit, fits: Sequence[PoseFit], deck: DeckProfile) -> float:
    return fit.score - _misfit(fit, around(fit, fits, deck), deck)


def _choose_rivals(
    fitted: Sequence[PoseFit], deck: DeckProfile, held: PoseFit | None = None
) -> list[PoseFit]:
    fits = list(fitted)
    for _ in range(_ROUNDS):
        before = list(fits)
        for index, fit in enumerate(fits):
            if len(fit.rivals) > 1 and fit is not held:
                others = around(fit, fits, deck)
                merits = [rival.score - _misfit(rival, others, deck) for rival in fit.rivals]
                fits[index] = fit.rivals[merits.index(max(merits))]
        if fits == before:
            break
    return fits


def _misfit(fit: PoseFit, others: Sequence[PoseFit], deck: DeckProfile) -> float:
    conflicts = sum(_lies_under(fit, other, deck) and _lies_under(other, fit, deck) for other in others)
    bare = sum(deck.places[index] in deck.small_places for index in bare_places(fit, others, deck))
    return _CONFLICT_COST * conflicts + _BARE_PLACE_COST * bare


def _lies_under(fit: PoseFit, other: PoseFit, deck: DeckProfile) -> bool:
    """Whether a whole mark of the other card shows within this one's outline."""
    return any(mark.whole > 0.5 and fit.pose.covers(mark.at, deck, -2) for mark in other.marks.values())


def _is_piece(fit: PoseFit, others: Sequence[PoseFit], deck: DeckProfile) -> bool:
    """Other cards' large marks, or what shows of them, can look like small ones."""
    large = [place for place in deck.places if place not in deck.small_places]
    owners = [other for other in others if len(other.marks) > 1]
    pieces = sum(
        any(_is_at(mark.at, other, place, 0.7) for other in owners for place in large)
        for mark in fit.marks.values()
    )
    return pieces >= max(1, sum(mark.clarity > 0.9 for mark in fit.marks.values()))


def _joined(fit: PoseFit, other: PoseFit, deck: DeckProfile) -> PoseFit | None:
    """Both as one card, if this one's marks all lie at the other's empty places."""
    alike = all(_may_belong(mark, other) for mark in fit.marks.values())
    for card in other.rivals if alike and len(other.marks) > 1 else ():
        homes = {
            index: mark
            for mark in fit.marks.values()
            for index, place in enumerate(deck.places)
            if index not in card.marks and _is_at(mark.at, card, place, 0.6)
        }
        # A stray mark must not drag a card into a pose that fits far worse.
        if len(homes) == len(fit.marks) and card.score + fit.score > other.score:
            marks = card.marks | homes
            joined = PoseFit(refined(card.pose, marks, deck), marks, card.score + fit.score)
            joined.rivals.append(joined)
            return joined
    return None


def _may_belong(mark: Mark, card: PoseFit) -> bool:
    """Unless the card's clearest mark is clear, and this one whole and nothing like it."""
    clearest = max(card.marks.values(), key=lambda its: its.clarity)
    return clearest.clarity < 0.9 or mark.whole < 0.8 or float(mark.shapes @ clearest.shapes) > 0.02


def _is_at(point: complex, card: PoseFit, place: MarkPlace, heights: float) -> bool:
    return abs(card.pose.local(point) - complex(place.x, place.y)) < heights * place.height
