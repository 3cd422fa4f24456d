from dataclasses import replace

import pytest

from companion.sim.stones import USUAL_STONES
from companion.table.view import SeenStones
from tests.vision.board.scenes import photo
from tests.vision.board.test_stones import read

COLOURS = ("red", "yellow", "green", "blue")


@pytest.mark.parametrize(("first", "colours"), [(2, None), (2, COLOURS), (3, None)])
def test_a_stone_that_takes_on_its_fields_colour_is_hidden_and_not_misnamed(scene, profile, first, colours):
    stones = SeenStones(
        {colour: (first + 7 * index,) for index, colour in enumerate(COLOURS)},
        {colour: 1 + 2 * index for index, colour in enumerate(COLOURS)},
    )
    glassy = replace(scene, kind=replace(USUAL_STONES, clarity=0.85, height_mm=2))
    seen = read(profile, photo(glassy, stones), colours=colours)
    assert seen.track.items() <= stones.track.items()
    assert seen.levels.items() <= stones.levels.items()
    assert len(seen.track) + len(seen.hidden_fields) == len(seen.levels) + len(seen.hidden_levels) == 4
    assert len(seen.track) >= 3
