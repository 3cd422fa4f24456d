"""Moves and the ends of rounds in words, for a game's history."""

from typing import Any

from msgspec.structs import asdict

from companion.rules import moves
from companion.rules.cards import Card
from companion.rules.levels import WREATH
from companion.rules.state import Advance, State
from companion.rules.track import free_fields
from companion.wording.actions import action_name
from companion.wording.cards import all_of, card_name, card_names
from companion.wording.language import _, ngettext
from companion.wording.levels import level_name


def move_text(move: moves.Move, turn: str | None, before: State | None = None) -> str:
    """`turn` is the player whose turn it was. With the state `before`, a field is named by its sign."""
    if isinstance(move, moves.Overrule):
        return _("Counted as it lies: {move}").format(move=move_text(move.move, turn, before))
    if isinstance(move, moves.MoveTo) and before and before.setup.track:
        ahead = free_fields(before.current.field or 0, before.taken_fields)
        if move.field in ahead:
            steps, sign = ahead.index(move.field) + 1, action_name(before.setup.track[move.field])
            text = ngettext(
                "{player} moves {count} field, to \u201c{sign}\u201d.",
                "{player} moves {count} fields, to \u201c{sign}\u201d.",
                steps,
            )
            return text.format(player=turn, count=steps, sign=sign)
    facts: dict[str, Any] = {
        key: card_name(fact) if isinstance(fact, Card) else fact for key, fact in asdict(move).items()
    }
    if "group" in facts:
        facts["group"] += 1
    facts = {"player": turn, **facts, **_worded_facts(move, turn)}
    return (_depending_on_facts(move) or _sentences()[type(move)]).format(**facts)


def advance_text(advance: Advance) -> str:
    """What the end of a round means for one player."""
    if advance.after == WREATH:
        text = _("{name} reaches the laurel wreath.")
    elif advance.after > advance.before:
        text = _("{name} moves up from level {before} to level {after}.")
    elif advance.keeps:
        text = ngettext(
            "{name} stays on level {after} and may keep {keeps} card.",
            "{name} stays on level {after} and may keep up to {keeps} cards.",
            advance.keeps,
        )
    else:
        text = _("{name} stays on level {after}.")
    return text.format(**asdict(advance))


def _worded_facts(move: moves.Move, turn: str | None) -> dict[str, object]:
    match move:
        case moves.Roll((first, second)):
            return {"first": first, "second": second}
        case moves.Choose(action):
            return {"action": action_name(action)}
        case moves.Discard(cards, by):
            return {"cards": card_names(cards), "player": by or turn}
        case moves.Swap(cards) | moves.SetPile(_, cards) | moves.PlayMaster(_, cards):
            return {"cards": card_names(cards)}
        case moves.Lay(groups) | moves.SetGroups(_, groups):
            return {"groups": " | ".join(map(card_names, groups))}
        case moves.EndRound(_, names) | moves.Reseat(names):
            return {"names": all_of(names)}
        case moves.NameLevel(level=level):
            return {"level": level_name(level)}
        case moves.Join(entrant):
            return {"player": entrant.name}
    return {}


def _depending_on_facts(move: moves.Move) -> str | None:
    if isinstance(move, moves.EndRound):
        return _outcome(move)
    match move:
        case moves.Roll(None):
            return _("{player} rolls the dice unseen.")
        case moves.Take(None):
            return _("{player} draws a card.")
        case moves.Discard(pile=str()):
            return _("{player} discards on the pile of {pile}: {cards}.")
        case moves.PlayMaster(swapped=()):
            return _("{player} plays the {card}.")
        case moves.PickUp(replacement=None):
            return _("{player} takes the {card} out of group {group} of {owner}.")
        case moves.SetSkipped(skipped=False):
            return _("Set by hand: no Skip lies before {player}.")
        case moves.SetLevelsOnly(levels_only=False):
            return _("From here on, every move is followed.")
        case moves.SetPile(cards=()):
            return _("Set by hand: the pile of {player} is empty.")
        case moves.SetGroups(groups=()):
            return _("Set by hand: {player} has not laid.")
    return None


def _outcome(move: moves.EndRound) -> str:
    if move.out and move.laid:
        return _("{out} goes out. Also laid: {names}.")
    if move.laid:
        return _("The round ends. Laid: {names}.")
    return _("{out} goes out.") if move.out else _("The round is dealt again.")


def _sentences() -> dict[type[moves.Move], str]:
    return {
        moves.Roll: _("{player} rolls {first} and {second}."),
        moves.MoveTo: _("{player} moves to field {field}."),
        moves.Choose: _("{player} chooses: {action}."),
        moves.Swap: _("{player} swaps: {cards}."),
        moves.Take: _("{player} takes a card from the pile of {pile}."),
        moves.Lay: _("{player} lays: {groups}."),
        moves.Add: _("{player} adds the {card} to group {group} of {owner}."),
        moves.Discard: _("{player} discards: {cards}."),
        moves.PlaySkip: _("{player} puts a Skip before {target}."),
        moves.PlayMaster: _("{player} plays the {card} and swaps: {cards}."),
        moves.Pass: _("{player} ends the turn without a discard."),
        moves.PickUp: _("{player} exchanges the {card} in group {group} of {owner} for the {replacement}."),
        moves.TurnUp: _("The dealer turns up the {card}."),
        moves.Reshuffle: _("The discards are shuffled into a new draw pile."),
        moves.Lapse: _("No card is left for {player} to draw."),
        moves.TakeBackLevel: _("{player} takes the level back."),
        moves.TakeBackCard: _("The {card} is taken back from group {group} of {owner}."),
        moves.SetLevel: _("Set by hand: {player} is on level {level}."),
        moves.SetHand: _("Set by hand: the hand of {player} counts {hand}."),
        moves.SetField: _("Set by hand: the tower of {player} is on field {field}."),
        moves.SetSkipped: _("Set by hand: a Skip lies before {player}."),
        moves.SetPile: _("Set by hand: the pile of {player} holds {cards}."),
        moves.SetGroups: _("Set by hand: {player} has laid {groups}."),
        moves.SetTurn: _("Set by hand: it is the turn of {player}."),
        moves.SetDealer: _("Set by hand: {player} is the dealer."),
        moves.SetTrack: _("The board's fields are entered."),
        moves.SetLevelsOnly: _("From here on, only the levels are tracked."),
        moves.NameLevel: _("Level {number} of side {side} is {level}."),
        moves.Join: _("{player} joins the game, next after {after}."),
        moves.Leave: _("{player} leaves the game."),
        moves.Reseat: _("The players now sit in the order {names}."),
    }
