"""Drafts one turn from the remembered table: the draw, the cards played, and how it ended."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf

from companion.referee.card_play import add_cards, lay_move, play_cards
from companion.referee.draft import Draft, Drafted
from companion.referee.first_step import BOARD_STEPS, follow_tower, guess_field
from companion.referee.level_reading import read_level
from companion.referee.memory.cards import KnownCard
from companion.referee.memory.piles import SPELL_SECONDS, Change, Looks
from companion.referee.memory.table import TICK
from companion.referee.offence import Offence
from companion.referee.ruling import Do, Foul, Remedy, Wait, Waiting
from companion.rules import moves, refusals
from companion.rules.cards import KEEP_CARD, SKIP, SWAP_CARD, TAKE_CARD, Card
from companion.rules.discarding import most_discards
from companion.rules.drawing import MOST_SWAPPED
from companion.rules.levels import LAST_LEVEL
from companion.rules.state import Player, State, Step
from companion.rules.track import Action


class Assume(Enum):
    """How a turn ended, if the table does not show it."""

    NOTHING = auto()
    DISCARD = auto()
    SKIP = auto()


@dataclass(frozen=True, slots=True)
class _Ending:
    """It came after `after`, and by `at`. A discard is the own pile's change number `place`."""

    after: float
    at: float
    place: int | None = None
    skipped: Player | None = None
    keep: bool = False


def draft_turn(draft: Draft, assume: Assume = Assume.NOTHING, target: str = "") -> Draft:
    """`target` gets the Skip, if one is assumed."""
    if draft.state.step in BOARD_STEPS:
        follow_tower(draft)
        if draft.state.step in BOARD_STEPS and (assume is Assume.NOTHING or not guess_field(draft)):
            return draft
        draft.waiting = None
    puts = _puts(draft)
    ending = _end_of_swap(draft, puts, assume) if draft.state.step is Step.SWAP else _ending(draft, puts)
    if ending is None and assume is Assume.DISCARD:
        ending = _weak_ending(draft)
    ends = ending is not None or assume is not Assume.NOTHING
    if draft.state.step is Step.SWAP:
        _swap(draft, [place for place in puts if not ending or place != ending.place], ends)
    _take(draft, ending)
    _play(draft, ending, ends)
    if draft.ends_round:
        draft.ended = draft.memory.now
    elif ending:
        _end(draft, ending)
    elif ends:
        _end_unseen(draft, assume, target)
    elif may_have_ended(draft):
        draft.waiting = Waiting(Wait.EITHER_TURN, draft.player.name, next_up(draft.state).name)
    if draft.ended is not None:
        draft.used = replace(draft.used, began=draft.ended)
    return draft


def may_have_ended(draft: Draft) -> bool:
    """The own pile shows what may be a joker on a joker, or on the card that hid one."""
    pile = draft.memory.pile(draft.player)
    stirred = max([pile.stirred, *(change.at for change in pile.changes())]) > draft.used.began
    alike = pile.top is not None and pile.top.card is not None and not pile.top.card.is_number
    return (
        stirred and alike and draft.start.step is not Step.SWAP and draft.state.step in (Step.DRAW, Step.PLAY)
    )


def next_up(state: State) -> Player:
    """Who would play after a discard, unless there is a further turn."""
    player = state.left_of(state.current.name)
    while player.skipped and player.name != state.turn:
        player = state.left_of(player.name)
    return player


def new_cards(draft: Draft) -> list[KnownCard]:
    """The cards that were laid out in this turn."""
    lying = draft.survey(draft.state)
    own = (card for row in lying.loose.get(draft.player.name, ()) for card in row.cards)
    return [card for card in (*own, *(each.card for each in lying.extras)) if card.since > draft.used.began]


def is_put(draft: Draft, change: Change) -> bool:
    """An unknown card may have been uncovered by a draw. On the board, the draw has a known time."""
    if change.looks is not Looks.LIKELY_PUT or change.sight.reread or not draft.state.setup.has_board:
        return change.looks is Looks.PUT
    if draft.state.step in BOARD_STEPS:
        return draft.memory.tower(draft.player).visible
    if draft.state.step is Step.PLAY and not draft.state.takes and not draft.broken and change.card:
        return True
    lying = draft.survey(draft.start)
    laid = [card for row in lying.loose.get(draft.player.name, ()) for card in row.cards]
    played = (*laid, *(extra.card for extra in lying.extras if not extra.apart))
    return any(draft.used.moved < card.since <= change.sight.after for card in played)


def _puts(draft: Draft) -> list[int]:
    """The changes of the own pile that are discards."""
    begun = max(draft.used.began, draft.used.moved)
    played = (
        min((card.since for card in new_cards(draft)), default=inf) if draft.changes(draft.player) else inf
    )
    return [
        place
        for place, change in enumerate(draft.changes(draft.player))
        if change.looks is Looks.PUT
        or (change.looks is Looks.LIKELY_PUT and change.at > begun)
        # No card is taken once cards have been played, so this is a discard that looks like the one beneath.
        or (change.looks is Looks.TAKEN and change.sight.top and change.sight.after >= played)
    ]


