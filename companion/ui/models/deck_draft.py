"""Teaching a deck with the table's camera."""

from collections.abc import Callable
from functools import partial

from companion.camera.protocol import Picture
from companion.presenter import deck_photos
from companion.presenter.deck_photos import SHOT_BY_KEY, SHOTS, KeptPhoto, Shot
from companion.presenter.views import Mood, Notice
from companion.table.deck import DeckProfile
from companion.table.deck_flaws import DeckFlaw
from companion.table.geometry import Point
from companion.table.outlines import bounds
from companion.ui.models.background import Trouble, ignore
from companion.ui.models.photo import cut_out
from companion.ui.models.services import Services
from companion.ui.models.viewfinder import trouble_text
from companion.vision.teach_deck.teaching import TeachingResult
from companion.wording.language import _

SMALLEST_FRAME_PX = 200


class DeckDraft:
    def __init__(self, services: Services) -> None:
        self.changed: Callable[[], None] = ignore
        self.viewfinder = services.viewfinder()
        self.shot: Shot = SHOTS[0]
        self.pictures: dict[Shot, KeptPhoto] = {}
        self.frame: tuple[Point, Point] | None = None
        self.busy = False
        self.result: TeachingResult | None = None
        self._flaw: DeckFlaw | None = None
        self._faulted: set[Shot] = set()
        self._trouble: Trouble | None = None
        self._services = services

    @property
    def ready(self) -> bool:
        return not self.busy and deck_photos.has_every_colour(self.pictures)

    @property
    def soundness(self) -> dict[Shot, bool]:
        """For each picture that was taken, whether no fault has been found in it."""
        return {shot: not (self._doubt(shot) or shot in self._faulted) for shot in self.pictures}

    @property
    def message(self) -> Notice:
        if trouble := self._trouble or self.viewfinder.trouble:
            return Notice("", trouble_text(trouble), Mood.DOUBT, "warning")
        if self.busy:
            return Notice(_("Learning…"), _("This may take a minute."))
        if self._flaw:
            return Notice("", deck_photos.shot_flaw_text(self._flaw), Mood.DOUBT, "warning")
        if doubt := self._doubt(self.shot):
            return Notice("", doubt, Mood.DOUBT, "warning")
        return Notice("", deck_photos.shot_instruction(self.shot), icon="cards")

    def choose(self, shot: Shot) -> None:
        self.shot, self.result, self._flaw = shot, None, None
        self.changed()

    def take_picture(self) -> None:
        shot = self.shot

        def taken(picture: Picture) -> None:
            check = partial(deck_photos.checked_photo, shot, self._framed(picture))
            self._services.jobs.compute(check, checked, self._failed)

        def checked(photo: KeptPhoto | DeckFlaw) -> None:
            if isinstance(photo, DeckFlaw):
                self._flaw = photo
                self.changed()
            else:
                self.pictures[shot] = photo
                self._faulted.discard(shot)
                self.choose(shot if self._doubt(shot) else deck_photos.shot_after(shot, self.pictures))

        self.viewfinder.take(taken)

    def learn(self, review: Callable[[DeckProfile], object]) -> None:
        """A result with flaws goes on to the `review` only when it is asked for a second time."""
        if self.result and self.result.deck:
            review(self.result.deck)
            return

        def learned(result: TeachingResult) -> None:
            self.busy, self.result = False, result
            named = (name for flaw in result.flaws for name in (flaw.photo, flaw.other) if name)
            self._faulted = {SHOT_BY_KEY[name] for name in named}
            if result.deck and not result.flaws:
                review(result.deck)
            else:
                self._flaw = result.flaws[0]
                self.shot = SHOT_BY_KEY[self._flaw.photo]
            self.changed()

        self.busy, self._trouble, self._flaw = True, None, None
        self._services.jobs.compute(
            partial(deck_photos.learn_deck, list(self.pictures.values())), learned, self._failed
        )
        self.changed()

    def keep(self, deck: DeckProfile, done: Callable[[], object]) -> None:
        """Beside any deck that was taught before."""
        self._services.keep_deck(deck, None, done, self._failed)

    def _doubt(self, shot: Shot) -> str | None:
        return deck_photos.doubt_about(shot, self.pictures)

    def _framed(self, picture: Picture) -> Picture:
        left, top, right, bottom = bounds(self.frame or [(0, 0)])
        if min(right - left, bottom - top) < SMALLEST_FRAME_PX:
            return picture
        return cut_out(picture, ((left + right) / 2, (top + bottom) / 2), right - left, bottom - top)[0]

    def _failed(self, trouble: Trouble) -> None:
        self.busy, self._trouble = False, trouble
        self.changed()
