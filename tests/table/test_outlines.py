import pytest

from companion.table.outlines import overlap

HOOK = ((0, 0), (10, 0), (10, 2), (2, 2), (2, 10), (0, 10))


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (((1, 1),), True),
        (((5, 5), (9, 5), (9, 9)), False),
        (((5, -3), (6, -3), (6, 5), (5, 5)), True),
        (((-1, -1), (20, -1), (20, 20), (-1, 20)), True),
        ((), False),
    ],
    ids=["a point inside", "in the bend", "across, with no corner inside", "around", "nothing"],
)
def test_overlap(other, expected):
    assert overlap(HOOK, other) == overlap(other, HOOK) == expected
