"""The lines beside the turn: what matters most now, and what the camera is doing."""

from companion.live.snapshot import LiveSnapshot
from companion.presenter.event_texts import worded
from companion.presenter.events import MoveUndone
from companion.presenter.hints import laying_words
from companion.presenter.situation import Situation
from companion.presenter.views import Mood, Notice
from companion.referee.ruling import Piece, Reminder, Ruling, Wait
from companion.rules import State, Step, moves
from companion.rules.levels import WREATH
from companion.wording import camera, picture
from companion.wording.actions import action_name, action_text, watching_text
from companion.wording.games import trouble_text
from companion.wording.language import _
from companion.wording.moves import move_text
from companion.wording.refusals import refusal_text
from companion.wording.rulings import laying_text, remedy_text, reminder_text, waiting_text


def notice(situation: Situation, ruling: Ruling) -> Notice | None:
    snapshot, state, laying, waiting = situation.snapshot, ruling.state, ruling.laying, ruling.waiting
    announced = [worded(each, situation).text for each in situation.announced]
    if snapshot.refusal:
        return Notice(
            "", refusal_text(snapshot.refusal[1]), Mood.DOUBT if situation.manner.gentle else Mood.BAD
        )
    if waiting and waiting.remedies:
        return Notice("", " ".join([*announced, *map(remedy_text, waiting.remedies)]), Mood.DOUBT, "undo")
    if laying and laying.fit:
        return Notice(_("Valid"), laying_text(laying), Mood.GOOD)
    if laying:
        return Notice("", laying_words(laying, state, situation.manner.gentle), icon="cards")
    if announced:
        icon = "undo" if isinstance(situation.announced[0], MoveUndone) else "skip"
        return Notice("", " ".join(announced), Mood.DOUBT, icon)
    if ruling.reminders:
        return Notice("", _reminder_for_all(ruling.reminders[0]), Mood.DOUBT, "tower")
    if _has_just_laid(snapshot, state):
        return Notice(_("Valid"), _("{name} has laid the level.").format(name=state.turn), Mood.GOOD)
    if state.action and state.step is not Step.MOVE:
        return Notice(action_name(state.action), action_text(state.action), icon=state.action.value)
    return None


def _reminder_for_all(reminder: Reminder) -> str:
    """Said aloud it addresses its player, but this line stands on everybody's phone."""
    if reminder.piece is Piece.TOWER or reminder.wanted == WREATH:
        return reminder_text(reminder)
    text = _("The level stone of {player} belongs on level {wanted}.")
    return text.format(player=reminder.player, wanted=reminder.wanted)


def _has_just_laid(snapshot: LiveSnapshot, state: State) -> bool:
    return state.current.laid and bool(snapshot.history) and isinstance(snapshot.history[-1].move, moves.Lay)


def status(snapshot: LiveSnapshot, ruling: Ruling) -> Notice:
    """What the camera waits for, or what is wrong with the machine."""
    if snapshot.camera_error and snapshot.watching:
        text = _("{trouble} Play on by touch.").format(trouble=camera.trouble(snapshot.camera_error))
        return Notice("", text, Mood.BAD, "no camera")
    if snapshot.failure:
        return Notice("", _("The camera could not be followed. Play on by touch."), Mood.BAD, "warning")
    if snapshot.storage_trouble:
        return Notice("", trouble_text(snapshot.storage_trouble), Mood.BAD, "warning")
    if not snapshot.watching:
        hint = _("Set up the table, and the camera will follow the game.")
        return Notice(
            "", hint if snapshot.has_camera else _("Playing by touch, without a camera."), icon="finger"
        )
    if snapshot.view and snapshot.view.advice:
        advice = snapshot.view.advice[0]
        seated = {player.seat - 1: player.name for player in ruling.state.players if player.seat}
        player = None if advice.seat is None else seated.get(advice.seat)
        return Notice("", picture.advice(advice, player), Mood.DOUBT, "camera")
    if ruling.waiting and ruling.waiting.what is Wait.PLAY:
        return Notice("", f"{_last_discard(snapshot, ruling)} {watching_text(ruling.state.step)}".strip())
    return Notice("", waiting_text(ruling.waiting, ruling.state) if ruling.waiting else _("Looking…"))


def _last_discard(snapshot: LiveSnapshot, ruling: Ruling) -> str:
    """Shows at a glance that the camera is keeping up."""
    last = snapshot.history[-1] if snapshot.history and not ruling.provisional else None
    return move_text(last.move, last.turn) if last and isinstance(last.move, moves.Discard) else ""


def camera_leads(snapshot: LiveSnapshot, ruling: Ruling) -> bool:
    by_touch = ruling.waiting is not None and ruling.waiting.what is Wait.TOUCH
    return snapshot.watching and not (snapshot.camera_error or snapshot.failure or by_touch)
