"""What a phone may do to the game: tap what its view offers, and enter its own player's moves."""

from collections.abc import Iterable, Iterator

from aiohttp import web
from msgspec import Struct

from companion.presenter.commands import Command, PlayMove, playing
from companion.presenter.move_doubts import MoveDoubt, examine
from companion.presenter.presenter import Presenter
from companion.presenter.views import Form, GameView, Offer, SceneKind
from companion.rules import moves
from companion.rules.script import parse_move
from companion.web.game_page import Json, offer_json
from companion.wording.language import _

_FORMS: dict[type[moves.Move], Form] = {moves.Roll: Form.DICE, moves.Lay: Form.LAY, moves.Add: Form.ADD}


class Tap(Struct, frozen=True):
    player: str
    command: Command


def handle_tap(presenter: Presenter, game: GameView | None, tap: Tap) -> Json:
    """The answer has `stale`, `error`, or a `question` with `offers`, unless the command has gone through."""
    command = tap.command
    if game is None or command.revision != game.revision:
        return _stale()
    if tap.player not in game.state.names:
        raise web.HTTPForbidden
    calls = (offer for call in (game.foul, game.question, game.round_end) if call for offer in call.offers)
    if command not in _commands(calls):
        if tap.player != game.state.turn or game.camera_leads or game.scene is SceneKind.PAUSE:
            raise web.HTTPForbidden
        if command not in _commands(game.offers) and (doubt := _doubt_about_entry(game, command)):
            return doubt
    return {} if presenter.send(command) else _stale()


def _commands(offers: Iterable[Offer]) -> Iterator[Command | None]:
    for offer in offers:
        yield offer.command
        yield from _commands(offer.choices)


def _doubt_about_entry(game: GameView, command: Command) -> Json | None:
    """Only the table can let a wrong move stand, so a phone is just told why it is wrong."""
    move = parse_move(command.statement, game.state) if isinstance(command, PlayMove) else None
    if move is None or _FORMS.get(type(move)) not in {offer.form for offer in game.offers if offer.form}:
        raise web.HTTPForbidden
    found = examine(game.state, move, game.gentle)
    if isinstance(found, MoveDoubt):
        offers = (Offer(text, command=playing(game.revision, each)) for text, each in found.answers.items())
        return {"question": found.question, "offers": [offer_json(offer) for offer in offers]}
    return {"error": found.reason} if found else None


def _stale() -> Json:
    return {"stale": True, "error": _("The game has moved on meanwhile. Look again.")}
