"""The screens that show a picture, read by the real models."""

from collections.abc import Iterator
from dataclasses import replace as changed
from functools import cache
from math import dist

from msgspec import structs
from msgspec.structs import replace

from companion.camera.protocol import Picture
from companion.live.pictures import FoulPicture, picture_of
from companion.referee.field_names import name_fields
from companion.referee.ruling import Foul, ReadCard, Remedy, RemedyKind
from companion.rules import (
    Action,
    Card,
    Refusal,
    Step,
    apply,
    moves,
    parse_cards,
    parse_level,
    refusals,
)
from companion.rules.cards import COLOURS, JOKER, NUMBER_CARDS, SKIP
from companion.rules.engine import apply_all
from companion.rules.script import write_header
from companion.sim.card_faces import print_face
from companion.sim.deck_design import CLASSIC
from companion.sim.layouts import render_level, render_sheet
from companion.sim.scene import LaidGroup, Scene, SeatScene
from companion.sim.setups import invented_setup
from companion.sim.studio import Setup, Studio
from companion.store.profiles import load_deck
from companion.table.deck import DeckProfile, TaughtFace
from companion.table.layout import Places
from companion.table.outlines import disc
from companion.table.table_view import TableView
from companion.ui.screens import camera_steps, faces, table_steps
from companion.ui.screens.camera_view import CameraView
from companion.ui.screens.check import Check
from companion.ui.screens.player_sheet import SeatsPage
from companion.vision.faces.pictures import encode_face
from companion.wording.actions import action_name
from companion.wording.language import _
from tools.box_taps import new_game, open_set_up
from tools.finger import Finger
from tools.still_camera import StillCamera
from tools.tours.sharing import ShownShare
from tools.tours.staging import long_named, moves_until, show, start, visit


def _look_at(finger: Finger, picture: Picture) -> StillCamera:
    camera, services = StillCamera(picture), finger.shell.services
    services.camera = "auto"
    services.game.live.use_camera(camera)
    return camera


def verdicts(finger: Finger) -> Iterator[str]:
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
    start(finger, long_named("board"))
    state = moves_until("board", 0, Step.PLAY)[1]
    refusal = apply(state, moves.Lay(groups))
    assert isinstance(refusal, Refusal)
    remedy = Remedy(RemedyKind.TAKE_LEVEL, state.current.name)
    foul = Foul(state.current.name, moves.Lay(groups), refusal, (remedy,), culprits, (), cards, 1)
    show(finger, state, {"fouls": (foul,)}, pictures={1: FoulPicture(picture, culprits, cards)})
    finger.wait(lambda: not shell.services.jobs.pending)
    yield "foul"
    yield from visit(finger, misread=lambda: finger.button(_("The camera misread")).action())


def name_next_field(finger: Finger, truth: Places) -> None:
    """Taps the action that the simulated board has on the field that is shown."""
    naming = finger.shell.find(table_steps.NameFields)
    assert naming is not None
    board = naming.board
    at = board.places.track[board.kinds[board.named][0][0]].at
    finger.tap(action_name(Action(str(min(truth.track, key=lambda field: dist(field.at, at)).action))))


