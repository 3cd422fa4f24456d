"""Takes a picture, and checks its scale, focus and light by the cards in it."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import cv2

from companion.camera.protocol import CameraError, CameraTrouble, Picture
from companion.camera.sources import open_camera
from companion.cli.checkup.finding import Finding, Severity
from companion.errors import BadInputError
from companion.store.atomic import write_atomically
from companion.store.profiles import DECKS, load_deck
from companion.store.settings import load_settings
from companion.table.deck import DeckProfile
from companion.table.view import Layout
from companion.vision.cards import CardReader
from companion.vision.table.quality import blur_mm, is_blurred, is_dark, is_far
from companion.wording import camera as words


def check_camera(source: str | None, deck_name: str | None, save: Path | None) -> Iterator[Finding]:
    settings = load_settings().settings
    deck = load_deck(deck_name) if deck_name else _usual_deck(settings.box.deck)
    chosen = settings.camera if source is None else source
    if chosen.strip().lower() == "none":
        yield Finding("camera", Severity.SKIPPED, "No camera is chosen: games are played by touch.")
        return
    try:
        with closing(open_camera(chosen, mains_hz=settings.mains_hz)) as camera:
            picture = camera.picture()
    except CameraError as error:
        yield Finding("camera", Severity.PROBLEM, words.trouble(error), _remedy(error))
        return
    except BadInputError as error:
        if source is not None:
            raise
        yield Finding("camera", Severity.PROBLEM, f"In the settings: {error}.", "Choose the camera again.")
        return
    yield Finding(
        "camera", Severity.OK, f"{camera.description}, {picture.shape[1]} x {picture.shape[0]} pixels."
    )
    if save:
        write_atomically(
            save, cv2.imencode(".png" if save.suffix.lower() == ".png" else ".jpg", picture)[1].tobytes()
        )
    yield from _judge(picture, deck)


def _usual_deck(name: str) -> DeckProfile:
    try:
        return load_deck(name)
    except BadInputError:  # The storage check reports it.
        return load_deck(DECKS.built_in()["level8"])


def _remedy(error: CameraError) -> str:
    if error.trouble is CameraTrouble.BUSY:
        return (
            "If it is the companion, stop it: 'sudo systemctl stop level8' or 'systemctl --user stop level8'."
        )
    return words.remedy(error)


def _judge(picture: Picture, deck: DeckProfile) -> Iterator[Finding]:
    try:
        layout = CardReader(deck).read(picture)
    except BadInputError as error:
        yield Finding("scale", Severity.SKIPPED, f"Scale and focus are unknown: {error}.")
        yield _light(picture, Layout())
        return
    cards = [card.outline for group in layout.groups for card in group.cards]
    if cards and (scale := layout.px_per_mm):
        yield _scale(picture, scale, deck)
        yield _focus(blur_mm(picture, cards, scale, deck), deck)
    else:
        detail = f"No card of the deck {deck.name!r} is in view, so scale and focus are unknown."
        remedy = (
            "Lay out a few cards face up. If some are there, focus or lower the camera, or teach the deck."
        )
        yield Finding("scale", Severity.WARNING, detail, remedy)
    if layout.mirrored:
        remedy = "Check the picture in the set-up before you teach the table: that puts it right."
        yield Finding(
            "mirror", Severity.WARNING, "The picture is mirrored. Cards are read all the same.", remedy
        )
    yield _light(picture, layout)


def _scale(picture: Picture, px_per_mm: float, deck: DeckProfile) -> Finding:
    height, width = (side / px_per_mm / 10 for side in picture.shape[:2])
    detail = f"{px_per_mm:.1f} px/mm, over {width:.0f} x {height:.0f} cm"
    if is_far(px_per_mm, deck):
        remedy = "Lower the camera, or use one with more pixels."
        return Finding("scale", Severity.PROBLEM, f"{detail}: too coarse to read numerals.", remedy)
    return Finding("scale", Severity.OK, f"{detail}.")


def _focus(blur: float, deck: DeckProfile) -> Finding:
    if not blur:
        return Finding("focus", Severity.SKIPPED, "The cards have too little contrast to judge it by.")
    detail = f"Edges spread over {blur:.2f} mm"
    if is_blurred(blur, deck):
        remedy = "Wipe the lens. If it is focused by hand, turn it until this number is smallest."
        return Finding("focus", Severity.PROBLEM, f"{detail}: out of focus.", remedy)
    return Finding("focus", Severity.OK, f"{detail}.")


def _light(picture: Picture, layout: Layout) -> Finding:
    if is_dark(picture, bool(layout.groups)):
        return Finding(
            "light", Severity.PROBLEM, "It is too dark.", "Switch on a lamp, and uncover the lens."
        )
    if any(doubt.is_glare for doubt in layout.doubts):
        detail = "Glare burns out a patch that could hide a card."
        return Finding("light", Severity.WARNING, detail, "Move the lamp to the side, or shade it.")
    return Finding("light", Severity.OK, "Bright enough.")
