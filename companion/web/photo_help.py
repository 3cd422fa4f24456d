"""Answers about a phone's photo: is this level valid, and what does this hand still need?

Nothing here keeps or logs a picture, or what was read in it. The phone draws on its own copy of the photo.
"""

from collections.abc import Sequence

from companion.camera.photo import decode_photo
from companion.camera.protocol import Picture
from companion.errors import BadInputError
from companion.presenter.photo_verdict import marked_cards, verdict_notice
from companion.presenter.views import Mood, Notice
from companion.referee.photo_doubts import doubts_in
from companion.referee.verdict import judge
from companion.rules import Card, Colour, Level
from companion.rules.shortfall import shortfall
from companion.table.deck import DeckProfile
from companion.table.geometry import Point
from companion.vision.cards import CardReader
from companion.web.game_page import Json, written
from companion.wording.language import _, ngettext

# A phone's 12 megapixels are halved to 3, which still leaves a level 4 pixels a millimetre.
MOST_PIXELS = 5_000_000


def open_photo(content: bytes, most_pixels: int = MOST_PIXELS) -> Picture:
    try:
        return decode_photo(content, most_pixels)
    except BadInputError:
        text = _("This is no photo that can be opened: it is damaged, huge, or another kind of file.")
        raise BadInputError(text) from None


def judge_photo(content: bytes, level: Level, deck: DeckProfile, gentle: bool) -> Json:
    picture = open_photo(content)
    layout = CardReader(deck).read(picture)
    verdict = judge(layout, level, deck)
    marks = [
        {"outline": list(map(_rounded, each.seen.outline)), "mood": each.mood, "group": each.group}
        for each in marked_cards(verdict, layout, gentle)
    ]
    return {
        "verdict": verdict.outcome,
        "notice": verdict_notice(verdict, layout, gentle),
        "groups": [written(seen.card for seen in group.cards) for group in layout.groups],
        "size": picture.shape[1::-1],
        "marks": marks,
    }


def read_hand(content: bytes, deck: DeckProfile) -> Json:
    layout = CardReader(deck).read(open_photo(content))
    read = (seen.card for group in layout.groups for seen in group.cards)
    # A grey photo gives number cards without a colour.
    cards = [card for card in read if card and not card.is_half_known]
    if not cards:
        raise BadInputError(_("No cards were found. Fan them out so that every number shows, in good light."))
    cards.sort(key=lambda card: (not card.is_number, card.number or 0, str(card)))
    return {"cards": written(cards), "unsure": any(doubts_in(layout, deck))}


def weigh_hand(cards: Sequence[Card], level: Level, joker_groups: bool) -> Json:
    try:
        found = shortfall(level, cards, joker_groups=joker_groups)
    except BadInputError:
        raise BadInputError(_("These are more cards or groups than this help can work with.")) from None
    if found.lacking:
        title = ngettext("You still need {count} card", "You still need {count} cards", found.lacking)
        notice = Notice(title.format(count=found.lacking), "", Mood.PLAIN, "cards")
    else:
        notice = Notice(_("You hold your level!"), "", Mood.GOOD)
    groups = [
        [{"card": str(slot.held or _any_card(slot.wanted)), "held": bool(slot.held)} for slot in group]
        for group in found.groups
    ]
    return {"notice": notice, "groups": groups, "helpful": written(map(_any_card, found.helpful))}


def _any_card(meaning: int | Colour) -> Card:
    return Card(meaning) if isinstance(meaning, Colour) else Card(None, meaning)


def _rounded(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])
