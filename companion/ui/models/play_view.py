"""What the play screen shows of a state. Views compare equal when nothing needs drawing again."""

from enum import Enum, auto
from typing import NamedTuple

from companion.live.snapshot import Snapshot
from companion.referee.ruling import Piece, Ruling, Wait
from companion.rules import Card, LegalMoves, Level, State, Step, legal_moves, moves
from companion.rules.track import Action, Dice, steps_of
from companion.ui.models.message import Message
from companion.ui.models.names import stone_colours
from companion.ui.theme import Tone
from companion.wording import camera, picture
from companion.wording.actions import action_name, action_text, step_text, watching_text
from companion.wording.language import _
from companion.wording.levels import accepts_text
from companion.wording.moves import move_text
from companion.wording.refusals import refusal_text
from companion.wording.rulings import laying_text, remedy_text, reminder_text, waiting_text


class Headline(NamedTuple):
    title: str
    text: str = ""
    colour: str | None = None


class PlayerLine(NamedTuple):
    """`hand` is None where only the levels are tracked."""

    name: str
    colour: str
    number: int
    level: Level | None
    laid: bool
    hand: int | None
    skipped: bool
    in_turn: bool


class TrackView(NamedTuple):
    """`dice` is empty before the roll, and holds None for a die that nobody saw. None draws no dice.

    The real board has no numbers, so the fields that a sentence names by theirs are `numbered`.
    """

    actions: tuple[Action | None, ...]
    towers: tuple[tuple[int, str], ...]
    reached: tuple[int, ...]
    dice: tuple[int | None, ...] | None
    numbered: tuple[int, ...] = ()


class GroupView(NamedTuple):
    """`number` is None for a group that is still being laid."""

    owner: str
    colour: str
    number: int | None
    cards: tuple[Card | None, ...]
    accepts: str


class Goal(NamedTuple):
    """The level that the player in turn is collecting."""

    number: int
    level: Level | None


class Entry(Enum):
    """A move that takes more than one tap."""

    THROW = auto()
    DICE = auto()
    FIELD = auto()
    LAY = auto()
    ADD = auto()
    SKIP = auto()
    MASTER = auto()
    JUDGE = auto()


class Deed(NamedTuple):
    """A button for something that may be done now."""

    text: str
    icon: str
    does: moves.Move | Entry
    detail: str = ""
    main: bool = False


def headline(ruling: Ruling, levels_only: bool) -> Headline:
    state, waiting = ruling.state, ruling.waiting
    number = _("Round {number}").format(number=state.round)
    if levels_only:
        return Headline(number, deal_text(state))
    title = _("{name}, your turn").format(name=state.current.name)
    if waiting and waiting.what is Wait.EITHER_TURN:
        title = _("{name}, or already {other}").format(name=waiting.player, other=waiting.other)
    return Headline(title, f"{number}  ·  {step_text(state.step)}", stone_colours(state)[state.current.name])


def foul_headline(ruling: Ruling) -> Headline:
    """The player whose foul it is, who may no longer be in turn."""
    name = ruling.fouls[0].player
    return Headline(
        name, _("Round {number}").format(number=ruling.state.round), stone_colours(ruling.state).get(name)
    )


def deal_text(state: State) -> str:
    return _("{dealer} deals, and {first} begins.").format(
        dealer=state.dealer, first=state.left_of(state.dealer).name
    )


def player_lines(state: State, levels_only: bool) -> tuple[PlayerLine, ...]:
    colours = stone_colours(state)
    return tuple(
        PlayerLine(
            player.name,
            colours[player.name],
            player.level,
            state.level_of(player.name),
            player.laid,
            None if levels_only else player.hand,
            player.skipped,
            player.name == state.turn and not levels_only,
        )
        for player in state.players
    )


def group_views(state: State) -> tuple[GroupView, ...]:
    colours = stone_colours(state)
    return tuple(
        GroupView(player.name, colours[player.name], number, group.in_order, accepts_text(group))
        for player in state.players
        for number, group in enumerate(player.groups)
    )


def stage(ruling: Ruling) -> TrackView | tuple[GroupView, ...] | Goal:
    """The track while a field is being chosen; otherwise the laid groups, once there are any."""
    state, laying = ruling.state, ruling.laying
    colours, groups = stone_colours(state), group_views(state)
    if laying and not state.player(laying.player).laid:
        growing = (
            GroupView(laying.player, colours[laying.player], None, cards, "") for cards in laying.groups
        )
        groups = (*growing, *groups)
    choosing = state.step in (Step.MOVE, Step.CHOOSE)
    if state.setup.track and not laying and (named := _fields_named(ruling)):
        return track_view(state, named[-1:], named)
    if groups and not choosing:
        return groups
    if not state.setup.track:
        return Goal(state.current.level, state.level_of(state.current.name))
    return track_view(state, tuple(field for field, _action in legal_moves(state).fields) if choosing else ())


def track_view(state: State, reached: tuple[int, ...], numbered: tuple[int, ...] = ()) -> TrackView:
    assert state.setup.track is not None
    colours = stone_colours(state)
    towers = tuple((player.field or 0, colours[player.name]) for player in state.players)
    dice = () if state.step is Step.ROLL else state.dice or (None, None)
    return TrackView(state.setup.track, towers, reached, dice, numbered)


def _fields_named(ruling: Ruling) -> tuple[int, ...]:
    """Those that `news` speaks of. A tower belongs on the last."""
    if ruling.waiting and ruling.waiting.remedies:
        return tuple(field for remedy in ruling.waiting.remedies for field in remedy.fields)
    first = ruling.reminders[0] if ruling.reminders else None
    return (first.seen, first.wanted) if first and first.piece is Piece.TOWER else ()