def _ending(draft: Draft, puts: list[int]) -> _Ending | None:
    memory, player = draft.memory, draft.player
    put = _discarded(draft, puts[0]) if puts else None
    if draft.state.setup.has_board:
        return put
    for other in draft.state.players:
        placed = memory.placed(other)
        new = placed.new and placed.after < draft.over_by
        if new and other.name != player.name and other.name not in draft.used.skips:
            is_next = other.name == draft.state.left_of(player.name).name
            if other.skipped:
                _second_skip(draft, other)
            elif put is None or placed.at < put.at or (placed.at == put.at and is_next):
                return _Ending(placed.after, placed.at, skipped=other)
    if put is None and memory.placed(player).keep and not player.has_keep_card:
        return _Ending(memory.now, memory.now, keep=True)
    return put


def _discarded(draft: Draft, place: int) -> _Ending:
    change = draft.changes(draft.player)[place]
    return _Ending(change.sight.after, min(change.at, _next_began(draft, change.sight.after) - TICK), place)


def _next_began(draft: Draft, after: float) -> float:
    """While a pile is out of sight, cards that only the next player can have played end the turn."""
    lying, player, following = draft.survey(draft.start), draft.player, next_up(draft.start)
    if draft.broken or following.name == player.name or draft.state.action in (Action.SHOW, Action.AGAIN):
        return inf
    cards = []
    if not following.laid:
        cards = [card for row in lying.loose.get(following.name, ()) if row.cards[1:] for card in row.cards]
    elif not player.laid and player.name not in lying.loose:
        cards = [extra.card for extra in lying.extras]
    return min((card.since for card in cards if card.absent > after + SPELL_SECONDS), default=inf)


def _second_skip(draft: Draft, other: Player) -> None:
    skips, name = draft.memory.placed(other).skips, draft.player.name
    if len(skips) > 1:
        move, outlines = moves.PlaySkip(other.name), tuple(seen.outline for seen in skips)
        remedy = Remedy(Do.TAKE_SKIP, name, (SKIP,), other.name)
        foul = Foul(name, move, refusals.AlreadySkipped(other.name), (remedy,), outlines, outlines)
        draft.offences.append(Offence(("skip", other.name), foul, standing=[moves.Overrule(move)]))


def _end_of_swap(draft: Draft, puts: list[int], assume: Assume) -> _Ending | None:
    """The cards put away look like discards. The real one comes after the draw, or after cards are played."""
    changes, played = draft.changes(draft.player), [card.since for card in new_cards(draft)]
    for count, place in enumerate(puts):
        change, earlier = changes[place], changes[puts[count - 1]].at if count else None
        drawn = earlier is not None and draft.memory.may_have_drawn(earlier, change.at)
        if count == MOST_SWAPPED or drawn or any(at < change.at for at in played):
            return _discarded(draft, place)
    late = played and puts and max(played) > changes[puts[-1]].at
    return _discarded(draft, puts[-1]) if puts and assume is Assume.DISCARD and not late else None


def _weak_ending(draft: Draft) -> _Ending | None:
    changes = draft.changes(draft.player)
    weak = changes and changes[-1].sight.top and changes[-1].at >= draft.used.began
    if draft.state.step is Step.SWAP or not weak or changes[-1].looks is Looks.NAMED:
        return None
    # A number card that was known to lie beneath has only been uncovered.
    card = changes[-1].card
    if changes[-1].looks is Looks.TAKEN and card and card.is_number:
        return None
    return _discarded(draft, len(changes) - 1)


def _swap(draft: Draft, places: list[int], ends: bool) -> None:
    changes = draft.changes(draft.player)
    cards = [card for place in places for card in (*changes[place].beneath, changes[place].card)]
    if cards or ends or new_cards(draft):
        cards = cards[-min(MOST_SWAPPED, draft.player.hand) :] or [None]
        if draft.play(moves.Swap(tuple(cards))):
            draft.play(moves.Swap((None,) * len(cards)))
        draft.gap = True
        if not ends and places:
            draft.use_changes(draft.player, places[-1] + 1)


def _take(draft: Draft, ending: _Ending | None) -> None:
    if draft.used.vanished:
        draft.play(moves.Take(draft.used.vanished))
        draft.used = replace(draft.used, vanished=None)
    for owner in draft.state.players:
        own, count = owner.name == draft.player.name, 0
        changes = draft.changes(owner)
        if not own and ending and _taken_back(draft, changes, ending):
            draft.use_changes(owner, 2)
        for place, change in enumerate(draft.changes(owner)):
            if own and ending and ending.place is not None:
                if place >= ending.place:
                    break
            elif is_put(draft, change) or (ending and change.at > ending.after):
                break
            count += 1
            if _uncovers(change) and not draft.gap:
                # Seen together with the last discard, it may as well have been that player's draw.
                draft.play(Drafted(moves.Take(owner.name), shaky=change.at == draft.used.began))
        if count and not (own and ending and ending.place is not None):
            draft.use_changes(owner, count)


