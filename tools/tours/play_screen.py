"""The play screen at a family's table: the guided game, the gentle mode, announcements and a short game."""

from collections.abc import Iterator

from companion.presenter.guide import GuideTopic
from companion.referee.ruling import Foul, Remedy, RemedyKind
from companion.rules import Refusal, apply, moves, parse_cards, parse_script
from companion.wording.language import _
from tools.finger import Finger
from tools.tours.staging import show, start

_FAMILY = """
edition cards
goal 4
players Ann Ben Mia
levels 1 set3+run3 run4+colour4 set2+set2+run5 run7 run3 run3 run3 run3
start Mia level 3
"""
_LEVELS = "levels 1" + " set3+run3+colour3" * 8
_GUIDED = (
    f"edition board\nplayers Ann Ben\ntrack choice{' draw1' * 27}\n{_LEVELS}\nstart Ben field 1\nroll 2 2",
    f"edition cards\nplayers Ann Ben\n{_LEVELS}\nstart Ann level 7\nlay r1 g1 b1 | r2 r3 r4 | y1 y5 y9",
)


def family_game(finger: Finger) -> Iterator[str]:
    game, preferences = finger.shell.services.game, finger.shell.services.preferences
    start(finger, parse_script(_FAMILY).setup)
    yield "head-start"
    finger.tap(_("Skip"), "Ben")
    yield "skip-announced"
    finger.tap("undo")
    yield "undo-announced"
    preferences.change(gentle=True)
    state, wrong = game.state, moves.Lay((parse_cards("r8 g8 J"), parse_cards("b11 y12 v14")))
    assert state is not None
    refusal = apply(state, wrong)
    assert isinstance(refusal, Refusal)
    show(finger, state, {"fouls": (Foul("Ann", wrong, refusal, (Remedy(RemedyKind.TAKE_LEVEL, "Ann"),)),)})
    yield "gentle-hint"
    start(
        finger, parse_script(_FAMILY).setup, moves.Lay((parse_cards("r8 g8 J"), parse_cards("b11 y12 v13")))
    )
    yield "level-laid"
    game.play(moves.EndRound("Ann", ("Mia",)))
    finger.settle()
    yield "moving-up"
    game.play(moves.EndRound("Mia"))
    finger.settle()
    yield "short-game-won"


def guided_game(finger: Finger) -> Iterator[str]:
    preferences = finger.shell.services.preferences
    preferences.change(guided=True)
    for script in _GUIDED:
        parsed = parse_script(script)
        start(finger, parsed.setup)
        for move in (*parsed.moves, None):
            while (view := finger.shell.services.game.view) and view.tip:
                yield f"guide-{len(view.explained) + 1}"
                finger.tap(_("Got it"))
            if move:
                finger.shell.services.game.play(move)
                finger.settle()
    assert set(preferences.settings.explained) == set(GuideTopic), "the tour has missed a lesson"
