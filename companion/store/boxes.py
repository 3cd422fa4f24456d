"""One of the household's games, with everything that the companion knows about it."""

from typing import Annotated, Literal

import msgspec

from companion.rules.setup import BOX_NUMBERS, JOKER_COUNTS
from companion.store.profile_store import MAX_NAME_LENGTH
from companion.table.layout import ActionName

EditionName = Literal["board", "cards", "cards-2016"]
USUAL_DECK = "level8"
MAX_BOXES = 12


class GameBox(msgspec.Struct, frozen=True, kw_only=True):
    # Saved games name their box by it.
    number: Annotated[int, msgspec.Meta(ge=1, le=BOX_NUMBERS[-1])] = 1
    # Without one, it is called after its edition.
    name: Annotated[str, msgspec.Meta(max_length=MAX_NAME_LENGTH)] = ""
    edition: EditionName = "board"
    # None while nobody has counted them. Then no joker is refused as one too many.
    jokers: Annotated[int, msgspec.Meta(ge=0, le=JOKER_COUNTS[-1])] | None = None
    deck: str = USUAL_DECK
    table: str | None = None
    # The board's actions from field 0, as entered by touch. A taught table's take precedence.
    track: tuple[ActionName, ...] = ()
    # The levels that the owner copied from the level card, in notation, by side. "" is one not yet copied.
    level_lists: dict[int, tuple[str, ...]] = {}
    # The steps of the set-up that the owner has been through.
    steps_taken: tuple[str, ...] = ()
    # Those that were checked, each with a checksum of what it was that passed.
    steps_passed: dict[str, int] = {}

    @property
    def has_board(self) -> bool:
        return self.edition == "board"
