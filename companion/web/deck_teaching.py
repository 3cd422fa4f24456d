"""A deck that is being taught from phones. It lives on the server, so it outlasts a phone's sleep."""

import asyncio

from companion.errors import BadInputError
from companion.presenter import deck_photos
from companion.presenter.deck_photos import SHOTS, USUAL_SHOTS, KeptPhoto, Shot
from companion.presenter.views import Mood, Notice
from companion.table.deck_flaws import DeckFlaw
from companion.vision.teach_deck.teaching import TeachingResult
from companion.web.box import SharedBox
from companion.web.game_page import Json
from companion.web.jobs import Jobs
from companion.web.photo_help import open_photo
from companion.wording.cards import all_of, colour_name
from companion.wording.language import _


class DeckTeaching:
    def __init__(self, box: SharedBox, photo_jobs: Jobs) -> None:
        self._box, self._photo_jobs = box, photo_jobs
        # Learning takes a minute, in which other phones' photos should not have to wait.
        self._learning = Jobs("deck teaching")
        self._photos: dict[Shot, KeptPhoto] = {}
        self._result: TeachingResult | None = None
        self._busy = False

    def close(self) -> None:
        self._learning.close()

    def json(self) -> Json:
        result = self._result
        shots = [
            {
                "key": str(shot),
                "name": deck_photos.shot_name(shot),
                "instruction": deck_photos.shot_instruction(shot),
                "taken": shot in self._photos,
                "doubt": self._doubt(shot),
                "usual": shot in USUAL_SHOTS,
            }
            for shot in SHOTS
        ]
        return {
            "shots": shots,
            "ready": deck_photos.has_every_colour(self._photos),
            "busy": self._busy,
            "notice": result and _outcome(result),
            "learned": bool(result and result.deck),
        }

    async def add(self, shot: Shot, content: bytes) -> Json:
        self._refuse_if_busy()
        photo = await self._photo_jobs.run(lambda: deck_photos.checked_photo(shot, open_photo(content)))
        if isinstance(photo, DeckFlaw):
            raise BadInputError(deck_photos.shot_flaw_text(photo))
        self._refuse_if_busy()
        self._photos[shot], self._result = photo, None
        doubted = deck_photos.doubt_about(shot, self._photos)
        return {"next": str(shot if doubted else deck_photos.shot_after(shot, self._photos))}

    async def learn(self) -> Json:
        self._refuse_if_busy()
        if not deck_photos.has_every_colour(self._photos):
            raise BadInputError(_("Take a photo of each colour first."))
        photos, self._busy = list(self._photos.values()), True
        try:
            self._result = await self._learning.run(lambda: deck_photos.learn_deck(photos))
        finally:
            self._busy = False
        return {"next": next((flaw.photo for flaw in self._result.flaws), None)}

    async def keep(self) -> Json:
        result, self._result = self._result, None
        if result is None or result.deck is None:
            self._result = result
            raise BadInputError(_("No deck has been learned yet."))
        try:
            await asyncio.wrap_future(self._box.keep_deck(result.deck))
        except BadInputError:
            self._result = result
            raise
        self._photos = {}
        return {}

    def _doubt(self, shot: Shot) -> str | None:
        """What is wrong with a photo that was kept."""
        flaws = (flaw for flaw in (self._result.flaws if self._result else ()) if flaw.photo == str(shot))
        if flaw := next(flaws, None):
            return deck_photos.shot_flaw_text(flaw)
        return deck_photos.doubt_about(shot, self._photos)

    def _refuse_if_busy(self) -> None:
        if self._busy:
            raise BadInputError(_("The deck is being learned. Wait a moment."))


def _outcome(result: TeachingResult) -> Notice:
    if result.flaws or result.deck is None:
        return Notice("", " ".join(map(deck_photos.shot_flaw_text, result.flaws[:3])), Mood.DOUBT, "warning")
    colours = all_of(map(colour_name, result.deck.colours))
    text = _("Learned: 1 to {highest} in {colours}.").format(highest=result.deck.highest, colours=colours)
    return Notice("", text, Mood.GOOD)
