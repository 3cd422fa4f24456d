"""Laying and adding: the moves that the new cards on the table stand for."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.referee.draft import Draft, Drafted, Guess
from companion.referee.level_reading import LevelReading
from companion.referee.lying import Extra, Lying
from companion.referee.offence import Offence
from companion.referee.ruling import Do, Foul, Option, Question, Remedy, Topic
from companion.rules import moves, refusals
from companion.rules.cards import Card, Colour
from companion.rules.faults import Refusal, UnclearJoker
from companion.rules.groups import Group
from companion.rules.levels import LAST_LEVEL
from companion.rules.matching import Fit, check_level, ways_to_fill
from companion.rules.state import State, Step
from companion.rules.track import Action


def lay_move(state: State, reading: LevelReading) -> Drafted:
    """Where the cards leave a choice, the first option is laid and the player asked."""
    groups, level, name = reading.valid or (), reading.laying.level, reading.laying.player
    jokers, place = state.setup.house.joker_groups, tuple(card.outline for card in reading.all_cards)

    def settled(lay: moves.Lay) -> tuple[moves.Lay, UnclearJoker | None]:
        fit = check_level(level, lay.groups, joker_groups=jokers, kinds=lay.kinds)
        if not (isinstance(fit, Fit) and fit.unclear):
            return lay, None
        return moves.Lay(tuple(group.cards for group in fit.groups), lay.kinds), fit.unclear

    lay, joker = settled(moves.Lay(groups))
    ways = ways_to_fill(level, groups, joker_groups=jokers)
    if state.player(name).level == LAST_LEVEL:
        return Drafted(lay)
    if joker:

        def meaning(option: Option) -> list[moves.Lay]:
            cards = [list(group) for group in groups]
            cards[joker.group or 0][joker.index or 0] = _declared(joker.card, option)
            return [settled(moves.Lay(tuple(map(tuple, cards))))[0]]

        question = Question(Topic.JOKER_MEANING, joker.meanings, name, joker.card, place)
        return Drafted(lay, guess=Guess(question, meaning))
    if len(ways) > 1:

        def kinds(option: Option) -> list[moves.Lay]:
            return [settled(moves.Lay(groups, next((way for way in ways if way == option), None)))[0]]

        return Drafted(lay, guess=Guess(Question(Topic.GROUP_KINDS, tuple(ways), name, place=place), kinds))
    return Drafted(lay)


def add_move(state: State, lying: Lying, extra: Extra) -> Drafted | None:
    """The add that a new card stands for, if any reading of it fits."""
    if extra.card.may_be_nothing or (extra.apart and state.action is Action.SHOW):
        return None
    for card, (owner, number) in _tries(extra, lying):
        longer = state.player(owner).groups[number].add(card)
        if isinstance(longer, Group):
            declared = longer.cards[-1] if card.is_joker and longer.open_numbers[1:] else card
            return Drafted(moves.Add(declared, owner, number), extra.card)
        if isinstance(longer, UnclearJoker):

            def meaning(
                option: Option, card: Card = card, key: tuple[str, int] = (owner, number)
            ) -> list[moves.Add]:
                return [moves.Add(_declared(card, option), *key)]

            place = (extra.card.outline,)
            question = Question(Topic.JOKER_MEANING, longer.meanings, state.current.name, card, place)
            return Drafted(meaning(longer.meanings[0])[0], extra.card, Guess(question, meaning))
    return None


def add_cards(draft: Draft, eligible: Callable[[Extra], bool], ends: bool) -> None:
    """Adds every new card that fits, in an order in which it does."""
    progress = True
    while progress and not draft.ends_round:
        progress, lying = False, draft.survey(draft.state)
        for extra in sorted(filter(eligible, lying.extras), key=_likely_order):
            drafted = add_move(draft.state, lying, extra)
            if drafted and play_cards(draft, drafted, [extra], ends):
                progress = True
                break


def play_cards(draft: Draft, drafted: Drafted, source: list[Extra] | LevelReading, ends: bool) -> bool:
    """Plays cards that fit. If the turn `ends`, there was a card to discard whatever the count says."""
    move = drafted.move
    assert isinstance(move, moves.Lay | moves.Add)
    refusal: Refusal | None = draft.play(drafted)
    if isinstance(refusal, refusals.NoSuchCopy):
        # One of two readings is wrong, and neither shows a foul.
        drafted = replace(drafted, move=moves.Overrule(move), guess=None)
        refusal = (
            refusals.TooFewCards("", 0, 0) if _hand(draft) <= cards_played(move) else draft.play(drafted)
        )
    if not isinstance(refusal, refusals.TooFewCards | refusals.NoCardToDiscard):
        return refusal is None
    name, wins = draft.player.name, draft.player.level == LAST_LEVEL
    if ends or wins or isinstance(refusal, refusals.TooFewCards):
        draft.play(moves.SetHand(name, cards_played(move) + 1 - (draft.state.step is Step.DRAW)))
        draft.recounted = True
        return draft.play(drafted) is None
    cards = source.all_cards if isinstance(source, LevelReading) else [source[0].card]
    last = max(cards, key=lambda card: card.since)
    owner = move.owner if isinstance(move, moves.Add) else name
    remedy = Remedy(Do.TAKE_FROM_GROUP, name, (last.card,) if last.card else (), owner)
    place = [c.outline for c in cards] if isinstance(source, LevelReading) else source[0].row.outlines
    foul = Foul(name, move, refusal, (remedy,), (last.outline,), tuple(place), (last.as_read(),))
    draft.offences.append(
        Offence(("last card", name), foul, [last], [moves.Overrule(move)], None, last.since)
    )
    return False


def _tries(extra: Extra, lying: Lying) -> Iterator[tuple[Card, tuple[str, int]]]:
    for card in extra.card.candidates:
        for key, meaning in extra.joins:
            if card.is_joker and meaning and not lying.groups[key].low <= meaning <= lying.groups[key].high:
                yield card.declared(meaning), key
            else:
                yield card, key


def _likely_order(extra: Extra) -> tuple[float, bool]:
    return extra.card.since, bool(extra.card.card and extra.card.card.is_joker)


def _declared(joker: Card, option: Option) -> Card:
    return joker.declared(option) if isinstance(option, int | Colour) else joker


def cards_played(move: moves.Move) -> int:
    return sum(map(len, move.groups)) if isinstance(move, moves.Lay) else int(isinstance(move, moves.Add))


def _hand(draft: Draft) -> int:
    return draft.player.hand + (draft.state.step is Step.DRAW)
