"""A presenter over the real loop, with no camera."""

import pytest

from companion.live.loop import Live
from companion.presenter.commands import PlayMove
from companion.presenter.presenter import Presenter
from companion.rules import parse_script

# Only a thread that has died takes this long.
HUNG_SECONDS = 60
CARDS = "edition cards\nplayers Ann Ben Cy\nlevels 1" + " run3+run3" * 8
BOARD = "edition board\nplayers Ann Ben\ntrack choice" + " draw1 swap again" * 9


class FrontEnd:
    """Keeps what it hears."""

    def __init__(self, presenter, language="en"):
        self.presenter, self.updates = presenter, []
        self.listener = presenter.listen(language, self.updates.append)

    def catch_up(self):
        self.presenter.live.caught_up().result(HUNG_SECONDS)
        assert self.listener.catch_up(HUNG_SECONDS)

    @property
    def game(self):
        self.catch_up()
        return self.updates[-1].game

    def start(self, script=CARDS):
        self.presenter.start(parse_script(script).setup)
        return self.news()

    def play(self, *statements):
        for statement in statements:
            assert self.presenter.send(PlayMove(self.game.revision, statement))
        return self.news()

    def news(self):
        """The events since it was last asked."""
        self.catch_up()
        *heard, last = self.updates
        self.updates[:] = [type(last)(last.game)]
        return [event for update in (*heard, last) for event in update.events]


@pytest.fixture
def presenter():
    with Live() as live:
        presenter = Presenter(live)
        yield presenter
        presenter.close()


@pytest.fixture
def front(presenter):
    front = FrontEnd(presenter)
    front.start()
    return front
