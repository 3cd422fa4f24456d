"""level8 replay: plays a script through the rules."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.status import Status

if TYPE_CHECKING:
    from companion.rules.state import State


@click.command()
@click.argument("script", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print the state as JSON.")
def command(script: Path, as_json: bool) -> Status:
    """Play a game script, and show the state that it reaches.

    The first line against the rules stops it. SCRIPT may be - for standard input.
    """
    from companion.rules.script import replay, summary
    from companion.store.script_files import load_script, read_script
    from companion.wording.refusals import refusal_text

    played = replay(read_script(sys.stdin.buffer) if str(script) == "-" else load_script(script))
    refused = played.refusal and {"line": played.line, "reason": refusal_text(played.refusal)}
    if as_json:
        click.echo(json.dumps({**summary(played.state), "refused": refused}))
    else:
        click.echo("\n".join(_described(played.state)))
        if refused:
            click.echo(f"Line {refused['line']} is refused. {refused['reason']}")
    return Status.AGAINST_THE_RULES if refused else Status.DONE


def _described(state: "State") -> list[str]:
    from companion.rules.notation import write_cards

    standing = f"{state.winner} has won" if state.winner else f"{state.turn} to {state.step}"
    lines = [f"Round {state.round}, dealt by {state.dealer}: {standing}."]
    width = max(map(len, state.names))
    for player in state.players:
        facts = [f"level {player.level}", f"hand {player.hand:2}"]
        if player.field is not None:
            facts.append(f"field {player.field:2}")
        if player.skipped:
            facts.append("skipped")
        if player.groups:
            facts.append(" | ".join(write_cards(group.in_order) for group in player.groups))
        lines.append("  ".join(["", player.name.ljust(width), *facts]))
    return lines
