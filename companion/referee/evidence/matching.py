"""Which card of a new view is which card of the last."""

from collections.abc import Sequence
from math import dist, inf

from companion.referee.evidence.beliefs import belief_of, look_alike
from companion.referee.evidence.cards import FollowedCard, FreshRow, KnownRow
from companion.referee.evidence.sight import IncomingView
from companion.table.view import SeenCard

# The step of a fan is about 20 mm. A card is looked for this near to where its neighbours put it.
_SLOT_MM, _NEAR_MM = 8, 16
# Cards that look alike are followed no further than a group slides, unless their neighbours went along.
SLIDE_MM = 150
_ALIKE = 0.05

Matches = dict[int, FollowedCard]


def match(fresh: Sequence[FreshRow], old: Sequence[KnownRow], incoming: IncomingView) -> Matches:
    """For each reading, by its `id`, the followed card that it shows. Clear numbers come first."""
    matches: Matches = {}
    old = [KnownRow(row.seat, [each for each in row.cards if _may_return(each, incoming)]) for row in old]
    by_name: dict[object, list[tuple[KnownRow, FollowedCard]]] = {}
    for row in old:
        for known in row.cards:
            by_name.setdefault(known.belief.clear, []).append((row, known))
    pairs = [
        (known.covered + (known.gone is not None), away, id(seen), known)
        for each in fresh
        for seen in each.cards
        if seen.card and seen.card.is_number and belief_of(seen).clear
        for row, known in by_name.get(seen.card, ())
        if (away := incoming.mm(dist(seen.at, known.at))) < SLIDE_MM or row.seat == each.seat
    ]
    _pair_off(pairs, matches)
    _pair_off(
        [pair for each in fresh for row in old for pair in _by_place(each, row, matches, incoming)], matches
    )
    return matches


def _may_return(known: FollowedCard, incoming: IncomingView) -> bool:
    """A missing card that shows again after an arm was there may have been put down anew."""
    return known.missing >= incoming.now or not incoming.covers.last_seen([known.outline], incoming.now)[1]


def _pair_off(pairs: Sequence[tuple[int, float, int, FollowedCard]], matches: Matches) -> None:
    taken = {known.id for known in matches.values()}
    for _, _, reading, known in sorted(pairs, key=lambda pair: pair[:2]):
        if reading not in matches and known.id not in taken:
            matches[reading] = known
            taken.add(known.id)


def _by_place(
    fresh: FreshRow, row: KnownRow, matches: Matches, incoming: IncomingView
) -> list[tuple[int, float, int, FollowedCard]]:
    unmatched = [seen for seen in fresh.cards if id(seen) not in matches]
    if not unmatched:
        return []
    taken, ids = {known.id for known in matches.values()}, {known.id for known in row.cards}
    found = [(seen, matches[id(seen)]) for seen in fresh.cards if id(seen) in matches]
    anchors = [(seen, known) for seen, known in found if known.id in ids]
    if found and not anchors:
        return []
    pairs, lone = [], len(fresh.cards) == 1
    # A row that has lost some cards to another line has sent its jokers along.
    reach = inf if anchors or (row.seat == fresh.seat and not lone and ids & taken) else SLIDE_MM
    for known in row.cards:
        if known.id in taken or (lone and (known.covered or known.belief.presence < 1 / 2)):
            continue
        shifts = ((dist(k.at, known.at), seen.at[0] - k.at[0], seen.at[1] - k.at[1]) for seen, k in anchors)
        _, x, y = min(shifts, default=(0, 0, 0))
        for seen in unmatched:
            away = incoming.mm(dist(seen.at, (known.at[0] + x, known.at[1] + y)))
            rank = _rank(seen, known, away, lone, incoming) if away < reach else None
            if rank is not None and (rank < 2 or anchors or not incoming.covers.hides([known.outline])):
                pairs.append((rank, away, id(seen), known))
    return pairs


def _rank(seen: SeenCard, known: FollowedCard, away: float, lone: bool, incoming: IncomingView) -> int | None:
    """Lower for a likelier match. None if it cannot be that card."""
    best = known.belief.best
    if known.belief.presence < 1 / 2 < seen.presence and away > _SLOT_MM:
        return None  # A phantom lies between two slots, and must not pass for the card in either.
    if best is None or seen.card is None:
        return 1 if away < _NEAR_MM else None
    # A card that a player has corrected goes on being misread.
    was_read_so = any(readings and readings[0].card == seen.card for readings, _ in known.looks.looks)
    if seen.card == best or was_read_so or (not lone and known.belief.agreement(belief_of(seen)) > _ALIKE):
        return 0 if away < _NEAR_MM else 2
    if away < _SLOT_MM and not known.covered:
        # On a squared-up group, a card that an arm has brought is new, however much it looks like the last.
        handled = incoming.covers.last_seen([seen.outline], incoming.now)[1] and known.born.at < incoming.now
        if not handled or (not lone and look_alike(seen.card, best)):
            return 1
    return None
