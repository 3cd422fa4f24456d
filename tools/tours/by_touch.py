"""The screens that need no picture."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.camera.protocol import CameraError, CameraTrouble
from companion.presenter.players import group_views
from companion.referee.field_names import name_fields
from companion.referee.ruling import (
    Foul,
    Laying,
    Question,
    Remedy,
    RemedyKind,
    Topic,
)
from companion.rules import (
    Step,
    apply,
    moves,
    parse_cards,
    parse_level,
    refusals,
)
from companion.rules.matching import level_faults
from companion.rules.script import write_header
from companion.rules.track import FIELDS
from companion.ui.models.background import ignore
from companion.ui.screens.check import Check
from companion.ui.screens.dialogs import tell
from companion.ui.screens.history import HistoryPage
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.player_sheet import PlayerSheet, SeatsPage
from companion.wording.language import _
from companion.wording.mishaps import table_lost, with_cause
from tools.box_taps import new_game
from tools.finger import Finger
from tools.tours.staging import NAMES, long_named, moves_until, show, start, visit

CAUSE = "the table profile /home/pi/.local/share/level8/tables/home.json is damaged: it is cut off"


def before_the_game(finger: Finger) -> Iterator[str]:
    shell = finger.shell
    yield from visit(finger, notice=lambda: tell(shell, _("Please note"), with_cause(table_lost(), CAUSE)))
    shell.services.preferences.change(last_game=write_header(long_named("board")))
    new_game(finger, "board")
    yield from visit(finger, no_board=lambda: finger.tap(_("Start")))
    yield from visit(
        finger,
        keyboard=lambda: finger.tap(NAMES[0], _("Change the name"), "Z", "o", "more letters", "ë"),
    )
    shell.go_home()
    shell.open(Check(shell, parse_level("set3+run4")))
    finger.tap("tap cards", "r7", "green", "g7", "J", "g3", "g4", "blue", "b6", "b8")
    yield "check-by-tapping"
    finger.tap("level", _("Card game"))
    yield "level-picker"
    finger.tap(_("Another level"), "3", _("Run"), "4", _("Same colour"), "5")
    yield "level-editor"


def board_game(finger: Finger) -> Iterator[str]:
    shell = finger.shell
    start(finger, long_named("board"))
    yield "roll"
    finger.tap(_("Enter the dice"), "die 3")
    yield "dice"
    finger.tap("die 5")
    yield "two-fields"
    yield from visit(
        finger,
        menu=lambda: finger.tap("menu"),
        leave=lambda: finger.tap("menu", _("Leave the game")),
        pause=lambda: finger.tap("menu", _("Pause")),
    )
    finger.tap(_("Play on"))
    state = moves_until("board", 2, Step.CHOOSE)[1]
    show(finger, state)
    yield "free-choice"
    yield from _misplaced_tower(finger)
    show(finger, state)
    yield from visit(finger, actions=MoveEntry(shell, state, ignore).field)
    state = moves_until("board", 4, Step.PLAY)[1]
    show(finger, state)
    yield "groups"
    entry = MoveEntry(shell, state, ignore)
    owner = next(player.name for player in state.players if player.laid)
    yield from visit(
        finger,
        player_in_game=lambda: shell.open(PlayerSheet(shell, owner)),
        seats=lambda: shell.open(SeatsPage(shell)),
        lay=lambda: entry.lay([parse_cards("r4 g4")]),
        which_group=entry.add,
        add=lambda: entry.add_to(group_views(state)[0]),
        refusal=lambda: entry.offer(moves.Discard((None, None))),
    )


def _misplaced_tower(finger: Finger) -> Iterator[str]:
    state = moves_until("board", 2, Step.MOVE)[1]
    name, move = state.current.name, moves.MoveTo(((state.current.field or 0) + 20) % len(FIELDS))
    refusal = apply(state, move)
    assert isinstance(refusal, refusals.FieldNotReached)
    back = name_fields(state, move.field, refusal.reached)
    foul = Foul(
        name, move, refusal, (Remedy(RemedyKind.MOVE_TOWER, name, fields=refusal.reached, named_fields=back),)
    )
    show(finger, state, {"fouls": (foul,)})
    yield "wrong-field"
    yield from visit(finger, tower_misread=lambda: finger.button(_("The camera misread")).action())
    ahead = name_fields(state, state.current.field or 0, refusal.reached, clockwise=True)
    show(finger, state, {"question": Question(Topic.WHICH_FIELD, refusal.reached, name, named_fields=ahead)})
    yield "which-field"


def card_game(finger: Finger) -> Iterator[str]:
    shell, setup = finger.shell, long_named("cards")
    start(finger, setup, moves.Discard(parse_cards("r7")), moves.PlaySkip(NAMES[4]), moves.Discard((None,)))
    yield "card-game"
    yield from visit(
        finger,
        skip=lambda: finger.tap(_("Skip")),
        history=lambda: shell.open(HistoryPage(shell)),
        correction=lambda: finger.tap("menu", _("History"), "move 1"),
        card_picker=lambda: finger.tap("menu", _("History"), "move 1", _("Change")),
    )
    state = shell.services.game.state
    assert state is not None
    level, groups = parse_level("run3+run3"), (parse_cards("r4 g5 J"), parse_cards("b11 y12"))
    laying = Laying(state.current.name, level, groups, None, tuple(level_faults(level, groups)))
    shell.services.camera = "auto"
    show(finger, state, {"laying": laying}, camera_error=CameraError(CameraTrouble.HANGING))
    yield "laying"
    show(finger, state, {"question": Question(Topic.WHO_WENT_OUT, (*NAMES, None))})
    yield "question"
    fitting = (*parse_cards("r7 o7 y7 g7 b7 v7 J"), None)
    show(finger, state, {"question": Question(Topic.WHICH_CARD, fitting, NAMES[0], id=2)})
    yield "which-card"
    early = moves.Discard((None,), by=NAMES[0])
    likely = Foul(NAMES[0], early, refusals.OutOfTurn(NAMES[0], NAMES[1]), ())
    show(finger, state, {"question": Question(Topic.FOUL, (True, False), NAMES[0], id=3, foul=likely)})
    yield "likely-foul"
    start(
        finger,
        replace(setup, players=setup.players[:2]),
        moves.Lay((parse_cards("r4 J g6"), parse_cards("b9 o10 y11 y12"))),
    )
    yield "two-players"
    start(finger, replace(setup, levels=(), players=tuple(replace(each, side=2) for each in setup.players)))
    yield "level-to-confirm"


def levels_only(finger: Finger) -> Iterator[str]:
    shell = finger.shell
    start(finger, replace(long_named("board"), track=None))
    yield "levels-only"
    finger.tap(_("Record the round"), f"{NAMES[0]} out", f"{NAMES[2]} laid", f"{NAMES[3]} laid")
    yield "record-round"
    finger.tap(_("Done"))
    yield "round-end"
    yield from visit(finger, home=shell.go_home)
    finger.tap(_("Resume"))
    for out, *laid in ((1, 0, 4), (2, 1, 3, 5), (0, 2, 4), (5, 1, 3), (1, 0, 2), (0, 3)):
        shell.services.game.play(moves.EndRound(NAMES[out], tuple(NAMES[each] for each in laid)))
        finger.settle()
    yield "victory"
    shell.go_home()
    finger.tap(_("Past games"))
    yield "past-games"
