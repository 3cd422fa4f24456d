"""What a command opens for the touchscreen, before there is a window."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.camera.protocol import Camera
from companion.camera.sources import open_camera
from companion.store.games import GameStore
from companion.store.settings import Settings
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile

NO_CAMERA = "none"


@dataclass(frozen=True)
class Equipment:
    """Without `games`, nothing is saved."""

    settings: Settings
    deck: DeckProfile
    table: TableProfile | None = None
    camera: Camera | None = None
    camera_name: str = NO_CAMERA
    games: GameStore | None = None
    shut_down: Callable[[], object] | None = None


def open_source(source: str, mains_hz: int) -> Camera | None:
    if source.strip().lower() == NO_CAMERA:
        return None
    return open_camera(source, paced=True, mains_hz=mains_hz)