def news(snapshot: Snapshot, ruling: Ruling) -> Message | None:
    """The one thing that matters most now, beside the turn."""
    state, laying, waiting = ruling.state, ruling.laying, ruling.waiting
    if snapshot.refusal:
        return Message("", refusal_text(snapshot.refusal[1]), Tone.BAD)
    if waiting and waiting.remedies:
        return Message("", " ".join(map(remedy_text, waiting.remedies)), Tone.DOUBT, "undo")
    if laying and laying.fit:
        return Message(_("Valid"), laying_text(laying), Tone.GOOD)
    if laying:
        return Message("", laying_text(laying), icon="cards")
    if ruling.reminders:
        return Message("", reminder_text(ruling.reminders[0]), Tone.DOUBT, "tower")
    if _has_just_laid(snapshot, state):
        return Message(_("Valid"), _("{name} has laid the level.").format(name=state.turn), Tone.GOOD)
    if state.action and state.step is not Step.MOVE:
        return Message(action_name(state.action), action_text(state.action), icon=state.action.value)
    return None


def _has_just_laid(snapshot: Snapshot, state: State) -> bool:
    return state.current.laid and bool(snapshot.history) and isinstance(snapshot.history[-1].move, moves.Lay)


def status(snapshot: Snapshot, ruling: Ruling, has_camera: bool) -> Message:
    """What the camera waits for, or what is wrong with the machine."""
    if has_camera and snapshot.camera_error and snapshot.watching:
        text = _("{trouble} Play on by touch.").format(trouble=camera.trouble(snapshot.camera_error))
        return Message("", text, Tone.BAD, "no camera")
    if snapshot.failure:
        return Message("", _("The camera could not be followed. Play on by touch."), Tone.BAD, "warning")
    if snapshot.storage_warning:
        return Message("", snapshot.storage_warning, Tone.BAD, "warning")
    if not snapshot.watching:
        hint = _("Set up the table, and the camera will follow the game.")
        return Message("", hint if has_camera else _("Playing by touch, without a camera."), icon="finger")
    if snapshot.view and snapshot.view.advice:
        return Message("", picture.advice(snapshot.view.advice[0]), Tone.DOUBT, "camera")
    if ruling.waiting and ruling.waiting.what is Wait.PLAY:
        return Message("", f"{_last_discard(snapshot, ruling)} {watching_text(ruling.state.step)}".strip())
    return Message("", waiting_text(ruling.waiting, ruling.state) if ruling.waiting else _("Looking…"))


def _last_discard(snapshot: Snapshot, ruling: Ruling) -> str:
    """Shows at a glance that the camera is keeping up."""
    last = snapshot.history[-1] if snapshot.history and not ruling.provisional else None
    return move_text(last.move, last.turn) if last and isinstance(last.move, moves.Discard) else ""


def camera_leads(snapshot: Snapshot, ruling: Ruling) -> bool:
    by_touch = ruling.waiting is not None and ruling.waiting.what is Wait.TOUCH
    return snapshot.watching and not (snapshot.camera_error or snapshot.failure or by_touch)


def deeds(ruling: Ruling, *, by_camera: bool = False) -> tuple[Deed, ...]:
    """While the camera follows the game, no button asks to be tapped."""
    return tuple(deed._replace(main=deed.main and not by_camera) for deed in _deeds(ruling))


def _deeds(ruling: Ruling) -> tuple[Deed, ...]:
    state = ruling.state
    legal = legal_moves(state)
    if state.step is Step.ROLL:
        return Deed(_("Roll for me"), "die", Entry.THROW, main=True), Deed(
            _("Enter the dice"), "finger", Entry.DICE
        )
    if state.step is Step.MOVE and state.dice:
        return _two_fields(state.dice, legal)
    if state.step in (Step.MOVE, Step.CHOOSE) and legal.fields:
        return (Deed(step_text(state.step).rstrip("."), "tower", Entry.FIELD, main=True),)
    if state.step is Step.SWAP:
        swaps = (move for move in legal if isinstance(move, moves.Swap))
        return tuple(Deed(_("Swap {count}").format(count=len(move.cards)), "swap", move) for move in swaps)
    return _plays(ruling, legal)


def _two_fields(dice: Dice, legal: LegalMoves) -> tuple[Deed, ...]:
    return tuple(
        Deed(f"{steps}: {action_name(action)}", action.value, moves.MoveTo(field), action_text(action))
        for steps, (field, action) in zip(steps_of(dice), legal.fields, strict=True)
    )


def _plays(ruling: Ruling, legal: LegalMoves) -> tuple[Deed, ...]:
    unfinished = ruling.laying is not None and ruling.laying.fit is None
    offers = [
        (unfinished, Deed(_("Judge it now"), "lens", Entry.JUDGE)),
        (legal.lay, Deed(_("Lay level"), "cards", Entry.LAY)),
        (legal.may_add, Deed(_("Add a card"), "plus", Entry.ADD)),
        (legal.skip_targets, Deed(_("Skip"), "skip", Entry.SKIP)),
        (
            any(isinstance(move, moves.PlayMaster) for move in legal),
            Deed(_("Master"), "choice", Entry.MASTER),
        ),
        (legal.discards > 1, Deed(_("Discard two"), "draw2", moves.Discard((None, None)))),
        (legal.discards, Deed(_("Discard"), "import", moves.Discard((None,)), main=True)),
    ]
    found = tuple(deed for offered, deed in offers if offered)
    # With nothing to discard or no action to name, the rules offer one way on.
    return found or tuple(Deed(_("End the turn"), "next", move, main=True) for move in legal.moves[-1:])
