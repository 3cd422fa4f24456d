import numpy as np
import pytest
from msgspec.structs import replace

from companion.sim.board import default_board
from companion.sim.board_scene import BoardScene
from companion.sim.surfaces import wood
from companion.vision.board.teaching import teach_table
from tests.vision.board.scenes import PX_PER_MM, SEATS, photo


@pytest.fixture(scope="session")
def scene():
    return BoardScene(default_board(PX_PER_MM), wood(np.random.default_rng(3), 960, 1280))


@pytest.fixture(scope="session")
def empty(scene):
    return photo(scene)


@pytest.fixture(scope="session")
def profile(scene, empty):
    return teach_table("kitchen", empty, replace(scene.places, seats=SEATS, board=()))
