"""Phones and a television, in a real browser."""

import re
from contextlib import closing

import cv2
from playwright.sync_api import expect

from companion.cli.share import Sharing
from companion.rules import parse_cards, parse_level, write_move
from companion.sim.layouts import render_level
from companion.store.profiles import load_deck
from tests.live.conftest import evening  # noqa: F401
from tests.referee.tables import BOARD
from tests.web.conftest import CARDS
from tools.phones import LOOPBACK, TELEVISION, SharedTable

# Keeps the page's sockets, so that a test can cut them as a phone's sleep does.
SLEEPY = """{
  const Real = WebSocket;
  window.WebSocket = class extends Real { constructor(url) { super(url); window.line = this; } };
}"""


def seated(devices, table, name, **options):
    phone = devices(table.links.phones, **options)
    phone.tap(name)
    return phone


def shown_cards(device, within):
    return device.find(f"{within} [data-card]").evaluate_all("all => all.map(each => each.dataset.card)")


def log(table):
    table.live.caught_up().result()
    return [write_move(move) for move in table.presenter.snapshot.moves]


def move(phone, *taps):
    """A second tap so soon after the one before would be taken for a double tap."""
    phone.page.wait_for_timeout(420)
    phone.tap(*taps)


def photo_of(tmp_path, *groups):
    path = tmp_path / "photo.jpg"
    cv2.imwrite(str(path), render_level([parse_cards(group) for group in groups], seed=1))
    return path


def test_three_phones_and_a_television_follow_a_game_under_the_camera(evening, devices):  # noqa: F811
    with SharedTable(evening.live) as table:
        ann = seated(devices, table, "Ann")
        ben = seated(devices, table, "Ben", locale="de-CH")
        cy = seated(devices, table, "Cy")
        television = devices(table.links.television, size=TELEVISION)
        ann.reads("Ann, your turn", ".headline.mine")
        ben.reads("Dein Level")
        expect(ann.find(".own-level .part.run .card")).to_have_count(6)
        expect(ann.find(".actions button")).to_have_count(0)

        evening.lay("Ann", "r3 g4 b5", "y10 J v12")
        evening.put("Ann", "r1")
        for device in (ann, cy, television):
            device.reads("Ben, your turn" if device is television else "Ben's turn")
            device.reads("takes 2 or 6")
            assert shown_cards(device, ".group") == ["r3", "g4", "b5", "y10", "J=11", "v12"]
        expect(ben.find(".headline.mine")).to_be_visible()

        cy.page.add_init_script(SLEEPY)
        cy.page.reload()
        cy.reads("Your level")
        cy.page.context.set_offline(True)
        cy.page.evaluate("line.close()")
        cy.reads("No connection")
        evening.put("Ben", "g1")
        television.reads("Cy, your turn")
        cy.reads("Ben's turn")
        cy.page.context.set_offline(False)
        cy.reads("Cy, your turn", ".headline.mine")
        expect(cy.find(".connection")).to_be_hidden()

        evening.lay("Cy", "r7 g8 b9", "y1 o2 v4")
        evening.put("Cy", "b1")
        for device in (cy, television):
            device.reads("Cy", ".foul")
            device.page.wait_for_function("() => document.querySelector('.foul img')?.naturalWidth > 0")
            assert device.blemishes() == []
        assert television.find("button, a, input").count() == 0
        ann.tap("Let it stand")
        expect(television.find(".foul")).to_have_count(0)

        evening.sweep()
        television.reads("Who went out?")
        for device in (ben, television):
            assert device.blemishes() == []
        ben.tap("Ann")
        television.reads("Ann is out!")
        assert [player.level for player in evening.now.state.players] == [3, 1, 2]
        for device in (ann, ben, cy, television):
            expect(device.find("[data-rung='3'] .stone")).to_have_attribute("title", "Ann")


def test_without_a_camera_players_make_their_own_moves(table, devices):
    table.start(BOARD)
    ann, ben = (seated(devices, table, name) for name in ("Ann", "Ben"))
    ann.tap("Enter the dice", "1", "2")
    ben.reads("2: Draw one", ".roll")
    expect(ben.find(".actions button")).to_have_count(0)
    move(ann, "2: Draw one")
    move(
        ann,
        "Lay level",
        "red 4",
        "red 5",
        "red 6",
        "red 7",
        "Next group",
        "blue",
        "blue 1",
        "blue 2",
        "blue 9",
    )
    ann.tap("Done")
    ann.reads("Group 2", ".objection")
    ann.find(".entry [data-card=b9]").click()
    move(ann, "blue 3", "Done")
    ann.reads("Laid")
    move(ann, "Add a card")
    ann.find(".group-key").first.click()
    ann.tap("green 8")
    ben.reads("takes 3 or 9")
    ann.page.wait_for_timeout(420)
    ann.button("Discard").dblclick()
    ben.reads("Roll for me")
    assert log(table) == ["roll 1 2", "move 2", "lay r4 r5 r6 r7 | b1 b2 b3", "add g8 Ann.1", "discard ?"]


