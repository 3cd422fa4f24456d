"""The presenter's view of a game, as the page's script takes it: JSON with cards in their notation."""

from collections.abc import Iterable
from typing import Any

from companion.presenter.commands import playing
from companion.presenter.views import Form, GameView, GroupView, Offer, PlayerView, TrackView
from companion.rules import Card, moves
from companion.rules.cards import JOKER, MASTER_JOKERS
from companion.rules.notation import UNSEEN
from companion.web.roles import Role

Json = dict[str, Any]


def game_json(game: GameView, role: Role) -> Json:
    """Only what is named here leaves the computer. A television gets no commands."""

    def offered(offers: Iterable[Offer]) -> list[Json]:
        return [offer_json(offer) for offer in offers] if role is Role.PHONE else []

    foul, question, ended, setup = game.foul, game.question, game.round_end, game.state.setup
    by_touch = role is Role.PHONE and not game.camera_leads
    adding = by_touch and any(offer.form is Form.ADD for offer in game.offers)
    return {
        "revision": game.revision,
        "scene": game.scene,
        "deal": f"{game.opening} {game.state.round}",
        "headline": game.headline,
        "ladder": setup.ladder,
        "players": [_player(each) for each in game.players],
        "groups": [_group(each, game.revision if adding else None) for each in game.groups],
        "track": _track(game.track),
        "offers": offered(game.offers if by_touch else ()),
        "notice": game.notice,
        "status": game.status,
        "foul": foul
        and {
            "player": foul.player,
            "title": foul.title,
            "text": foul.text,
            "reason": foul.reason,
            "steps": foul.steps,
            "mood": foul.mood,
            "picture": foul.picture and f"foul?picture={picture_key(foul.picture)}",
            "track": _track(foul.track),
            "offers": offered(foul.offers),
        },
        "question": question
        and {
            "player": question.player,
            "text": question.text,
            "card": question.card and str(question.card),
            "offers": offered(question.offers),
        },
        "roundEnd": ended
        and {"advances": ended.advances, "advice": ended.advice, "offers": offered(ended.offers)},
        "levelQuestion": game.level_question and game.level_question.title,
        "jokers": written(card for card in (JOKER, *MASTER_JOKERS) if setup.has(card)),
    }


def picture_key(picture: bytes) -> str:
    """Changes with the picture, so that a browser fetches the new one."""
    return f"{hash(picture) % 2**32:x}"


def written(cards: Iterable[Card | None]) -> list[str]:
    return [str(card) if card else UNSEEN for card in cards]


def offer_json(offer: Offer) -> Json:
    return {
        "text": offer.text,
        "icon": offer.icon,
        "detail": offer.detail,
        "main": offer.main,
        "card": offer.card and str(offer.card),
        "command": offer.command,
        "form": offer.form,
        "choices": [offer_json(each) for each in offer.choices],
    }


def _player(player: PlayerView) -> Json:
    return {
        "name": player.name,
        "colour": player.colour,
        "symbol": player.symbol,
        "number": player.number,
        "level": player.level and str(player.level),
        "levelText": player.level_text,
        "laid": player.laid,
        "hand": player.hand,
        "skipped": player.skipped,
        "inTurn": player.in_turn,
    }


def _group(group: GroupView, revision: int | None) -> Json:
    """With a revision, each card that fits comes with the command that adds it."""
    adds = []
    if revision is not None and group.number is not None:
        adds = [playing(revision, moves.Add(card, group.owner, group.number)) for card in group.takes]
    return {
        "owner": group.owner,
        "cards": written(group.cards),
        "accepts": group.accepts,
        "takes": written(group.takes),
        "adds": adds,
    }


def _track(track: TrackView | None) -> Json | None:
    """Where a tower stands wrong, the sentence beside the dice says where it belongs."""
    return {"dice": track.dice, "reached": track.reached if track.wrong is None else ()} if track else None
