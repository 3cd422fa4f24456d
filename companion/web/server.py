"""Runs the site on a thread of its own, inside the one process."""

import asyncio
import logging
import threading
from concurrent.futures import Future

from aiohttp import web

from companion.presenter.presenter import Presenter
from companion.web.access import Access
from companion.web.addresses import ListenAddress, listen_on
from companion.web.box import SharedBox
from companion.web.site import Site

# aiohttp would log the line of a malformed request, and with it the secret. The site logs its own failures.
_SILENT = logging.Logger("silent", logging.CRITICAL + 1)
# A browser must be told of a refusal before its upload is cut off.
LINGER_SECONDS = 2


class PageServer:
    """Listens from the moment that it is made, with secrets of its own unless it is given an `access`."""

    def __init__(
        self, presenter: Presenter, box: SharedBox, address: ListenAddress, access: Access | None = None
    ) -> None:
        self._socket = listen_on(address)
        self._host = address.host
        self.port: int = self._socket.getsockname()[1]
        self.access = access or Access(address.host)
        self.site = Site(presenter, box, self.access)
        self._closing: Future[None] = Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve()], name="phones", daemon=True)
        self._thread.start()

    def close(self) -> None:
        if not self._closing.done():
            self._closing.set_result(None)
        self._thread.join()

    def for_another(self, presenter: Presenter, box: SharedBox) -> "PageServer":
        """A new one under the same links, once this one is closed."""
        return PageServer(presenter, box, ListenAddress(self._host, self.port), self.access)

    async def _serve(self) -> None:
        # Without aiohttp's router, which would answer some requests before the secret was checked.
        server = web.Server(
            self.site.answer,
            access_log=None,
            logger=_SILENT,
            lingering_time=LINGER_SECONDS,
            auto_decompress=False,
        )
        runner = web.ServerRunner(server, shutdown_timeout=0.05)
        await runner.setup()
        try:
            await web.SockSite(runner, self._socket).start()
            await asyncio.wrap_future(self._closing)
        finally:
            await runner.cleanup()
            self.site.close()
