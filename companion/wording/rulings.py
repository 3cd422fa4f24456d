"""The referee's fouls, questions, waiting and reminders in words."""

from companion.referee.ruling import (
    Foul,
    Laying,
    NamedField,
    Option,
    Piece,
    Question,
    Remedy,
    RemedyKind,
    Reminder,
    Topic,
    Wait,
    Waiting,
)
from companion.rules import faults, refusals
from companion.rules.cards import Card, Colour
from companion.rules.levels import WREATH, Kind
from companion.rules.state import State
from companion.wording.actions import action_name, step_text
from companion.wording.cards import card_name, card_names, colour_name, one_of
from companion.wording.language import _, ngettext
from companion.wording.levels import fault_text, fit_text, kind_name, level_name
from companion.wording.refusals import refusal_text

# Without the dice, the fields that some roll reaches are too many to list.
_MOST_FIELDS_LISTED = 2


def foul_text(foul: Foul) -> str:
    """One short sentence. It names a player only if the referee saw who it was."""
    refusal = foul.refusal
    match refusal:
        case faults.LevelFault():
            text = _("The cards before {player} do not make the level.")
        case refusals.FieldNotReached():
            text = _("The tower of {player} is on the wrong field.")
        case refusals.OutOfTurn(owner, turn):
            # From above, a discard out of turn looks like one on the wrong pile.
            text = _("A card was put on the pile of {owner}, but it is the turn of {turn}.")
            return text.format(owner=owner, turn=turn)
        case refusals.DoesNotFit() if foul.player:
            text = _("{player} has added a card that does not fit.")
        case refusals.DoesNotFit():
            text = _("A card in the groups of {owner} does not fit.")
        case refusals.LaidCardStays() if foul.player:
            text = _("{player} has taken a laid card.")
        case refusals.LaidCardStays():
            text = _("A laid card is missing from the groups of {owner}.")
        case refusals.AlreadyLaid():
            text = _("{player} has laid a group too many.")
        case refusals.AlreadySkipped(target):
            return _("A second Skip lies before {target}.").format(target=target)
        case refusals.NotLaid() | refusals.NoCardToDiscard() if not foul.player:
            text = _("A card was added that may not be added yet.")
        case _:
            return refusal_text(refusal)
    return text.format(player=foul.player, owner=getattr(refusal, "owner", ""))


def foul_reason_text(foul: Foul) -> str:
    """The rule behind a foul, for those who ask why. Empty if `foul_text` has said it all."""
    match foul.refusal:
        case refusals.FieldNotReached(dice=None):
            return _("No roll of the dice reaches that field.")
        case refusals.FieldNotReached(jumped=jumped) if jumped:
            # It names no distance: the roll's counts from a field that the tower has left.
            return _("A roll jumps over fields with a tower.")
        case faults.LevelFault() | refusals.DoesNotFit() | refusals.LaidCardStays() | refusals.AlreadyLaid():
            return refusal_text(foul.refusal)
    return ""


def named_field_text(named_field: NamedField) -> str:
    """A field by its sign and its distance."""
    count = abs(named_field.ahead)
    if named_field.ahead < 0:
        text = ngettext(
            "\u201c{sign}\u201d, {count} field back", "\u201c{sign}\u201d, {count} fields back", count
        )
    else:
        text = ngettext(
            "\u201c{sign}\u201d, {count} field on", "\u201c{sign}\u201d, {count} fields on", count
        )
    return text.format(sign=action_name(named_field.action), count=count)


def remedy_text(remedy: Remedy) -> str:
    if remedy.do is RemedyKind.MOVE_TOWER and not 0 < len(remedy.named_fields) <= _MOST_FIELDS_LISTED:
        return _("{player} puts the tower on a field that the dice reach.").format(player=remedy.player)
    unnamed = {
        RemedyKind.TAKE_FROM_GROUP: _("Take back from the groups of {owner}: {cards}."),
        RemedyKind.TAKE_SKIP: _("Take back the Skip that lies before {owner}."),
        RemedyKind.RETURN_TO_GROUP: _("Put back into the groups of {owner}: {cards}."),
    }
    named = {
        RemedyKind.MOVE_TOWER: _("{player} moves the tower from where it stands to {fields}."),
        RemedyKind.TAKE_LEVEL: _("{player} takes the laid cards back into the hand."),
        RemedyKind.TAKE_FROM_GROUP: _("{player} takes back from the groups of {owner}: {cards}."),
        RemedyKind.TAKE_FROM_PILE: _("Take back from the pile of {owner}: {cards}."),
        RemedyKind.TAKE_SKIP: _("{player} takes back the Skip that lies before {owner}."),
        RemedyKind.RETURN_TO_GROUP: _("{player} puts back into the groups of {owner}: {cards}."),
    }
    return (named if remedy.player else named | unnamed)[remedy.do].format(
        player=remedy.player,
        owner=remedy.owner,
        cards=card_names(remedy.cards),
        fields=one_of(map(named_field_text, remedy.named_fields)),
    )


