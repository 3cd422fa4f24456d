"""Opens the pictures inside a profile, which the store keeps as mere bytes."""

from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile
from companion.vision.board.reference import decode_reference
from companion.vision.examples import decode_examples


def vet_profile(profile: DeckProfile | TableProfile) -> None:
    """Raises BadInputError if it could not be used."""
    if isinstance(profile, DeckProfile):
        decode_examples(profile)
    else:
        decode_reference(profile)
