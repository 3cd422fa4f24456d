"""Computing only what changed gives what computing everything would."""

from dataclasses import replace

import numpy as np
import pytest

from companion.sim.scene import Scene
from companion.vision.board.resample import Halvings
from companion.vision.table.basis import Basis
from companion.vision.table.differences import Differences
from companion.vision.table.grid import Grid
from companion.vision.table.naming import ChangeNamer
from companion.vision.table.sharp_edges import SharpEdges
from tests.vision.table.tables import CARD_TABLE, ROUND, furnished, seat

GREY = np.full((100, 203, 3), 100, np.uint8)


@pytest.fixture(scope="module")
def pictures():
    """The empty table, a round, and that round after a discard, at about 2.5 mm a cell."""
    studio, _ = furnished(CARD_TABLE)
    later = replace(ROUND, seats=(*ROUND.seats[:2], seat(pile="b9"), *ROUND.seats[3:]))
    return [Halvings(studio.picture(scene)).level(2) for scene in (Scene(draw=False), ROUND, later)]


def test_noise_is_no_change_but_a_slow_one_adds_up():
    basis, picture = Basis(reach=8), GREY.copy()
    basis.take(picture)
    picture[90:, 195:] += 3
    assert basis.take(picture) == []
    picture[90:, 195:] += 3
    [part] = basis.take(picture)
    assert part.changed == np.s_[80:100, 184:203]
    assert np.array_equal(picture[part.seen][part.within], picture[part.changed])
    assert basis.take(picture) == []


def test_a_change_of_the_empty_table_counts_too():
    basis, empty = Basis(reach=8), GREY.copy()
    basis.take(GREY, empty)
    empty[:4, :4] = 0
    assert [part.changed for part in basis.take(GREY, empty)] == [np.s_[0:16, 0:16]]


def test_masks_and_kinds_follow_a_move(pictures):
    empty, before, after = pictures
    grid = Grid(empty.shape[1::-1], 1, 2.5)
    differences, namer = Differences(), ChangeNamer(grid)
    old_masks, old_kinds = differences.of(before, empty).copy(), namer.kinds(before, empty)
    masks, kinds = Differences().of(after, empty), ChangeNamer(grid).kinds(after, empty)
    assert np.sum(differences.of(after, empty) != masks) < 0.05 * np.sum(old_masks != masks)
    assert np.sum(namer.kinds(after, empty) != kinds) < 0.05 * np.sum(old_kinds != kinds)


def test_sharp_edges_outlast_a_move_but_no_nudge_and_a_plain_table_has_none(pictures):
    _, before, after = pictures
    edges = SharpEdges(before, None)
    assert edges.lie_still(after)
    assert not edges.lie_still(np.roll(after, 1, axis=1))
    assert not SharpEdges(GREY, None).lie_still(GREY)