def question_text(question: Question) -> str:
    if question.later_moves:
        return _("Which field did {player} move to the turn before?").format(player=question.player)
    if foul := question.foul:
        if isinstance(foul.refusal, refusals.FieldNotReached) and (dice := foul.refusal.dice):
            text = _(
                "Is the tower of {player} on the wrong field? The camera read the dice as {one} and {other}."
            )
            return text.format(player=foul.player, one=dice[0], other=dice[1])
        return _("{foul} Is that so?").format(foul=foul_text(foul))
    return {
        Topic.WHO_WENT_OUT: _("The cards are gone. Who went out?"),
        Topic.HAD_LAID: _("Had {player} laid the level?"),
        Topic.CARDS_LEFT: _("How many cards did {player} hold after that discard?"),
        Topic.WHO_ADDED: _("Who added the {card} to the groups of {player}?"),
        Topic.JOKER_ADDED: _("Did {player} add a joker to the squared-up group?"),
        Topic.JOKER_MEANING: _("What does the joker of {player} stand for?"),
        Topic.GROUP_KINDS: _("How are the groups of {player} meant, from left to right?"),
        Topic.WHICH_CARD: _("A card that {player} played cannot be read. Which is it?"),
        Topic.COVERED_CARD: _("Which card lies under the {card} of {player}?"),
        Topic.WHICH_FIELD: _("Which field did {player} move to?"),
    }[question.topic].format(player=question.player, card=card_name(question.card))


def option_text(question: Question, option: Option) -> str:
    if option is None:
        return _("Nobody") if question.topic is Topic.WHO_WENT_OUT else _("No card")
    if isinstance(option, bool):
        return _("Yes") if option else _("No")
    if isinstance(option, Card):
        return card_name(option)
    if isinstance(option, Colour):
        return colour_name(option)
    if isinstance(option, tuple):
        return ", ".join(kind_name(kind) for kind in option if isinstance(kind, Kind))
    if question.topic is Topic.CARDS_LEFT and isinstance(option, int):
        cards = ngettext("{count} card", "{count} cards", option).format(count=option)
        return cards if option else _("None: went out")
    named_field = next((each for each in question.named_fields if each.field == option), None)
    return named_field_text(named_field) if named_field else str(option)


def waiting_text(waiting: Waiting, state: State) -> str:
    if waiting.what is Wait.PLAY:
        return step_text(state.step)
    if waiting.what is Wait.TAKING_BACK:
        return " ".join(map(remedy_text, waiting.remedies))
    return {
        Wait.EITHER_TURN: _("{player}, or already {other}. The next move will tell."),
        Wait.CHOICE_OF_FIELD: _("{player} is choosing a field."),
        Wait.HIDDEN_TOWER: _("The tower of {player} cannot be seen."),
        Wait.HIDDEN_PILE: _("The discard pile of {player} cannot be seen."),
        Wait.UNCLEAR_CARD: _("A card of {player} cannot be read. Uncover it, or move it out of the glare."),
        Wait.UNKNOWN_LEVEL: _("The level of {player} has not been entered yet."),
        Wait.BOARD: _("The board cannot be found. Put it back under the camera."),
        Wait.NOTHING_READ: _("No card can be read. Check the camera's view, and that this deck was taught."),
        Wait.TOUCH: _("The camera cannot follow {player}. Enter this turn by touch."),
        Wait.SWEEP: _("{player} has gone out. Collect the cards."),
        Wait.DEAL: _("{player} deals and turns up a card."),
        Wait.ANSWER: _("Waiting for an answer."),
    }[waiting.what].format(player=waiting.player, other=waiting.other)


def reminder_text(reminder: Reminder) -> str:
    if reminder.named_field:
        text = _("The tower of {player} belongs on {field}.")
        return text.format(player=reminder.player, field=named_field_text(reminder.named_field))
    if reminder.piece is Piece.TOWER:
        text = _("The tower of {player} is on the wrong field.")
    elif reminder.wanted == WREATH:
        text = _("The level stone of {player} belongs on the laurel wreath.")
    elif reminder.seen < reminder.wanted:
        text = _("{player}, move your level stone up to {wanted}.")
    else:
        text = _("{player}, your level stone is too far. It belongs on {wanted}.")
    return text.format(player=reminder.player, wanted=reminder.wanted)


def laying_text(laying: Laying) -> str:
    """That the level is valid, or what it still lacks."""
    if laying.fit:
        return fit_text(laying.level, laying.fit)
    if laying.faults:
        return fault_text(laying.faults[0])
    return _("{player} is laying {level}.").format(player=laying.player, level=level_name(laying.level))