def _taken_back(draft: Draft, changes: list[Change], ending: _Ending) -> bool:
    """A card came onto another's pile and left it again, all within this turn."""
    looks = [change.looks for change in changes[:2]]
    return (
        looks in ([Looks.PUT, Looks.TAKEN], [Looks.LIKELY_PUT, Looks.TAKEN])
        and is_put(draft, changes[0])
        and changes[1].at <= ending.after
    )


def _uncovers(change: Change) -> bool:
    return change.looks is Looks.TAKEN or (change.looks is Looks.LIKELY_PUT and not change.sight.reread)


def _play(draft: Draft, ending: _Ending | None, ends: bool) -> None:
    if draft.state.step is Step.SWAP:
        return
    player, until = draft.player, ending.at if ending else draft.over_by
    # Later players may have added to a level by the time that it is first seen.
    rows = [
        replace(row, cards=[card for card in row.cards if card.absent < until])
        for row in draft.survey(draft.state).loose.get(player.name, ())
    ]
    if rows and not player.laid:
        reading = read_level(draft.state, player.name, rows, draft.memory.view.px_per_mm)
        if reading is None and draft.state.level_of(player.name) is None:
            draft.waiting = Waiting(Wait.UNKNOWN_LEVEL, player.name)
        elif reading:
            draft.laying = reading.laying
            if reading.unclear:
                draft.waiting = Waiting(Wait.UNCLEAR_CARD, player.name, place=(reading.unclear.outline,))
            # Nothing follows the winning level that could show a wrong reading of it.
            sure = player.level < LAST_LEVEL or not any(card.doubtful for card in reading.all_cards)
            if reading.valid and sure:
                play_cards(draft, lay_move(draft.state, reading), reading, ends)
    if draft.player.laid:
        began = draft.used.began
        add_cards(draft, lambda extra: extra.card.since >= began and extra.card.absent < until, ends)


def _end(draft: Draft, ending: _Ending) -> None:
    if ending.skipped:
        refusal = draft.play(moves.PlaySkip(ending.skipped.name))
        draft.used = replace(draft.used, skips=draft.used.skips | {ending.skipped.name})
    elif ending.place is None:
        refusal = draft.play(moves.PlayMaster(KEEP_CARD))
    else:
        change, player = draft.changes(draft.player)[ending.place], draft.player
        draft.use_changes(player, ending.place + 1)
        draft.gap |= not (change.looks is Looks.PUT or change.if_put) or bool(change.beneath)
        shaky = change.card is None or not _surely_put(draft, change)
        double = change.beneath[-1:] if most_discards(draft.state) > 1 and player.hand > 1 else ()
        tries = (_discard(change.card, double), _discard(change.card), _discard(None), moves.Pass())
        refusal = (
            None
            if any(not draft.play(Drafted(move, shaky=shaky)) for move in tries)
            else draft.play(tries[2])
        )
    draft.ended, draft.open_at = None if refusal else ending.at, ending.after


def _surely_put(draft: Draft, change: Change) -> bool:
    """A card cannot have been uncovered on a field that allows no draw from a pile."""
    if change.looks is not Looks.LIKELY_PUT or draft.broken or draft.used.vanished:
        return change.looks is Looks.PUT
    since_the_move = not change.sight.reread and change.sight.after > draft.used.moved
    return since_the_move and draft.state.action in (Action.SHOW, Action.JOKER)


def _discard(card: Card | None, first: tuple[Card, ...] = ()) -> moves.TurnMove:
    if card in (TAKE_CARD, SWAP_CARD):
        return moves.PlayMaster(card, (None,) if card == SWAP_CARD else ())
    return moves.Discard((*first, card))


def _end_unseen(draft: Draft, assume: Assume, target: str) -> None:
    player, pile = draft.player, draft.memory.pile(draft.player)
    if assume is Assume.SKIP:
        move: moves.TurnMove = moves.PlaySkip(target)
    else:
        move = moves.Discard((pile.top.card if pile.top and may_have_ended(draft) else None,))
    vanished = draft.pile_in_sight and move == moves.Discard((None,)) and pile.stirred < draft.used.began
    if not draft.play(Drafted(move, awaited=not draft.pile_in_sight or assume is Assume.SKIP)):
        draft.ended, draft.gap = max(draft.used.began, draft.used.moved), not vanished
        draft.used = replace(draft.used, vanished=player.name if vanished else None)
