"""A shared table on loopback, and phones and televisions in Chromium: for tests, pictures and benchmarks."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from companion.cli.shared_boxes import WatchBox
from companion.live.loop import Live
from companion.presenter.commands import PlayMove
from companion.presenter.presenter import Presenter
from companion.presenter.share_control import Invitation
from companion.rules import parse_script
from companion.store.profiles import load_deck
from companion.store.settings import Settings
from companion.web.addresses import ListenAddress
from companion.web.share import Share

CHROMIUM = shutil.which("chromium")
LOOPBACK = ListenAddress("127.0.0.1", 0)
PHONE, TELEVISION = (360, 640), (1920, 1080)
# On a 50-inch screen such capitals are 12 mm high, nearly three times what an eye resolves at 3 m.
SMALLEST_ON_TELEVISION = 30
# Only what has died takes this long.
HUNG_SECONDS = 120
expect.set_options(timeout=HUNG_SECONDS * 1000)

_BLEMISHES = Path(__file__).with_name("page_blemishes.js").read_text(encoding="utf-8")


class SharedTable:
    """Without a `live` of the caller's, the game is played by touch."""

    def __init__(self, live: Live | None = None) -> None:
        self.live, self._owns_live = live or Live(), live is None
        self.presenter = Presenter(self.live)
        setup = parse_script("edition cards-2016\nplayers Ann Ben").setup
        self.box = WatchBox(Settings(), load_deck("level8"), setup)
        self.share = Share(LOOPBACK)
        self._serving = ExitStack()

    def __enter__(self) -> Self:
        if self._owns_live:
            self.live.start()
        self._serving.enter_context(self.share.serving(self.presenter, self.box))
        self.share.switch_on()
        return self

    def __exit__(self, *_: object) -> None:
        self.share.switch_off()
        self._serving.close()
        self.presenter.close()
        if self._owns_live:
            self.live.close()

    @property
    def links(self) -> Invitation:
        invitation = self.share.invitation()
        assert invitation
        return invitation

    @property
    def revision(self) -> int:
        self.live.caught_up().result(HUNG_SECONDS)
        return self.presenter.snapshot.state_id

    def start(self, script: str) -> None:
        parsed = parse_script(script)
        self.presenter.start(parsed.setup, parsed.moves)
        self.live.caught_up().result(HUNG_SECONDS)

    def play(self, *statements: str) -> None:
        for statement in statements:
            assert self.presenter.send(PlayMove(self.revision, statement))
        self.live.caught_up().result(HUNG_SECONDS)


class Device:
    """`mishaps` are script errors, breaches of the page's policy, and requests that leave its own link."""

    def __init__(self, page: Page, link: str) -> None:
        self.page = page
        self.mishaps: list[str] = []
        own = link.partition("?")[0]
        page.on("pageerror", lambda error: self.mishaps.append(str(error)))
        page.on("console", lambda said: self._note("Content Security Policy" in said.text, said.text))
        page.on("request", lambda asked: self._note(not asked.url.startswith((own, "blob:")), asked.url))
        page.on("response", lambda got: self._note(got.status == 404 and "/signs/" in got.url, got.url))
        page.goto(link)

    def _note(self, is_mishap: bool, what: str) -> None:
        self.mishaps += [what] * is_mishap

    def find(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def button(self, name: str) -> Locator:
        """The one on top, where a sheet lies over the page."""
        named = self.page.get_by_role("button", name=name, exact=True)
        return named.or_(self.find("button").filter(has=self.page.get_by_text(name, exact=True))).last

    def tap(self, *names: str) -> None:
        for name in names:
            self.button(name).click()

    def photograph(self, photo: Path, button: str = "Take a photo") -> None:
        with self.page.expect_file_chooser() as chooser:
            self.tap(button)
        chooser.value.set_files(photo)

    def reads(self, text: str, within: str = ".page") -> None:
        """Waits for it."""
        expect(self.find(within).first).to_contain_text(text)

    def blemishes(self) -> list[str]:
        is_television = self.page.evaluate("innerWidth") == TELEVISION[0]
        found: list[str] = self.page.evaluate(_BLEMISHES, SMALLEST_ON_TELEVISION * is_television)
        return found


class Chromium:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    @contextmanager
    def device(self, link: str, size: tuple[int, int] = PHONE, **options: Any) -> Iterator[Device]:
        viewport = {"width": size[0], "height": size[1]}
        options = {"locale": "en-GB", "is_mobile": size == PHONE, "reduced_motion": "reduce", **options}
        with self._browser.new_context(viewport=viewport, **options) as context:  # type: ignore[arg-type]
            context.set_default_timeout(HUNG_SECONDS * 1000)
            yield Device(context.new_page(), link)


@contextmanager
def chromium() -> Iterator[Chromium]:
    # No name resolves, so the browser's own services reach nobody.
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield Chromium(browser)
        finally:
            browser.close()
