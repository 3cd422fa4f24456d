"""Tours that pass every screen, with six long names. Each yields a name wherever a picture is to be taken."""

from collections.abc import Callable, Iterator
from dataclasses import replace as changed
from functools import cache
from typing import Any

from msgspec.structs import replace

from companion.camera.protocol import CameraError, Picture, Trouble
from companion.referee.ruling import Do, Foul, Laying, Question, Remedy, Ruling, Topic, Wait, Waiting
from companion.rules import Action, Refusal, Setup, State, Step, apply, moves, parse_cards, parse_level
from companion.rules.matching import level_faults
from companion.rules.script import write_header
from companion.sim.layouts import render_level
from companion.sim.players import SimulatedGame
from companion.sim.scene import LaidGroup, Scene, SeatScene
from companion.sim.setups import STONES, invented_setup
from companion.sim.studio import Setup as Filming
from companion.sim.studio import Studio
from companion.ui.models.chores import ignore
from companion.ui.screens import camera_steps, new_game, table_steps
from companion.ui.screens.camera_view import CameraView
from companion.ui.screens.check import Check
from companion.ui.screens.help import Help
from companion.ui.screens.history import History
from companion.ui.screens.level_lists import LevelCard
from companion.ui.screens.move_entry import MoveEntry
from companion.ui.screens.play import Play
from companion.ui.screens.player_sheet import PlayerSheet, Seats
from companion.wording.language import _
from tools.finger import Finger
from tools.still_camera import StillCamera

NAMES = (
    "Maximiliane-Theresa",
    "Großvater Władysław",
    "Zoë [b]van[/b] Dijk",
    "Francesca Mariù ♥",
    "Александра",
    "Bartholomäus 😀",
)
Tour = Callable[[Finger], Iterator[str]]


def long_named(edition: str, seed: int = 1) -> Setup:
    setup = invented_setup(edition, len(NAMES), seed)
    players = zip(setup.players, NAMES, STONES, strict=True)
    return replace(
        setup, players=tuple(replace(each, name=name, colour=colour) for each, name, colour in players)
    )


@cache
def moves_until(edition: str, laid: int, step: Step) -> tuple[tuple[moves.Move, ...], State]:
    """A simulated game, up to where `laid` levels lie and the turn is at `step`."""
    played = []
    for event in SimulatedGame(long_named(edition), 1):
        played += [event.move] if event.move else []
        if event.state.step is step and sum(player.laid for player in event.state.players) >= laid:
            return tuple(played), event.state
    raise LookupError("the game never gets there")


def _show(finger: Finger, state: State, ruling: dict[str, Any] | None = None, **facts: Any) -> None:
    """Puts a state on the screen as if the game's loop had reported it."""
    game = finger.shell.services.game
    facts = {"watching": True, "can_undo": True, "camera_error": None, **facts}
    told = {"waiting": Waiting(Wait.PLAY, state.current.name), **(ruling or {})}
    if play := finger.shell.find(Play):
        play.scenes.seen_round = state.last_round
    game.receive(changed(game.snapshot, ruling=Ruling(state, **told), **facts))


def _start(finger: Finger, setup: Setup, *played: moves.Move) -> None:
    shell = finger.shell
    shell.go_home()
    shell.services.game.start(setup)
    shell.open(Play(shell))
    finger.settle()
    for move in played:
        shell.services.game.play(move)
        finger.settle()


def _visit(finger: Finger, **openers: Callable[[], object]) -> Iterator[str]:
    below = len(finger.shell.pages)
    for name, opener in openers.items():
        opener()
        finger.frame()
        yield name.replace("_", "-")
        if len(finger.shell.pages) > below:
            finger.shell.pages[below].close()


