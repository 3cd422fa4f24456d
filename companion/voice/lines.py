"""What is said about each event, how much it matters, and how long it stays true."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from companion.live.snapshot import LiveSnapshot
from companion.presenter import events
from companion.presenter.events import Event
from companion.referee.ruling import Ruling
from companion.rules.faults import LevelFault
from companion.rules.levels import WREATH
from companion.rules.state import RoundResult, State, Step
from companion.rules.track import Action
from companion.wording.language import _, ngettext
from companion.wording.levels import fault_text

# A double six reaches furthest.
STEPS = range(1, 13)


class Line(NamedTuple):
    """`chime` stands in for the text where that is not spoken."""

    text: str
    chime: str | None
    important: bool
    holds: Callable[[LiveSnapshot, Ruling], object] = lambda _snapshot, _ruling: True


def line_for(event: Event, *, gentle: bool = False) -> Line | None:
    return _call(event, gentle) or _progress(event) or _of_the_turn(event)


def usual_lines(state: State) -> list[Line]:
    """How nearly every line of this game will begin, the likeliest first."""
    names, steps = state.names, STEPS if state.setup.has_board else ()
    expected: list[Event] = [
        *map(events.TurnBegan, names),
        *(events.DiceRolled("", (1, 1), (events.Reach(0, count, Action.DRAW1),)) for count in steps),
        events.MoveUndone(None, None),
        events.CameraLost(),
        *(events.LevelLaid(name, 1, None) for name in names),
        *(events.RoundEnded(RoundResult(1, name, ())) for name in names),
        *(events.SkipPlayed(name, name) for name in names),
        events.GameWon(names[0]),
    ]
    openings = [Line(text, None, True) for text in (_("One moment."), _("A question."), _("Here is a tip."))]
    return [*openings, *filter(None, map(line_for, expected))]


def _call(event: Event, gentle: bool) -> Line | None:
    """Each opens with a word or two, which turn heads and are quick to make."""
    match event:
        case events.FoulCalled(foul):
            sentences = [_("Here is a tip.") if gentle else _("One moment."), event.text]
            if isinstance(foul.refusal, LevelFault) and not gentle:
                # The screen marks the card in a picture, which a listener does not see.
                sentences.append(fault_text(replace(foul.refusal, group=None)))
            sentences += event.remedies
            chime = "question" if gentle else "foul"
            return Line(
                " ".join(sentences), chime, True, lambda _now, ruling: foul.id in (f.id for f in ruling.fouls)
            )
        case events.QuestionAsked(question):
            text = f"{_('A question.')} {event.text}"
            return Line(
                text, "question", True, lambda now, _ruling: question.id in (q.id for q in now.questions)
            )
        case events.CameraLost():
            text = _("The camera has stopped. Play on by touch.")
            return Line(text, "question", True, lambda now, _ruling: now.camera_error)
    return None


def _progress(event: Event) -> Line | None:
    match event:
        case events.LevelLaid(player, number):
            text = _("Well done, {name}! Level {number} is complete.").format(name=player, number=number)
            return Line(text, "good", True, lambda _now, ruling: _has_laid(ruling, player))
        case events.SkipPlayed(_player, target):
            return Line(_("A Skip for {target}!").format(target=target), "question", True)
        case events.TurnMissed(player):
            return Line(_("{name} misses a turn.").format(name=player), None, True)
        case events.MoveUndone():
            return Line(_("Undone. That move does not count."), "question", True)
        case events.RoundEnded(result):
            return Line(
                _result_text(result),
                "good",
                True,
                lambda _now, ruling: result == (ruling.going_out or ruling.state.last_round),
            )
        case events.GameWon(player):
            text = _("Congratulations! {name} wins the game!").format(name=player)
            return Line(text, "victory", True, lambda _now, ruling: ruling.state.winner == player)
    return None


def _of_the_turn(event: Event) -> Line | None:
    match event:
        case events.TurnBegan(player):
            text = _("{name}, your turn.").format(name=player)
            return Line(text, "turn", False, lambda _now, ruling: ruling.state.turn == player)
        case events.DiceRolled(player, dice, reached):
            choosing = (player, Step.MOVE, dice)
            return Line(
                " ".join(map(_reach_text, reached)),
                None,
                False,
                lambda _now, ruling: (ruling.state.turn, ruling.state.step, ruling.state.dice) == choosing,
            )
        case events.Reminded(reminder):
            return Line(event.text, None, False, lambda _now, ruling: reminder in ruling.reminders)
    return None


def _has_laid(ruling: Ruling, name: str) -> bool:
    laying = ruling.laying is not None and ruling.laying.player == name and ruling.laying.fit is not None
    return laying or any(player.laid for player in ruling.state.players if player.name == name)


def _result_text(result: RoundResult) -> str:
    """Whoever reaches the wreath is named as the winner."""
    sentences = [_("{name} is out!").format(name=result.out) if result.out else _("The round is over.")]
    sentences += [
        _("{name} moves up to level {number}.").format(name=advance.name, number=advance.after)
        for advance in result.advances
        if advance.before < advance.after < WREATH
    ]
    return " ".join(sentences)


def _reach_text(reach: events.Reach) -> str:
    """The screen's names for the actions are too terse for the ear."""
    action = {
        Action.DRAW1: _("take one card"),
        Action.DRAW2: _("take two cards"),
        Action.AGAIN: _("play again"),
        Action.SWAP: _("swap cards"),
        Action.ALL: _("everyone draws"),
        Action.JOKER: _("take a joker"),
        Action.ASK: _("ask for a card"),
        Action.SHOW: _("show three cards"),
        Action.CHOICE: _("choose any action"),
    }[reach.action]
    text = ngettext("One step: {action}.", "{count} steps: {action}.", reach.steps)
    return text.format(count=reach.steps, action=action)