def set_up(finger: Finger) -> Iterator[str]:
    shell, studio = finger.shell, Studio(Setup())
    laid = SeatScene(1, (LaidGroup(parse_cards("r8 g8 J")), LaidGroup(parse_cards("b11 y12 v13"))))
    scene = Scene(
        (laid, SeatScene(1), SeatScene(1), SeatScene()),
        dice=(3, 5),
        track={"red": (4,), "blue": (9,)},
        levels={"red": 2},
    )
    camera = _look_at(finger, render_level([parse_cards("r8"), parse_cards("b11")], seed=3))
    shell.services.share = ShownShare()
    open_set_up(finger)
    yield "set-up"
    finger.tap(_("Camera"), _("Check the picture"))
    yield "set-up-camera"
    finger.tap(_("Done"), _("Deck"), _("Check the picture"))
    yield "set-up-deck-unread"
    camera.show(studio.empty())
    finger.tap(_("Later"), _("Board"), _("Take the picture"))
    yield "set-up-fields"
    finger.tap(_("Next"))
    yield "set-up-actions"
    while isinstance(shell.page, table_steps.NameFields):
        name_next_field(finger, studio.places)
    yield "set-up-board"
    finger.tap(_("Done"), _("Seats and piles"))
    yield "set-up-seats"
    camera.show(studio.picture(scene))
    finger.tap(_("Done"))
    yield "set-up-half-done"
    finger.tap(_("Test"), _("Check the picture"))
    yield "set-up-test"
    finger.tap(_("My stones"))
    finger.wait(lambda: shell.page.ids.picture.photo)
    yield "set-up-stones"
    finger.tap("red")
    yield "set-up-stones-mixed"
    camera.show(studio.picture(changed(scene, track={"red": (4,)})))
    finger.tap("red")
    yield "set-up-stones-learned"
    finger.tap(
        _("Done"),
        _("Check the picture"),
        _("Yes, that is right"),
        _("Level card"),
        _("Copy the missing levels"),
    )
    yield "level-editor-with-camera"
    finger.tap(_("Take the picture"), "3", _("Run"), "4")
    yield "level-editor-with-picture"
    finger.tap("back", _("Later"), _("Deck"), _("Check the picture"))
    yield "set-up-deck-read"
    finger.tap(_("Teach my deck"))
    for colour, count in zip(COLOURS, (15, 14), strict=False):
        camera.show(render_sheet([Card(colour, number + 1) for number in range(count)]))
        finger.tap(_("Take the picture"))
    camera.show(studio.picture(scene))
    assert isinstance(shell.page, camera_steps.DeckStep)
    yield "set-up-deck"
    faces.open_faces(shell, _taught_deck(), print)
    finger.wait(lambda: isinstance(shell.page, faces.Faces))
    yield "faces-learned"
    finger.tap("green")
    yield "faces"
    finger.tap("face g7")
    yield "face-name"
    start(finger, invented_setup("board", 3))
    shell.open(CameraView(shell))
    finger.wait(lambda: shell.page.ids.picture.photo)
    yield "camera-view"


def taught_table(finger: Finger) -> Iterator[str]:
    """Six players at four seats, and a board with too many joker fields."""
    shell, studio = finger.shell, Studio(Setup())
    table = studio.profile()
    track = tuple(
        replace(each, action="joker") if n < 4 else each for n, each in enumerate(table.places.track)
    )
    _look_at(finger, studio.empty())
    shell.services.preferences.table = replace(table, places=replace(table.places, track=track))
    shell.services.preferences.change(last_game=write_header(long_named("board")))
    open_set_up(finger)
    finger.tap(_("Board"))
    yield "board-warning"
    shell.go_home()
    new_game(finger)
    yield "too-few-seats"
    start(finger, long_named("board"))
    yield "turned-track"
    yield from visit(finger, too_few_seats_in_game=lambda: shell.open(SeatsPage(shell)))

    state = moves_until("board", 0, Step.ROLL)[1]
    state = apply_all(state, [moves.Roll(None)])
    assert not isinstance(state, Refusal)
    name, move = state.current.name, moves.MoveTo(((state.current.field or 0) + 20) % len(track))
    refusal = apply(state, move)
    assert isinstance(refusal, refusals.FieldNotReached)
    fields = tuple(disc(field.at, field.radius) for field in track)
    remedy = Remedy(
        RemedyKind.MOVE_TOWER,
        name,
        fields=refusal.reached,
        named_fields=name_fields(state, move.field, refusal.reached),
    )
    foul = Foul(name, move, refusal, (remedy,), (fields[move.field],), fields[:1], id=1)
    picture = studio.picture(Scene((SeatScene(),) * 4, track={"red": (move.field,)}))
    show(finger, state, {"fouls": (foul,)}, pictures={1: picture_of(foul, picture, TableView())})
    finger.wait(lambda: not shell.services.jobs.pending)
    yield "tower-foul"
    yield from visit(
        finger, tower_misread_without_dice=lambda: finger.button(_("The camera misread")).action()
    )


@cache
def _taught_deck() -> DeckProfile:
    """Drawn faces, which spares the teaching."""
    cards = [*NUMBER_CARDS, JOKER, SKIP]
    sprites = (print_face(CLASSIC, card, 3).sprite()[..., :3] for card in cards)
    taught = [TaughtFace.of(card, encode_face(sprite)) for card, sprite in zip(cards, sprites, strict=True)]
    return structs.replace(load_deck("level8"), faces=(*taught, structs.replace(taught[5], learned=True)))
