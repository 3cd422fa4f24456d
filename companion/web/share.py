"""Switches the page and the appliance's own Wi-Fi on and off."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from companion.errors import BadInputError
from companion.presenter.presenter import Presenter
from companion.presenter.share_control import Invitation, OwnWifi
from companion.web import hotspot
from companion.web.addresses import ListenAddress, authority, home_network_address
from companion.web.box import SharedBox
from companion.web.roles import Role

if TYPE_CHECKING:
    from companion.web.server import PageServer

LOOPBACK = "127.0.0.1"


class Share:
    """Off until it is switched on, and with new secrets each time."""

    def __init__(self, address: ListenAddress) -> None:
        self._address = address
        self._served: tuple[Presenter, SharedBox] | None = None
        self._server: PageServer | None = None
        self._wifi: OwnWifi | None = None
        self._switching = threading.Lock()
        self.can_open_wifi = address.is_everywhere and shutil.which(hotspot.NMCLI) is not None

    @contextmanager
    def serving(self, presenter: Presenter, box: SharedBox) -> Iterator[None]:
        """If it is left on, the next presenter is served under the same links, and open pages find it."""
        self._served = presenter, box
        if last := self._server:
            try:
                self._server = last.for_another(presenter, box)
            except BadInputError:
                self.switch_off()
        try:
            yield
        finally:
            with self._switching:
                self._served = None
                if self._server:
                    self._server.close()

    @property
    def listeners(self) -> int:
        server = self._server
        return len(server.site.listeners) if server else 0

    def invitation(self) -> Invitation | None:
        server, wifi = self._server, self._wifi
        if server is None:
            return None
        host: str | None = self._address.host
        if self._address.is_everywhere:
            host = hotspot.ADDRESS if wifi else home_network_address()
        start, secrets = f"http://{authority(host or LOOPBACK, server.port)}", server.access.secrets
        links = f"{start}/{secrets[Role.PHONE]}/", f"{start}/{secrets[Role.TELEVISION]}/"
        return Invitation(*links, host is not None, wifi)

    def switch_on(self) -> None:
        # Most evenings nobody shares, and the server's library then costs neither memory nor a slower start.
        from companion.web.server import PageServer

        with self._switching:
            if self._served and not self._server:
                self._server = PageServer(*self._served, self._address)

    def switch_off(self) -> None:
        with self._switching:
            server, self._server = self._server, None
            if server:
                server.close()
        self.close_wifi()

    def open_wifi(self) -> None:
        with self._switching:
            self._wifi = self._wifi or hotspot.open_hotspot()

    def close_wifi(self) -> None:
        with self._switching:
            if self._wifi:
                hotspot.close_hotspot()
                self._wifi = None
