"""From photos of each colour, of the other cards and of things to ignore, to a deck profile."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Protocol

import cv2
import numpy as np
from msgspec.structs import replace

from companion.rules.cards import HIGHEST, Card, Colour, Face
from companion.table.deck import DeckProfile, TaughtFace
from companion.table.deck_flaws import DeckFlaw, DeckFlawKind
from companion.vision.faces.bank import FaceBank
from companion.vision.faces.colouring import ColourNamer
from companion.vision.faces.naming import FaceNamer
from companion.vision.faces.pictures import FACE_LENGTH_PX, Picture, encode_face
from companion.vision.inks import STRAY, TOO_CLOSE, ink_distance, is_grey
from companion.vision.teach_deck.colours import name_colours, usual_ink
from companion.vision.teach_deck.ordering import Chances, Numbering, number_cards, read_chances
from companion.vision.teach_deck.other_cards import other_faces
from companion.vision.teach_deck.places import mark_places
from companion.vision.teach_deck.sheets import (
    LaidFace,
    faces_in,
    is_mirrored,
    is_upside_down,
    read,
    upright,
)

_FEWEST_CARDS = 2
# The share of the cards that the general reader must find in their order, for it to be trusted.
_LEGIBLE = 0.35
# How sure a difference in evidence makes the other colours' cards of a number.
_SHARPNESS = 8.0
# As a share of the evidence that two cards of one number usually have.
_LIKE_NONE = 0.7


class AnyPhoto(Protocol):
    """`shows` is NUMBER for one colour's cards in rising order, and None for things to ignore.

    The picture may be decoded only when it is asked for, to spare memory.
    """

    @property
    def name(self) -> str: ...
    @property
    def picture(self) -> Picture: ...
    @property
    def shows(self) -> Face | None: ...


@dataclass(frozen=True)
class Photo:
    name: str
    picture: Picture
    shows: Face | None = Face.NUMBER


@dataclass(frozen=True)
class TeachingResult:
    """`deck` is None if nothing could be learned. With flaws, it holds what the sound cards taught."""

    deck: DeckProfile | None
    flaws: tuple[DeckFlaw, ...]


def teach_deck(name: str, photos: Sequence[AnyPhoto], template: DeckProfile) -> TeachingResult:
    """The template gives what photos cannot: the card's length and its copies."""
    flaws: list[DeckFlaw] = []
    laid = [(photo.name, _colour_faces(photo, flaws)) for photo in photos if photo.shows is Face.NUMBER]
    names, sheets = [name for name, faces in laid if faces], [faces for _, faces in laid if faces]
    if not sheets:
        return TeachingResult(None, tuple(flaws))
    mirrored = is_mirrored([face for sheet in sheets for face in sheet])
    sheets = _alike([[face.mirrored() if mirrored else face for face in sheet] for sheet in sheets])
    aspect = FACE_LENGTH_PX / sheets[0][0].picture.shape[1]
    draft = replace(
        template,
        name=name,
        width=round(template.length / aspect, 1),
        places=mark_places(sheets, template.length),
    )
    numberings = _number(sheets, draft)
    draft = _with_faces(draft, sheets, numberings, list(Colour))
    colour_namer, indices = ColourNamer(FaceBank(draft)), iter(range(len(draft.faces)))
    card_inks = [[colour_namer.plain_ink(next(indices)) for _ in sheet] for sheet in sheets]
    inks = [usual_ink(own) for own in card_inks]
    colours = name_colours(inks)
    # One photo with a card too many must not have the others blamed for lacking it.
    highest = statistics.median_high(max(numbering.numbers) for numbering in numberings)
    for photo, numbering, own, colour in zip(names, numberings, card_inks, colours, strict=True):
        flaws += _flaws_of(photo, numbering, own, colour, highest)
    flaws += [
        DeckFlaw(DeckFlawKind.COLOURS_CLOSE, names[first], other=names[second])
        for first, second in combinations(range(len(inks)), 2)
        if ink_distance(inks[first], inks[second]) < TOO_CLOSE
    ]
    named = dict(zip(colours, inks, strict=True))
    draft = replace(
        draft,
        inks={colour: named[colour] for colour in Colour if colour in named},
        highest=max(max(numbering.numbers) for numbering in numberings),
    )
    draft = _with_faces(draft, sheets, numberings, colours)
    others = [(photo.name, photo.shows, photo) for photo in photos if photo.shows is not Face.NUMBER]
    pictured = (
        (name, shows, faces_in(photo.picture, draft, shows is not None)) for name, shows, photo in others
    )
    faces = other_faces(pictured, draft, mirrored, flaws)
    return TeachingResult(
        replace(draft, faces=(*sorted(draft.faces, key=_sheet_order), *faces)), tuple(flaws)
    )


def _colour_faces(photo: AnyPhoto, flaws: list[DeckFlaw]) -> list[LaidFace]:
    picture = photo.picture
    faces = faces_in(picture)
    if not _FEWEST_CARDS <= len(faces) <= HIGHEST:
        flaws.append(
            DeckFlaw(
                DeckFlawKind.TOO_MANY_CARDS if len(faces) > HIGHEST else DeckFlawKind.NO_CARDS, photo.name
            )
        )
        return []
    rows, columns = picture.shape[:2]
    everywhere = [complex(x * columns, y * rows) / 8 for x in range(1, 8) for y in range(1, 8)]
    # Black print on a white table is no grey photo, but nothing in it says so.
    if is_grey(picture, everywhere, 64) and all(np.ptp(face.picture, axis=2).mean() < 1.5 for face in faces):
        flaws.append(DeckFlaw(DeckFlawKind.NO_COLOUR, photo.name))
        return []
    return faces