def test_names_stay_text_and_an_old_link_says_so(table, devices):
    name = "<img src=x onerror=alert(1)> {count} $& [b]"
    table.start(CARDS.replace("Ann", f"'{name}'"))
    phone = seated(devices, table, name)
    phone.reads(f"{name}, your turn")
    phone.tap("Players")
    phone.reads(name, ".player h3")
    assert phone.find("img").count() == 0

    port = int(re.search(r":(\d+)/", table.links.phones)[1])
    table.share.switch_off()
    with closing(Sharing(LOOPBACK._replace(port=port))) as later, later.serving(table.presenter, table.box):
        phone.reads("This link no longer holds")
        assert phone.page.reload().status == 404
        phone.reads("This link no longer holds", "body")


def test_a_real_photo_is_judged_with_no_game_and_no_camera(table, devices, shared):
    """It shows five groups of Rummikub tiles, one of them a pair."""
    table.box.deck = load_deck("tiles")
    table.box.sides = [[parse_level("run3+set3+set2+run4+set3")], []]
    phone = devices(table.links.phones)
    phone.reads("No game is running")
    phone.tap("Check a level")
    phone.photograph(shared / "photos/tiles/rummy-10.jpg")
    phone.reads("Valid", ".note.good")
    assert {"k6", "k7", "k8", "k9", "J"} < set(shown_cards(phone, ".read"))
    expect(phone.find(".marked polygon")).to_have_count(15)
    assert phone.find(".marked image").get_attribute("href").startswith("blob:")

    phone.tap("Which level?", "Another level")
    phone.find(".part-row").filter(has_text="a pair").get_by_label("One card more").click()
    phone.tap("Done")
    phone.reads("Not valid", ".note.bad")


def test_a_hand_is_weighed_on_its_own_phone_only(game, devices, tmp_path):
    ann, ben = (seated(devices, game, name) for name in ("Ann", "Ben"))
    before = ben.page.content()
    ann.tap("What do I still need?")
    ann.photograph(photo_of(tmp_path, "r3 g4 b5 y10 o11", "v15 r1 b13 g7 y8"))
    ann.reads("You still need 1 card")
    assert shown_cards(ann, ".held") == ["r1", "r3", "g4", "b5", "g7", "y8", "y10", "o11", "b13", "v15"]
    ann.tap("Tap cards", "red 9", "Done")
    ann.reads("You hold your level!")
    assert ben.page.content() == before
    assert ann.page.evaluate("JSON.stringify([localStorage, sessionStorage])") == '[{"level8-name":"Ann"},{}]'

    game.play("lay r3 g4 b5 | g7 y8 r9")
    ann.reads("Take a photo of your hand.")

    game.box.phone_hints = False
    ann.reads("The table has switched this help off.")
    expect(ben.button("What do I still need?")).to_have_count(0)


def test_a_photo_that_the_browser_cannot_draw_is_judged_without_a_broken_picture(table, devices, tmp_path):
    tiff = tmp_path / "photo.tiff"
    cv2.imwrite(str(tiff), cv2.imread(str(photo_of(tmp_path, "r3 g4 b5"))))
    table.box.sides = [[parse_level("run3")], []]
    phone = devices(table.links.phones)
    phone.tap("Check a level")
    phone.photograph(tiff)
    phone.reads("Valid", ".note.good")
    expect(phone.find(".marked polygon")).to_have_count(3)
    expect(phone.find(".marked image")).to_have_count(0)


def test_the_television_keeps_names_whole_where_two_players_leave_room_for_large_type(table, devices):
    table.start(CARDS.replace("Ann Ben Cy", "Ann Charlotte") + "lay r1 r2 r3 | g5 g6 g7")
    television = devices(table.links.television, size=TELEVISION)
    expect(television.find(".mark.laid")).to_have_count(1)
    assert television.blemishes() == []


def test_a_level_is_entered_without_scrolling_on_a_phone_that_lies_on_its_side(game, devices):
    ann = seated(devices, game, "Ann", size=(640, 360))
    ann.tap("Lay level")
    for part in (ann.find(".entries"), ann.find(".keypad"), ann.button("Done")):
        expect(part).to_be_in_viewport(ratio=0.99)
