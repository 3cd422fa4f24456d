"""Teaching a deck from one picture of each colour and of each other kind of card, whatever takes them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from companion.camera.protocol import Picture
from companion.rules.cards import COLOURS, HIGHEST, JOKER, MASTER_CARDS, SKIP, Card, Colour, Face
from companion.store.profiles import load_deck
from companion.table.deck import Ink
from companion.table.deck_flaws import DeckFlaw, DeckFlawKind
from companion.vision.inks import ink_distance, name_costs
from companion.vision.teach_deck.sheet_ink import sheet_ink
from companion.vision.teach_deck.sheets import faces_in
from companion.vision.teach_deck.teaching import TeachingResult, teach_deck
from companion.wording.cards import card_name, colour_name
from companion.wording.deck_teaching import flaw_text
from companion.wording.language import _

# A card stands for each picture. None is the one of things to ignore.
Shot = Card | None
COLOUR_SHOTS = tuple(Card(colour, 1) for colour in COLOURS)
USUAL_SHOTS = (*COLOUR_SHOTS, JOKER, SKIP, None)
SHOTS = (*USUAL_SHOTS, *MASTER_CARDS)
SHOT_BY_KEY = {str(shot): shot for shot in SHOTS}
DECK_NAME = "own"
# Two pictures of the same cards are nearer than this, in spreads of one ink's readings.
SAME_INK = 1.0
# An ink is plainly another colour if that name costs less than the first, and its own more than the second.
FITTING_NAME, ODD_NAME = 1.0, 9.0
FINE_JPEG = (
    cv2.IMWRITE_JPEG_QUALITY,
    97,
    cv2.IMWRITE_JPEG_SAMPLING_FACTOR,
    cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444,
)


class KeptPhoto(NamedTuple):
    """Kept as a fine JPEG, since nine pictures of 12 megapixels would take a third of a gigabyte."""

    shot: Shot
    jpeg: NDArray[np.uint8]
    cards: int
    ink: Ink

    @property
    def is_whole(self) -> bool:
        """A colour that lacks a card is kept all the same, since the box may have lost it."""
        return self.shot not in COLOUR_SHOTS or self.cards == HIGHEST

    @property
    def name(self) -> str:
        """The same in every language, since a flaw is worded only when it is shown."""
        return str(self.shot)

    @property
    def shows(self) -> Face | None:
        return self.shot.face if self.shot else None

    @property
    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR), np.uint8)


def checked_photo(shot: Shot, picture: Picture) -> KeptPhoto | DeckFlaw:
    """The flaw, if the picture cannot be what was asked for. Which card is missing shows only in learning."""
    faces = faces_in(picture, alike=shot is not None)
    count, is_colour = len(faces), shot in COLOUR_SHOTS
    if count < (HIGHEST // 2 if is_colour else 1):
        return DeckFlaw(DeckFlawKind.NO_CARDS, str(shot))
    if is_colour and count > HIGHEST:
        return DeckFlaw(DeckFlawKind.TOO_MANY_CARDS, str(shot))
    return KeptPhoto(shot, cv2.imencode(".jpg", picture, FINE_JPEG)[1], count, sheet_ink(faces))


def doubt_about(shot: Shot, photos: Mapping[Shot, KeptPhoto]) -> str | None:
    """Why a kept picture has no tick. The owner may go on all the same, since boxes and lamps differ."""
    if shot is None or shot.colour is None or shot not in photos:
        return None
    if colour := _other_colour(shot.colour, photos):
        text = _("These cards look {colour}. Take the picture again, or tap the next colour.")
        return text.format(colour=colour_name(colour))
    return None if photos[shot].is_whole else too_few_text(photos[shot])


def _other_colour(asked: Colour, photos: Mapping[Shot, KeptPhoto]) -> Colour | None:
    """Of two pictures with one ink, the one that fits its name worse shows the other's cards."""
    inks = {shot.colour: photo.ink for shot, photo in photos.items() if shot and shot.colour}
    costs = name_costs(inks[asked])
    twins = (colour for colour, ink in inks.items() if ink_distance(ink, inks[asked]) < SAME_INK)
    plain = (colour for colour in COLOURS if costs[colour] < FITTING_NAME and costs[asked] > ODD_NAME)
    colour = min((*twins, *plain), key=costs.__getitem__)
    return None if colour is asked else colour


def has_every_colour(taken: Collection[Shot]) -> bool:
    return all(shot in taken for shot in COLOUR_SHOTS)


def shot_after(shot: Shot, taken: Collection[Shot]) -> Shot:
    """The next one that is still wanted, or else the same."""
    return next((each for each in USUAL_SHOTS[SHOTS.index(shot) + 1 :] if each not in taken), shot)


def learn_deck(photos: Iterable[KeptPhoto]) -> TeachingResult:
    return teach_deck(DECK_NAME, list(photos), structs.replace(load_deck("any"), copies=1))


def shot_name(shot: Shot) -> str:
    if shot is None:
        return _("Backs and level cards")
    return colour_name(shot.colour) if shot.colour else card_name(shot)


def shot_instruction(shot: Shot) -> str:
    if shot is None:
        text = _("Lay out a few card backs, level cards and level indicators.")
    elif shot.colour:
        text = _("Lay out 1 to 15 in {colour}: apart, in three rows of five, in order.")
    else:
        text = _("Lay out a few of these, apart: {card}. Leave it out if your box has none.")
    return text.format(colour=shot_name(shot), card=shot_name(shot))


def too_few_text(photo: KeptPhoto) -> str:
    text = _("Only {count} of 15 cards were found. Take the picture again, or tap the next colour.")
    return text.format(count=photo.cards)


def shot_flaw_text(flaw: DeckFlaw) -> str:
    other = flaw.other and shot_name(SHOT_BY_KEY[flaw.other])
    text = flaw_text(replace(flaw, photo=shot_name(SHOT_BY_KEY[flaw.photo]), other=other))
    return text[:1].upper() + text[1:]
