import cv2

from companion.rules.cards import Colour
from tests.vision.test_teach_deck import lettered


def test_a_deck_that_order_alone_names_is_doubted_if_it_stops_short(level8, tmp_path):
    path = tmp_path / "red.png"
    cv2.imwrite(str(path), lettered(Colour.RED, "AFKRWYE").picture)
    done = level8("teach", "deck", "mine", path)
    assert (done.returncode, "may have the wrong names" in done.stdout) == (0, True)
