"""level8 watch: referees a game without a window."""

from contextlib import closing, nullcontext
from pathlib import Path

import click

from companion.cli.share import Sharing, share_option
from companion.cli.status import Status
from companion.errors import BadInputError
from companion.web.addresses import ListenAddress


@click.command()
@click.option(
    "--camera", "source", required=True, metavar="SOURCE", help="auto, picamera, usb[:N], a URL or a path."
)
@click.option("--game", required=True, type=Path, metavar="SCRIPT", help="The game so far, or its header.")
@click.option("--table", required=True, metavar="NAME", help="A taught table.")
@click.option("--deck", default="level8", show_default=True, metavar="NAME", help="The deck in play.")
@click.option("--record", type=Path, metavar="FOLDER", help="Keep the still frames, to replay with --camera.")
@click.option("--stages", type=Path, metavar="FOLDER", help="Keep pictures of what each stage saw last.")
@click.option("--speak", is_flag=True, help="Say everything aloud, in the language of the settings.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
@share_option
def command(
    source: str,
    game: Path,
    table: str,
    deck: str,
    record: Path | None,
    stages: Path | None,
    speak: bool,
    as_json: bool,
    share: ListenAddress | None,
) -> Status:
    """Referee a game from a camera, a video or a folder of photos.

    Prints each move, foul and question, and the game's state when the source ends or on Ctrl-C.
    A camera that is missing or busy is waited for.
    """
    from companion.camera.mirrored import Unmirrored
    from companion.camera.sources import open_camera
    from companion.cli.allocator import return_large_blocks
    from companion.cli.aloud import speaking_aloud
    from companion.cli.event_printer import EventPrinter
    from companion.cli.following import FrameFollower
    from companion.cli.shared_boxes import WatchBox
    from companion.live.camera_loop import table_reader
    from companion.live.loop import Live
    from companion.live.recording import Recorder
    from companion.live.seating import check_seating, seated_in_order
    from companion.presenter.presenter import Presenter
    from companion.rules.moves import SetLevelsOnly
    from companion.rules.script import replay
    from companion.store.game import Game
    from companion.store.home import data_home
    from companion.store.profiles import load_deck, load_table
    from companion.store.script_files import load_script
    from companion.store.settings import load_settings
    from companion.wording.refusals import refusal_text

    script, profile, cards = load_script(game), load_table(table), load_deck(deck)
    if (reached := replay(script)).refusal:
        raise BadInputError(f"{game}, line {reached.line}: {refusal_text(reached.refusal)}")
    played = Game(seated_in_order(script.setup))
    played.play(*script.moves)
    if played.state.setup.levels_only:
        played.play(SetLevelsOnly(False))
    check_seating(played.state, profile)
    if source.lower() == "none":
        raise BadInputError("watch needs a camera: auto, picamera, usb[:N], a URL or a path")
    return_large_blocks(16 * 2**20)  # With no window there is memory to spare, even for a webcam's frames.
    reader = table_reader(profile, cards, tuple(each.colour for each in played.state.players if each.colour))
    settings = load_settings().settings
    camera = open_camera(source, mains_hz=settings.mains_hz)
    camera = Unmirrored(camera) if settings.mirrored_camera == source else camera
    with (
        closing(camera),
        Live(fouls=data_home() / "fouls") as live,
        closing(Presenter(live)) as presenter,
        speaking_aloud(presenter, settings) if speak else nullcontext() as finish_speaking,
        closing(Sharing(share)) as sharing,
        sharing.serving(presenter, WatchBox(settings, cards, script.setup)),
    ):
        recorder = Recorder(record, played.export()) if record else None
        printer = EventPrinter(as_json=as_json)
        live.follow(played)
        status = FrameFollower(presenter, reader, printer, recorder, stages).follow(camera)
        if finish_speaking and status is Status.DONE:
            finish_speaking()
    printer.say_state(played.state)
    return status
