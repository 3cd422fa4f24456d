"""Names fields as players find them."""

from collections.abc import Iterable

from companion.referee.ruling import NamedField
from companion.rules.state import State
from companion.rules.track import FIELDS


def name_fields(
    state: State, start: int, fields: Iterable[int], *, clockwise: bool = False
) -> tuple[NamedField, ...]:
    """Every field is counted, the shorter way round unless `clockwise`."""
    track, behind = state.setup.track or (), 0 if clockwise else len(FIELDS) // 2
    return tuple(
        NamedField(field, track[field], (field - start + behind) % len(FIELDS) - behind) for field in fields
    )
