"""The owner shows the camera one player's stones, and says which colour they count as."""

from functools import partial

from companion.camera.protocol import Picture
from companion.presenter.views import Mood, Notice
from companion.ui.models.services import Services
from companion.ui.models.trials import CameraTrial, Report, stones_at
from companion.vision.board.stones import StoneReader
from companion.vision.board.tracker import TableTracker
from companion.wording.language import _
from companion.wording.table_setup import board_lost


class StoneTeaching(CameraTrial):
    def __init__(self, services: Services) -> None:
        super().__init__(services, self._learn)
        self._services, self._colour = services, ""
        if table := services.preferences.table:
            self.viewfinder.zoom_to([field.at for field in table.places.fields])

    @property
    def learned(self) -> set[str]:
        table = self._services.preferences.table
        return {colour.name for colour in table.stone_colours} if table else set()

    def show(self, colour: str) -> None:
        if not self.busy:
            self._colour = colour
            self.look()

    def _learn(self, picture: Picture) -> Report:
        table = self._services.preferences.table
        assert table is not None
        located = TableTracker(table).locate(picture)
        if located.board_lost:
            return Report(Notice("", board_lost(), Mood.DOUBT), [])
        reader, fields = StoneReader(table), [field.at for field in located.places.fields]
        learned, seen = reader.learn_shown(located, self._colour), reader.read(located)
        report = partial(Report, cards=[], stones=stones_at(seen, fields), subject=fields)
        if learned is None:
            text = _("No stone was found. Put one player's stones on fields of the track.")
            if seen.track or seen.levels:
                text = _("Stones of several colours are on the board. Leave only one player's.")
            return report(Notice("", text, Mood.DOUBT, "warning"))
        self._services.save_stones(table, learned)
        self._jobs.post(partial(self._services.use_stones, table, learned))
        return report(Notice("", _("Learned. Swap them for the next colour."), Mood.GOOD, "tick"))
