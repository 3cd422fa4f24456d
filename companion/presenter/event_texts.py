"""Events in words."""

from msgspec.structs import replace

from companion.presenter import events
from companion.presenter.events import Event
from companion.presenter.fields import reach_text
from companion.presenter.hints import foul_words
from companion.presenter.situation import Situation
from companion.table.table_view import Advice
from companion.wording import picture
from companion.wording.cards import one_of
from companion.wording.language import _
from companion.wording.moves import advance_text, move_text
from companion.wording.rulings import (
    option_text,
    question_text,
    reminder_text,
    waiting_text,
)


def worded(event: Event, situation: Situation) -> Event:
    """`situation` is the one in which it happened."""
    state = situation.snapshot.state
    match event:
        case events.FoulCalled(foul) if state:
            words = foul_words(foul, state, situation.manner.gentle)
            return replace(event, text=words.text, reason=words.reason, remedies=words.steps)
        case events.MoveUndone(player, move) if move:
            return replace(event, text=_("Undone: {move}").format(move=move_text(move, player, state)))
        case events.QuestionAsked(question):
            options = tuple(option_text(question, option) for option in question.options)
            return replace(event, text=question_text(question), options=options)
    return replace(event, text=_of_play(event) or _of_the_camera(event, situation))


def _of_play(event: Event) -> str | None:
    text = None
    match event:
        case events.TurnBegan(player):
            text = _("{name}, your turn").format(name=player)
        case events.DiceRolled(_player, _dice, reached):
            text = one_of(map(reach_text, reached))
        case events.LevelLaid(player):
            text = _("{name} has laid the level.").format(name=player)
        case events.SkipPlayed(player, target):
            text = _("{player} puts a Skip before {target}.").format(player=player, target=target)
        case events.TurnMissed(player):
            text = _("{player} misses this turn.").format(player=player)
        case events.MoveUndone():
            text = _("The last change is undone.")
        case events.RoundEnded(result):
            text = " ".join(advance_text(each) for each in result.advances if each.after > each.before)
            text = text or _("The round is over")
        case events.GameWon(player):
            text = _("{name} wins!").format(name=player)
        case events.MoveLogged(player, move) | events.MoveWithdrawn(player, move):
            text = move_text(move, player)
    return text


def _of_the_camera(event: Event, situation: Situation) -> str:
    state = situation.snapshot.state
    match event:
        case events.Reminded(reminder):
            return reminder_text(reminder)
        case events.ViewHindered(flaw, waiting):
            if waiting and state:
                return waiting_text(waiting, state)
            return picture.advice(Advice(flaw)) if flaw else picture.mirrored()
    return _("The camera could not be followed. Play on by touch.")
