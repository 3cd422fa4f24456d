"""The buttons for what the player in turn may do."""

from msgspec.structs import replace

from companion.presenter.commands import JudgeNow, RollForMe, playing
from companion.presenter.fields import reach, reach_text
from companion.presenter.views import Form, Offer
from companion.referee.ruling import Ruling
from companion.rules import LegalMoves, State, Step, legal_moves, moves
from companion.wording.actions import action_text, step_text
from companion.wording.language import _
from companion.wording.moves import move_text


def turn_offers(ruling: Ruling, revision: int, *, by_camera: bool) -> tuple[Offer, ...]:
    """While the camera follows the game, no button asks to be tapped."""
    offers = _offers(ruling, revision)
    return tuple(replace(offer, main=False) for offer in offers) if by_camera else offers


def _offers(ruling: Ruling, revision: int) -> tuple[Offer, ...]:
    state = ruling.state
    legal = legal_moves(state)
    if state.step is Step.ROLL:
        roll = Offer(_("Roll for me"), "die", RollForMe(revision), main=True)
        return roll, Offer(_("Enter the dice"), "finger", form=Form.DICE)
    if state.step is Step.MOVE and state.dice:
        return _fields(state, legal, revision)
    if state.step in (Step.MOVE, Step.CHOOSE) and legal.fields:
        text, choices = step_text(state.step).rstrip("."), _fields(state, legal, revision)
        return (Offer(text, "tower", form=Form.FIELD, choices=choices, main=True),)
    if state.step is Step.SWAP:
        return tuple(
            Offer(_("Swap {count}").format(count=len(move.cards)), "swap", playing(revision, move))
            for move in legal
            if isinstance(move, moves.Swap)
        )
    return _plays(ruling, legal, revision)


def _fields(state: State, legal: LegalMoves, revision: int) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            reach_text(each, state.step),
            each.action.value,
            playing(revision, move),
            detail=action_text(each.action),
        )
        for each, move in zip(reach(state), legal.moves, strict=True)
    )


def _plays(ruling: Ruling, legal: LegalMoves, revision: int) -> tuple[Offer, ...]:
    state = ruling.state
    unfinished = ruling.laying is not None and ruling.laying.fit is None
    # An unknown level is asked for when the button is tapped.
    unknown = legal.discards and not state.current.laid and state.level_of(state.current.name) is None
    skips = tuple(Offer(name, "skip", playing(revision, moves.PlaySkip(name))) for name in legal.skip_targets)
    masters = tuple(
        Offer(move_text(move, state.turn), "choice", playing(revision, move))
        for move in legal
        if isinstance(move, moves.PlayMaster)
    )
    offers = [
        (unfinished, Offer(_("Judge it now"), "lens", JudgeNow(revision))),
        (legal.lay or unknown, Offer(_("Lay level"), "cards", form=Form.LAY)),
        (legal.may_add, Offer(_("Add a card"), "plus", form=Form.ADD)),
        (skips, Offer(_("Skip"), "skip", form=Form.SKIP, choices=skips)),
        (masters, Offer(_("Master"), "choice", form=Form.MASTER, choices=masters)),
        (
            legal.discards > 1,
            Offer(_("Discard two"), "draw2", playing(revision, moves.Discard((None, None)))),
        ),
        (legal.discards, Offer(_("Discard"), "import", playing(revision, moves.Discard((None,))), main=True)),
    ]
    # With nothing to discard or no action to name, the rules offer one way on.
    return tuple(offer for due, offer in offers if due) or tuple(
        Offer(_("End the turn"), "next", playing(revision, move), main=True) for move in legal.moves[-1:]
    )
