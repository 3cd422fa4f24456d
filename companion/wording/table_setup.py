"""Words for teaching a table, and for losing sight of its board."""

from companion.table.layout import TableProfile
from companion.table.layout_flaws import JOKER_FIELDS, LayoutFlaw, LayoutFlawKind
from companion.wording.language import _, ngettext


def describe(flaw: LayoutFlaw) -> str:
    return {
        LayoutFlawKind.FIELD_OUTSIDE: _("Field {0} lies outside the picture."),
        LayoutFlawKind.LEVEL_OUTSIDE: _("Level field {0} lies outside the picture."),
        LayoutFlawKind.FIELDS_OVERLAP: _("Fields {0} and {1} lie on each other."),
        LayoutFlawKind.LEVEL_OVERLAPS: _("Level field {0} lies on another field."),
        LayoutFlawKind.FIELDS_TOO_SMALL: _(
            "The fields are too small in the picture. Bring the camera closer."
        ),
        LayoutFlawKind.SEAT_WITHOUT_ROOM: _("Seat {0} has hardly any room for cards."),
        LayoutFlawKind.TRACK_JUMPS: _("Fields {0} and {1} lie far apart. Check their order."),
        LayoutFlawKind.TRACK_ANTICLOCKWISE: _(
            "The fields are numbered anticlockwise, but towers move clockwise."
        ),
        LayoutFlawKind.NO_ACTION: _("Field {0} has no action yet."),
        LayoutFlawKind.JOKER_COUNT: _("The board has {expected} joker fields, but this track has {0}."),
        LayoutFlawKind.SEAT_OUTSIDE: _("Seat {0} is out of view, so that player will play by touch."),
        LayoutFlawKind.SEATS_OVERLAP: _(
            "Seats {0} and {1} overlap, so cards there may go to the wrong player."
        ),
        LayoutFlawKind.SEATS_ANTICLOCKWISE: _(
            "The seats are numbered anticlockwise, but turns go clockwise."
        ),
        LayoutFlawKind.PILE_OUTSIDE: _("A pile lies outside the picture, so its cards will not be seen."),
        LayoutFlawKind.TRACK_UNSEEN: _(
            "No fields show where the layout has them. Is it in this picture's pixels?"
        ),
    }[flaw.kind].format(*flaw.numbers, expected=JOKER_FIELDS)


def taught(table: TableProfile) -> str:
    seats = len(table.places.seats)
    if not table.has_board:
        words = ngettext(
            "Taught the table {name}, with {seats} seat and no board.",
            "Taught the table {name}, with {seats} seats and no board.",
            seats,
        )
    elif seats:
        words = ngettext(
            "Taught the table {name}, with the board and {seats} seat.",
            "Taught the table {name}, with the board and {seats} seats.",
            seats,
        )
    else:
        words = _("Taught the table {name}, with the board and no seats.")
    return words.format(name=table.name, seats=seats)


def ignored_key(key: str) -> str:
    return _("The layout's key {key} is unknown, and was left out.").format(key=key)


def cards_left_lying() -> str:
    return _("Cards lie in the picture. The table under them is learned once it shows.")


def grey_board() -> str:
    return _("A grey picture cannot show whose stones these are.")


def board_lost() -> str:
    return _("The board cannot be found. Put it back in view and clear it, or teach the table again.")