def before_the_game(finger: Finger) -> Iterator[str]:
    shell = finger.shell
    shell.services.preferences.change(last_game=write_header(long_named("board")))
    finger.tap(_("New game"))
    yield "new-game"
    draft = shell.page.draft  # type: ignore[attr-defined]
    yield from _visit(finger, no_board=lambda: finger.tap(_("Start")), player=lambda: finger.tap(NAMES[1]))
    draft.set(under_way=True)
    yield from _visit(finger, player_under_way=lambda: finger.tap(NAMES[1]))
    draft.set(edition="cards-2016")
    yield from _visit(
        finger,
        house_rules=lambda: shell.open(new_game.Rules(shell, draft)),
        keyboard=lambda: finger.tap(NAMES[0], _("Change the name"), "Z", "o", "more letters", "ë"),
    )
    shell.go_home()
    yield from _visit(
        finger,
        settings=lambda: finger.tap(_("Settings")),
        level_card=lambda: shell.open(LevelCard(shell, "board", ignore)),
    )
    shell.open(Help(shell))
    for name in ("A turn", "Groups", "Fields"):
        finger.tap(_(name))
        yield f"rules-{name.split()[-1].lower()}"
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
    _start(finger, long_named("board"))
    yield "roll"
    finger.tap(_("Enter the dice"), "die 3")
    yield "dice"
    finger.tap("die 5")
    yield "two-fields"
    yield from _visit(
        finger,
        menu=lambda: finger.tap("menu"),
        leave=lambda: finger.tap("menu", _("Leave the game")),
        pause=lambda: finger.tap("menu", _("Pause")),
    )
    finger.tap(_("Play on"))
    state = moves_until("board", 2, Step.CHOOSE)[1]
    _show(finger, state)
    yield "free-choice"
    yield from _visit(finger, actions=MoveEntry(shell, state, ignore).field)
    state = moves_until("board", 4, Step.PLAY)[1]
    _show(finger, state)
    yield "groups"
    entry = MoveEntry(shell, state, ignore)
    owner = next(player.name for player in state.players if player.laid)
    yield from _visit(
        finger,
        player_in_game=lambda: shell.open(PlayerSheet(shell, owner)),
        seats=lambda: shell.open(Seats(shell)),
        lay=lambda: entry.lay([parse_cards("r4 g4")]),
        which_group=entry.add,
        add=lambda: (entry.add(), finger.frame(), finger.button(f"{owner}.1").action()),
        refusal=lambda: entry.offer(moves.Discard((None, None))),
    )


def card_game(finger: Finger) -> Iterator[str]:
    shell, setup = finger.shell, long_named("cards")
    _start(finger, setup, moves.Discard(parse_cards("r7")), moves.PlaySkip(NAMES[4]), moves.Discard((None,)))
    yield "card-game"
    yield from _visit(
        finger,
        skip=lambda: finger.tap(_("Skip")),
        history=lambda: shell.open(History(shell)),
        correction=lambda: (shell.open(History(shell)), finger.tap("move 1")),
        card_picker=lambda: (shell.open(History(shell)), finger.tap("move 1", _("Change"))),
    )
    state = shell.services.game.state
    assert state is not None
    level, groups = parse_level("run3+run3"), (parse_cards("r4 g5 J"), parse_cards("b11 y12"))
    laying = Laying(state.current.name, level, groups, None, tuple(level_faults(level, groups)))
    _show(finger, state, {"laying": laying}, camera_error=CameraError(Trouble.HANGING))
    yield "laying"
    _show(finger, state, {"question": Question(Topic.WHO_WENT_OUT, (*NAMES, None))})
    yield "question"
    _start(finger, replace(setup, levels=(), players=tuple(replace(each, side=2) for each in setup.players)))
    yield "level-to-confirm"


def levels_only(finger: Finger) -> Iterator[str]:
    shell = finger.shell
    _start(finger, replace(long_named("board"), track=None))
    yield "levels-only"
    finger.tap(_("Record the round"), f"{NAMES[0]} out", f"{NAMES[2]} laid", f"{NAMES[3]} laid")
    yield "record-round"
    finger.tap(_("Done"))
    yield "round-end"
    yield from _visit(finger, home=shell.go_home)
    finger.tap(_("Resume"))
    for out, *laid in ((1, 0, 4), (2, 1, 3, 5), (0, 2, 4), (5, 1, 3), (1, 0, 2), (0, 3)):
        shell.services.game.play(moves.EndRound(NAMES[out], tuple(NAMES[each] for each in laid)))
        finger.settle()
    yield "victory"
    shell.go_home()
    finger.tap(_("Past games"))
    yield "past-games"


