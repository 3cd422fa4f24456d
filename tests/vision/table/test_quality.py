import cv2
import pytest

from companion.store.profiles import load_deck
from companion.table.table_view import Advice, PictureFlaw
from companion.vision.cards import CardReader
from companion.vision.table.quality import judge_aim
from companion.wording.picture import advice
from tests.vision.table.tables import ROUND, Table, cards_in, tops


@pytest.mark.parametrize(
    ("spoil", "flaw"),
    [
        (lambda picture: picture // 5, PictureFlaw.DARK),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), PictureFlaw.BLURRED),
        (
            lambda picture: cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
            PictureFlaw.FAR,
        ),
    ],
    ids=list(map(str, (PictureFlaw.DARK, PictureFlaw.BLURRED, PictureFlaw.FAR))),
)
def test_a_poor_picture_gets_advice_until_it_is_mended(spoil, flaw):
    table = Table()
    assert table.reader.read(spoil(table.studio.picture(ROUND))).advice == (Advice(flaw),)
    mended = table.read(ROUND)
    assert mended.advice == ()
    assert cards_in(mended)[1] == ["g13", "y14", "empty", "v15"]


def test_each_flaw_has_its_own_remedy():
    assert len({advice(Advice(flaw)) for flaw in PictureFlaw}) == len(PictureFlaw)
    assert "before Ann" in advice(Advice(PictureFlaw.GLARE, seat=0), "Ann")


def test_with_the_light_switched_off_the_table_is_unknown_and_not_empty():
    table = Table()
    table.read(ROUND)
    view = table.reader.read(table.studio.picture(ROUND) // 100)
    assert view.advice == (Advice(PictureFlaw.DARK),)
    assert tops(view) == ["unknown"] * 4
    assert all(seat.hidden for seat in view.seats)


def test_the_aim_is_judged_before_any_table_is_taught():
    deck, picture = load_deck("level8"), Table().studio.picture(ROUND)[:500, 1300:2100]
    layout = CardReader(deck).read(picture)
    assert judge_aim(picture, layout, deck) == ()
    assert judge_aim(picture // 5, layout, deck) == (Advice(PictureFlaw.DARK),)