def _alike(sheets: Sequence[Sequence[LaidFace]]) -> list[list[LaidFace]]:
    """All faces of one size, the right way up, and read."""
    size = (statistics.median_low(sheet[0].picture.shape[1] for sheet in sheets), FACE_LENGTH_PX)
    done = []
    for sheet in sheets:
        faces = [LaidFace(np.asarray(cv2.resize(f.picture, size), np.uint8), f.at, f.across) for f in sheet]
        faces = read(faces)
        done.append([face.half_turned() for face in faces] if is_upside_down(faces) else faces)
    return [upright(faces, done[0]) for faces in done]


def _number(sheets: Sequence[Sequence[LaidFace]], draft: DeckProfile) -> list[Numbering]:
    read_as = [read_chances(sheet, draft) for sheet in sheets]
    highest = max(map(len, sheets))
    first = [number_cards(sheet, its, highest) for sheet, its in zip(sheets, read_as, strict=True)]
    agreed = [its[np.arange(len(its)), own.by_order].mean() for its, own in zip(read_as, first, strict=True)]
    if np.mean(agreed) < _LEGIBLE:
        # What the reader says of numerals that it does not know is only noise.
        read_as = [np.zeros_like(its) for its in read_as]
        first = [number_cards(sheet, its, highest) for sheet, its in zip(sheets, read_as, strict=True)]
    if len(sheets) == 1:
        return first
    bank = FaceBank(_with_faces(draft, sheets, first, list(Colour)))
    highest = max(max(numbering.by_order) for numbering in first)
    return [
        number_cards(sheet, its, highest, like)
        for sheet, its, like in zip(sheets, read_as, _like_other_colours(bank, first), strict=True)
    ]


def _like_other_colours(bank: FaceBank, numberings: Sequence[Numbering]) -> list[Chances]:
    """For each card, how the other photos vote on its number: each for that of its most similar card."""
    namer, sizes = FaceNamer(bank), [len(numbering.by_order) for numbering in numberings]
    evidence = np.array([namer.compare(face.fine, np.ones_like(face.fine)).evidence for face in bank.prints])
    odds = np.exp(_SHARPNESS * evidence.reshape(len(evidence), 2, -1).max(axis=1))
    sheet, numbers = (
        np.repeat(np.arange(len(sizes)), sizes),
        np.concatenate([each.numbers for each in numberings]),
    )
    votes = np.zeros((len(odds), HIGHEST + 1))
    for other in range(len(sizes)):
        its = odds[:, sheet == other]
        # A card whose number the other photo lacks is like none of them, and gets no vote.
        shares = its / (
            its.sum(axis=1, keepdims=True) + np.median(its.max(axis=1)[sheet != other]) ** _LIKE_NONE
        )
        votes += (
            (sheet != other)[:, None]
            * shares
            @ np.eye(HIGHEST + 1)[numbers[sheet == other]]
            / (len(sizes) - 1)
        )
    # A number that no other photo holds has nobody to speak for it.
    for own in range(len(sizes)):
        votes[np.ix_(sheet == own, np.setdiff1d(numbers[sheet == own], numbers[sheet != own]))] = 0.3
    return np.split(votes, np.cumsum(sizes)[:-1])


def _with_faces(
    draft: DeckProfile,
    sheets: Sequence[Sequence[LaidFace]],
    numberings: Sequence[Numbering],
    colours: Sequence[Colour],
) -> DeckProfile:
    faces = (
        TaughtFace.of(Card(colour, number), encode_face(face.picture))
        for sheet, numbering, colour in zip(sheets, numberings, colours, strict=False)
        for face, number in zip(sheet, numbering.numbers, strict=True)
    )
    return replace(draft, faces=tuple(faces))


def _flaws_of(
    photo: str, numbering: Numbering, inks: Sequence[Sequence[float]], colour: Colour, highest: int
) -> list[DeckFlaw]:
    numbers, usual = numbering.numbers, usual_ink(inks)
    found = {
        DeckFlawKind.MISPLACED: [
            its for its, place in zip(numbers, numbering.by_order, strict=True) if its != place
        ],
        DeckFlawKind.TOO_MANY_CARDS: [number for number in numbers if number > highest],
        DeckFlawKind.MISSING: [number for number in range(1, highest + 1) if number not in numbers],
        DeckFlawKind.STRAY_COLOUR: [
            its for its, ink in zip(numbers, inks, strict=True) if ink_distance(ink, usual) > STRAY
        ],
    }
    return [
        DeckFlaw(problem, photo, tuple(sorted(set(its))), colour) for problem, its in found.items() if its
    ]


def _sheet_order(face: TaughtFace) -> tuple[int, int]:
    card = face.card or Card()
    return list(Colour).index(card.colour or Colour.BLACK), card.number or 0
