"""--speak, for watch: everything is said aloud, and what keeps it silent is printed."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from companion.presenter.presenter import Presenter
from companion.store.settings import Settings


@contextmanager
def speaking_aloud(presenter: Presenter, settings: Settings) -> Iterator[Callable[[], object]]:
    """Gives a function that waits for the last lines."""
    from companion.voice.announcer import LATEST_IMPORTANT_SECONDS, announcing
    from companion.voice.speaker import PLAYERS

    aloud = replace(settings, sound=True, speech="everything")
    log, printer = logging.getLogger("companion.voice"), logging.StreamHandler()
    printer.setFormatter(logging.Formatter("level8: %(message)s"))
    log.addHandler(printer)
    try:
        with announcing(presenter, lambda: aloud) as announcer:
            if announcer is None:
                log.warning("no sound: neither %s is installed", " nor ".join(PLAYERS))
            yield lambda: announcer and announcer.catch_up(LATEST_IMPORTANT_SECONDS)
    finally:
        log.removeHandler(printer)
