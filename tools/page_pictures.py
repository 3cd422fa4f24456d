"""Draws every view of the page for phones and a television: python -m tools.page_pictures FOLDER

It fails if anything is cut off, is too small to hit, or is too small to read on a television.
"""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import click
import cv2
from msgspec.structs import replace
from PIL import Image

from companion.presenter.commands import NextRound
from companion.presenter.situation import Manner
from companion.rules import State, parse_cards
from companion.sim.layouts import render_level
from companion.sim.players import SimulatedGame
from companion.sim.setups import invented_setup
from companion.web.words import vocabulary
from companion.wording.language import LANGUAGES, speaking
from tools.phones import PHONE, TELEVISION, Chromium, Device, SharedTable, chromium

USUAL_NAMES = ("Ann", "Ben", "Cy", "Dora")
LONG_NAMES = (
    "Maximiliane-Theresa",
    "Großvater Władysław",
    "Zoë <b>van</b> Dijk",
    "Francesca",
    "Александра",
    "Jo",
)
MANUAL = Path(__file__).parents[1] / "docs" / "screens"
IN_THE_MANUAL = ("fields", "play", "verdict", "needs")
Stop = tuple[str, Device]


def stage(table: SharedTable, edition: str, names: Sequence[str], merit: Callable[[State], object]) -> State:
    """A simulated game, up to its first state with the most merit."""
    setup = invented_setup(edition, len(names), 1)
    players = tuple(replace(each, name=name) for each, name in zip(setup.players, names, strict=True))
    setup = replace(setup, players=players)
    events = [event for event in SimulatedGame(setup, 1) if event.move]
    last = max(range(len(events)), key=lambda index: merit(events[index].state))
    table.presenter.start(setup, [event.move for event in events[: last + 1]])
    return events[last].state


def _groups(state: State) -> int:
    return sum(len(player.groups) for player in state.players)


def _may_lay(state: State) -> bool:
    return state.round > 3 and _groups(state) > 0 and not state.current.laid


def game_stops(table: SharedTable, phone: Device, television: Device, names: Sequence[str]) -> Iterator[Stop]:
    def show(name: str, player: str) -> Iterator[Stop]:
        table.live.caught_up().result()
        phone.page.evaluate("name => localStorage.setItem('level8-name', name)", player)
        phone.page.evaluate("location.hash = ''")
        for device in (phone, television):
            device.page.reload()
            device.find(".headline").wait_for()
            yield name, device

    def open_form(name: str, sign: str) -> Iterator[Stop]:
        phone.find(f".actions button:has([style*='{sign}.svg'])").click()
        yield name, phone

    player = stage(table, "board", names, lambda state: state.round == 3).current.name
    yield from show("round-end", player)
    table.presenter.send(NextRound(table.revision))
    yield from show("roll", player)
    yield from open_form("dice", "finger")
    table.play("roll 3 5")
    yield from show("fields", player)
    phone.find("nav button").nth(1).click()
    yield "players", phone
    yield from show("play", stage(table, "cards-2016", names, _may_lay).current.name)
    yield from open_form("lay", "cards")
    state = stage(table, "cards-2016", names, _groups)
    yield from show("groups", next(each.name for each in state.players if each.laid))
    table.presenter.set_manner(Manner(levels_only=True))
    table.presenter.send(NextRound(table.revision))
    yield from show("levels-only", player)
    table.presenter.set_manner(Manner())
    yield from show(
        "victory", stage(table, "cards-2016", names, lambda state: bool(state.winner)).current.name
    )


def camera_stops(phone: Device, language: str, scratch: Path) -> Iterator[Stop]:
    with speaking(language):
        words = vocabulary()["words"]
    cv2.imwrite(
        str(scratch / "photo.jpg"),
        render_level([parse_cards("r3 g4 b5"), parse_cards("y10 o11 v13")], seed=1),
    )
    phone.tap(words["camera"])
    yield "camera", phone
    phone.tap(words["check"])
    yield "check", phone
    phone.photograph(scratch / "photo.jpg", words["takePhoto"])
    phone.find(".marked").wait_for()
    yield "verdict", phone
    phone.tap(words["whichLevel"])
    yield "levels", phone
    phone.tap(words["anotherLevel"])
    yield "another-level", phone
    phone.tap(words["cancel"], words["back"], words["needs"])
    phone.photograph(scratch / "photo.jpg", words["takePhoto"])
    phone.find("[data-lacking]").wait_for()
    yield "needs", phone
    phone.tap(words["tapCards"])
    yield "hand", phone
    phone.tap(words["done"], words["back"], words["teach"])
    yield "teach", phone
    phone.tap(words["game"])


def stops(browser: Chromium, language: str, names: Sequence[str], scratch: Path) -> Iterator[Stop]:
    with SharedTable() as table, ExitStack() as devices:
        phone = devices.enter_context(browser.device(table.links.phones, locale=language))
        television = devices.enter_context(
            browser.device(table.links.television, TELEVISION, locale=language)
        )
        for device in (phone, television):
            device.find(".fan").wait_for()
            yield "no-game", device
        yield from camera_stops(phone, language, scratch)
        stage(table, "board", names, lambda state: state.round == 1)
        phone.find(".name").first.wait_for()
        yield "names", phone
        yield from game_stops(table, phone, television, names)


def save_for_manual(folder: Path) -> None:
    (width, height), gap = PHONE, 16
    phones = Image.new("RGB", (len(IN_THE_MANUAL) * (width + gap) - gap, height), "white")
    for index, name in enumerate(IN_THE_MANUAL):
        phones.paste(Image.open(folder / f"en-{width}/{name}.png"), (index * (width + gap), 0))
    television = Image.open(folder / f"en-{TELEVISION[0]}/fields.png").convert("RGB").reduce(2)
    for name, picture in {"phones": phones, "television": television}.items():
        picture.save(MANUAL / f"{name}.jpg", quality=85, optimize=True)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--language", "languages", multiple=True, type=click.Choice([*LANGUAGES]), default=[*LANGUAGES])
@click.option("--crowded", is_flag=True, help="Six players with long names.")
@click.option("--manual", is_flag=True, help="Also renew the pictures in docs/, from the English ones.")
def main(folder: Path, languages: Sequence[str], crowded: bool, manual: bool) -> None:
    blemishes = []
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        os.environ["LEVEL8_HOME"] = scratch
        for language in languages:
            for name, device in stops(
                browser, language, LONG_NAMES if crowded else USUAL_NAMES, Path(scratch)
            ):
                place = f"{language}-{device.page.evaluate('innerWidth')}/{name}"
                device.page.wait_for_load_state("networkidle")
                device.page.screenshot(path=folder / f"{place}.png")
                blemishes += [f"{place}: {each}" for each in (*device.blemishes(), *device.mishaps)]
    if manual:
        save_for_manual(folder)
    click.echo("\n".join([*blemishes, f"{len(blemishes)} blemishes"]))
    sys.exit(bool(blemishes))


if __name__ == "__main__":
    main()
