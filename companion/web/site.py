"""Answers the requests. Nothing is looked at before the secret has been."""

import logging
import traceback
from functools import partial
from typing import TypeVar

import msgspec
from aiohttp import web

from companion.errors import BadInputError
from companion.presenter.deck_photos import SHOT_BY_KEY
from companion.presenter.presenter import Presenter
from companion.rules import parse_cards, parse_level
from companion.web import photo_help
from companion.web.access import Access
from companion.web.box import SharedBox
from companion.web.deck_teaching import DeckTeaching
from companion.web.feeds import Feed, Feeds
from companion.web.files import page_files
from companion.web.game_page import Json, picture_key
from companion.web.jobs import Jobs
from companion.web.limits import LARGEST_COMMAND, LARGEST_PHOTO, RateLimit, Uploads
from companion.web.listeners import Listeners
from companion.web.old_link import old_link_page
from companion.web.roles import Role
from companion.web.taps import Tap, handle_tap
from companion.web.words import chosen_language, vocabulary
from companion.wording.language import _, language_in_use, speaking

_log = logging.getLogger(__name__)
Body = TypeVar("Body")
LEVEL_CARD_PIXELS = 2_500_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Older Safaris do not count the page's own WebSocket as 'self'.
_POLICY = (
    "default-src 'self'; img-src 'self' blob:; connect-src 'self' ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class _HandRequest(msgspec.Struct):
    cards: list[str]
    level: str


class Site:
    """Lives on the server's loop."""

    def __init__(self, presenter: Presenter, box: SharedBox, access: Access) -> None:
        self.listeners = Listeners()
        self._presenter, self._box, self._access = presenter, box, access
        self._feeds, self._rate = Feeds(presenter), RateLimit()
        self._photo_jobs, self._hand_jobs = Jobs("photos"), Jobs("hands")
        self._teaching = DeckTeaching(box, self._photo_jobs)
        photos = partial(Uploads(LARGEST_PHOTO * 3 // 2).body, largest=LARGEST_PHOTO)
        commands = partial(Uploads(LARGEST_PHOTO).body, largest=LARGEST_COMMAND)
        self._actions = {
            "tap": (commands, self._tap),
            "level": (photos, self._judge_level),
            "hand": (photos, self._read_hand),
            "needs": (commands, self._weigh_hand),
            "level-card": (photos, self._show_level_card),
            "deck/photo": (photos, self._add_deck_photo),
            "deck/learn": (commands, lambda *_: self._teaching.learn()),
            "deck/keep": (commands, lambda *_: self._teaching.keep()),
        }

    def close(self) -> None:
        for part in (self._feeds, self._photo_jobs, self._hand_jobs, self._teaching):
            part.close()

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        languages = request.headers.get("Accept-Language", "")
        try:
            role, path = self._access.admit(request)
        except web.HTTPNotFound:
            return old_link_page(chosen_language(languages, "en"))
        if path is None:
            raise web.HTTPFound(request.rel_url.with_path(f"{request.path}/", keep_query=True))
        asked = request.query.get("lang") or languages
        try:
            with speaking(chosen_language(asked, self._box.language)):
                if request.method in ("GET", "HEAD"):
                    response = await self._show(request, role, path)
                else:
                    response = await self._act(request, role, path)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            # Without its message, which might quote a player's cards.
            frames = "".join(traceback.format_tb(error.__traceback__))
            _log.error("a phone's request failed with %s\n%s", type(error).__name__, frames)
            raise web.HTTPInternalServerError from None
        if not response.prepared:
            response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(host=request.host)})
            if path.startswith("signs/"):
                response.headers["Cache-Control"] = "private, max-age=86400"
        return response

    async def _show(self, request: web.BaseRequest, role: Role, path: str) -> web.StreamResponse:
        if file := page_files().get(path or f"{role}.html"):
            return web.Response(body=file.content, content_type=file.content_type)
        if path == "hello":
            return _json({**vocabulary(), "largestPhoto": LARGEST_PHOTO, "full": self.listeners.are_too_many})
        feed = await self._feed()
        if path == "views":
            return await self.listeners.serve(request, feed, partial(self._view, feed, role))
        picture = feed.game and feed.game.foul and feed.game.foul.picture
        if path == "foul" and picture and request.query.get("picture") == picture_key(picture):
            return web.Response(body=picture, content_type="image/jpeg")
        raise web.HTTPNotFound

    def _view(self, feed: Feed, role: Role) -> Json:
        if role is Role.TELEVISION:
            return {"game": feed.pages[role]}
        return {
            "game": feed.pages[role],
            "alert": feed.alert,
            "sides": [[level and str(level) for level in side] for side in self._box.sides],
            "hints": self._box.phone_hints,
            "levelEditor": self._box.has_level_editor,
            "lesson": self._teaching.json(),
        }

    async def _feed(self) -> Feed:
        return await self._feeds.of(language_in_use())

    async def _act(self, request: web.BaseRequest, role: Role, path: str) -> web.Response:
        if role is not Role.PHONE:
            raise web.HTTPForbidden
        if request.method != "POST" or path not in self._actions:
            raise web.HTTPNotFound
        self._rate.take(request.remote)
        if path in ("hand", "needs") and not self._box.phone_hints:
            return _json({"error": _("The table has switched this help off.")}, 403)
        read, act = self._actions[path]
        try:
            async with read(request) as body:
                answer = await act(request, body)
        except BadInputError as error:
            return _json({"error": str(error)}, 400)
        if path.startswith("deck/"):
            self._feeds.wake()
        return _json(answer, 409 if answer.get("stale") else 200)

    async def _tap(self, _request: web.BaseRequest, body: bytes) -> Json:
        return handle_tap(self._presenter, (await self._feed()).game, _decoded(body, Tap))

    async def _judge_level(self, request: web.BaseRequest, body: bytes) -> Json:
        level = parse_level(request.query.get("level", ""))
        judging = partial(photo_help.judge_photo, body, level, self._box.deck, self._box.gentle)
        return await self._photo_jobs.run(judging)

    async def _read_hand(self, _request: web.BaseRequest, body: bytes) -> Json:
        return await self._photo_jobs.run(partial(photo_help.read_hand, body, self._box.deck))

    async def _weigh_hand(self, _request: web.BaseRequest, body: bytes) -> Json:
        hand, game = _decoded(body, _HandRequest), (await self._feed()).game
        joker_groups = game is None or game.state.setup.house.joker_groups
        cards, level = parse_cards(" ".join(hand.cards)), parse_level(hand.level)
        return await self._hand_jobs.run(partial(photo_help.weigh_hand, cards, level, joker_groups))

    async def _show_level_card(self, _request: web.BaseRequest, body: bytes) -> Json:
        if not self._box.has_level_editor:
            raise web.HTTPNotFound
        picture = await self._photo_jobs.run(partial(photo_help.open_photo, body, LEVEL_CARD_PIXELS))
        self._box.show_level_card(picture)
        return {}

    async def _add_deck_photo(self, request: web.BaseRequest, body: bytes) -> Json:
        if (key := request.query.get("shot", "")) not in SHOT_BY_KEY:
            raise BadInputError("a deck has no such photo")
        return await self._teaching.add(SHOT_BY_KEY[key], body)


def _decoded(body: bytes, kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise BadInputError(f"the request cannot be read: {error}") from None


def _json(answer: Json, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(answer), status=status, content_type="application/json")
