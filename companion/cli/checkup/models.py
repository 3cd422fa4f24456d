"""Checks that the models are as they were shipped, and read a built-in picture right on this machine."""

from collections.abc import Iterator

from companion.cli.checkup.finding import Finding, Severity
from companion.cli.checkup.sample import sample_scene
from companion.errors import BadInputError
from companion.sim.studio import Setup, Studio
from companion.store.profiles import DECKS, load_deck
from companion.vision.checksums import damaged_models, recorded_checksums
from companion.vision.table.reader import TableReader

_PLAYERS = 2
_REMEDY = "Install the companion again. If this comes back, the SD card is worn out."


def check_models() -> Iterator[Finding]:
    if damaged := damaged_models():
        yield Finding("models", Severity.PROBLEM, f"Missing or damaged: {', '.join(damaged)}.", _REMEDY)
        return
    yield Finding("models", Severity.OK, f"All {len(recorded_checksums())} checksums are right.")
    try:
        misread = _misread()
    except BadInputError as error:
        yield Finding("models", Severity.PROBLEM, f"Nothing can be read: {error}.", _REMEDY)
        return
    if misread:
        yield Finding("models", Severity.PROBLEM, f"The built-in picture's {misread} are misread.", _REMEDY)
    else:
        yield Finding("models", Severity.OK, "The built-in picture's cards, dice and stones are read right.")


def _misread() -> str:
    studio, scene = Studio(Setup(_PLAYERS)), sample_scene(_PLAYERS)
    reader = TableReader(studio.profile(), load_deck(DECKS.built_in()["level8"]))
    view = reader.read(studio.picture(scene))
    laid = [group.cards for seat in scene.seats for group in seat.groups]
    right = {
        "cards": [tuple(seen.card for seen in group.cards) for seat in view.seats for group in seat.groups]
        == laid,
        "dice": sorted(lying.die.value for lying in view.dice) == sorted(scene.dice),
        "stones": view.stones is not None and view.stones.track == scene.track,
    }
    return " and ".join(things for things, is_right in right.items() if not is_right)
