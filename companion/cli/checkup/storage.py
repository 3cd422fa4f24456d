"""Checks that the user's data can be written, and that what is saved still opens."""

import shutil
from collections.abc import Iterator

from companion.cli.checkup.finding import Finding, Severity
from companion.errors import BadInputError
from companion.store.atomic import StorageError, write_atomically
from companion.store.games import GameStore, StoreTroubleKind
from companion.store.home import data_home
from companion.store.profiles import DECKS, TABLES
from companion.store.settings import load_settings, settings_path, unknown_settings
from companion.vision.vetting import vet_profile
from companion.wording.games import trouble_text

# A game needs a few megabytes. The system itself starts to fail not far below this.
LITTLE_MEGABYTES = 200


def check_storage() -> Iterator[Finding]:
    yield _space()
    yield from _games()
    settings, damage = load_settings()
    if damage:
        remedy = "Change any setting on the screen: the file is written anew, and the old one is kept."
        yield Finding("storage", Severity.WARNING, _sentence(damage), remedy)
    if unknown := unknown_settings():
        detail = f"{settings_path()} has keys that mean nothing: {', '.join(map(repr, unknown))}."
        yield Finding("storage", Severity.WARNING, detail, "Correct their spelling, or remove them.")
    decks, tables = [box.deck for box in settings.boxes], [box.table for box in settings.boxes]
    for store, chosen in ((DECKS, decks), (TABLES, tables)):
        for name in dict.fromkeys([*store.names(), *filter(None, chosen)]):
            try:
                vet_profile(store.load(name))
            except BadInputError as error:
                remedy = f"Teach or import the {store.noun} again, with --replace."
                yield Finding("storage", Severity.PROBLEM, _sentence(str(error)), remedy)


def _games() -> Iterator[Finding]:
    try:
        store = GameStore()
        for saved in store.games():
            store.open(saved.id)
    except BadInputError as error:
        yield Finding("storage", Severity.PROBLEM, _sentence(str(error)), "Run the newest installer.")
        return
    if store.trouble:
        remedy = "Check who owns the file, and copy the folder to a new SD card if this comes back."
        if store.trouble.kind is StoreTroubleKind.NOT_MENDED:
            remedy = "Free some space, first with 'sudo apt-get clean', and check who owns the folder."
        yield Finding("storage", Severity.PROBLEM, trouble_text(store.trouble), remedy)


def _space() -> Finding:
    home = data_home()
    probe = home / ".probe"
    try:
        write_atomically(probe, bytes(4096))
    except StorageError as error:
        remedy = "Free some space and check who owns the folder. A card that turns read-only is worn out."
        return Finding(
            "storage", Severity.PROBLEM, _sentence(str(error).replace(str(probe), f"in {home}")), remedy
        )
    probe.unlink(missing_ok=True)
    megabytes = shutil.disk_usage(home).free // 10**6
    detail = f"{megabytes:,} MB are free for {home}."
    if megabytes < LITTLE_MEGABYTES:
        return Finding(
            "storage", Severity.WARNING, detail, "Free some space, first with 'sudo apt-get clean'."
        )
    return Finding("storage", Severity.OK, detail)


def _sentence(cause: str) -> str:
    return f"{cause[0].upper()}{cause[1:]}."
