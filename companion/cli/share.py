"""--share, for play, demo and watch: the page for phones and a television."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from companion.web.addresses import ListenAddress, parse_listen_address

if TYPE_CHECKING:
    from companion.presenter.presenter import Presenter
    from companion.presenter.share_control import Invitation
    from companion.rules import Setup
    from companion.store.settings import Settings
    from companion.table.deck import DeckProfile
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


@contextmanager
def sharing_screen(screen: "Touchscreen", address: ListenAddress | None) -> Iterator["Share"]:
    """Without an address, sharing waits for the screen's Share button."""
    from companion.cli.shared_boxes import ScreenBox

    with _sharing(screen.presenter, ScreenBox(screen.services), address) as share:
        screen.services.share = share
        yield share


@contextmanager
def sharing_watch(
    presenter: "Presenter",
    settings: "Settings",
    deck: "DeckProfile",
    setup: "Setup",
    address: ListenAddress | None,
) -> Iterator["Share"]:
    from companion.cli.shared_boxes import WatchBox

    with _sharing(presenter, WatchBox(settings, deck, setup), address) as share:
        yield share


@contextmanager
def _sharing(presenter: "Presenter", box: "SharedBox", address: ListenAddress | None) -> Iterator["Share"]:
    from companion.web.share import Share

    share = Share(presenter, box, address or ListenAddress())
    try:
        if address:
            share.switch_on()
        if invitation := share.invitation():
            _print_invitation(invitation)
        yield share
    finally:
        share.switch_off()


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