def _look_at(finger: Finger, picture: Picture) -> StillCamera:
    camera, services = StillCamera(picture), finger.shell.services
    services.camera = "auto"
    services.game.live.use_camera(camera)
    return camera


def verdicts(finger: Finger) -> Iterator[str]:
    from companion.live.snapshot import FoulPicture
    from companion.referee.ruling import ReadCard

    shell, groups = finger.shell, (parse_cards("r8 g8 J"), parse_cards("b11 y12 v14"))
    picture = render_level(groups, seed=2)
    _look_at(finger, picture)
    check = Check(shell, parse_level("set3+run3"))
    shell.open(check)
    finger.settle()
    yield "check"
    assert check.seen.finding is not None
    seen = [card for group in check.seen.finding.layout.groups for card in group.cards]
    cards = tuple(ReadCard(n, each.card, each.outline, parse_cards("v13")) for n, each in enumerate(seen))
    culprits = tuple(each.outline for each in check.seen.finding.verdict.culprits)
    _start(finger, long_named("board"))
    state = moves_until("board", 0, Step.PLAY)[1]
    refusal = apply(state, moves.Lay(groups))
    assert isinstance(refusal, Refusal)
    remedy = Remedy(Do.TAKE_LEVEL, state.current.name)
    foul = Foul(state.current.name, moves.Lay(groups), refusal, (remedy,), culprits, (), cards, 1)
    _show(finger, state, {"fouls": (foul,)}, pictures={1: FoulPicture(picture, culprits, cards)})
    finger.wait(lambda: not shell.services.chores.pending)
    yield "foul"
    yield from _visit(finger, misread=lambda: finger.button(_("The camera misread")).action())


def set_up(finger: Finger) -> Iterator[str]:
    shell, studio = finger.shell, Studio(Filming())
    laid = SeatScene(1, (LaidGroup(parse_cards("r8 g8 J")), LaidGroup(parse_cards("b11 y12 v13"))))
    scene = Scene(
        (laid, SeatScene(1), SeatScene(1), SeatScene()), dice=(3, 5), track={"red": (4,), "blue": (9,)}
    )
    camera = _look_at(finger, render_level([parse_cards("r8"), parse_cards("b11")], seed=3))
    finger.tap(_("Set-up"))
    yield "set-up"
    finger.tap(_("Camera"), _("Check the picture"))
    yield "set-up-camera"
    camera.show(studio.empty())
    finger.tap(_("Done"), _("Board"), _("Take the picture"))
    yield "set-up-fields"
    board = shell.page.board  # type: ignore[attr-defined]
    finger.tap(_("Next"))
    yield "set-up-actions"
    while isinstance(shell.page, table_steps.NameFields):
        at = board.places.track[board.kinds[board.named][0][0]].at
        board.name(
            Action(min(studio.places.track, key=lambda field: abs(complex(*field.at) - complex(*at))).action)
        )
        finger.settle()
    yield "set-up-board"
    finger.tap(_("Done"), _("Seats and piles"))
    yield "set-up-seats"
    camera.show(studio.picture(scene))
    finger.tap(_("Done"), _("Test"), _("Check the picture"))
    yield "set-up-test"
    finger.tap(_("Done"), _("Deck"))
    yield "set-up-decks"
    finger.tap(_("Teach my deck"), _("Take the picture"))
    assert isinstance(shell.page, camera_steps.DeckStep)
    yield "set-up-deck"
    _start(finger, invented_setup("board", 3))
    shell.open(CameraView(shell))
    finger.wait(lambda: shell.page.ids.picture.photo)
    yield "camera-view"


WITHOUT_MODELS: tuple[Tour, ...] = (before_the_game, board_game, card_game, levels_only)
TOURS = (*WITHOUT_MODELS, verdicts, set_up)
