"""--share, for play, demo and watch: the page for phones and a television."""

import io
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import TYPE_CHECKING

import click

from companion.web.addresses import ListenAddress, parse_listen_address

if TYPE_CHECKING:
    from companion.presenter.presenter import Presenter
    from companion.presenter.share_control import Invitation
    from companion.ui.app import Touchscreen
    from companion.web.box import SharedBox
    from companion.web.share import Share

share_option = click.option(
    "--share",
    metavar="[HOST:PORT]",
    is_flag=False,
    flag_value="",
    callback=lambda _context, _option, text: None if text is None else parse_listen_address(text),
    help="Also serve the page for phones, and print its address on standard error.",
)


class Sharing:
    """One page for all the screens of a command. Without an address, it waits for the Share button."""

    def __init__(self, address: ListenAddress | None = None) -> None:
        from companion.web.share import Share

        self._share, self._is_due = Share(address or ListenAddress()), address is not None

    def close(self) -> None:
        self._share.switch_off()

    @contextmanager
    def serving(self, presenter: "Presenter", box: "SharedBox") -> Iterator["Share"]:
        with self._share.serving(presenter, box):
            if self._is_due:
                self._is_due = False
                self._share.switch_on()
                if invitation := self._share.invitation():
                    _print_invitation(invitation)
            yield self._share


@contextmanager
def sharing_screen(screen: "Touchscreen", sharing: Sharing | None) -> Iterator[None]:
    from companion.cli.shared_boxes import ScreenBox

    with (
        nullcontext(sharing) if sharing else closing(Sharing()) as page,
        page.serving(screen.presenter, ScreenBox(screen.services)) as share,
    ):
        screen.services.share = share
        yield


def _print_invitation(invitation: "Invitation") -> None:
    """Never logged, since it holds the secrets."""
    click.echo(f"For phones: {invitation.phones}\nFor a television: {invitation.television}", err=True)
    if not invitation.has_network:
        click.echo("level8: this computer is on no network, so the links open only on itself", err=True)
    elif sys.stderr.isatty():
        import segno

        segno.make_qr(invitation.phones).terminal(code := io.StringIO(), compact=True)
        # The blocks are the code's light parts, also in a terminal with a light background.
        for line in code.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black", err=True)
