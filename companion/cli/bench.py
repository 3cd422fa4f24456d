"""level8 bench: times the reading of a simulated table on this machine."""

import json
import os
import platform
from dataclasses import asdict

import click

from companion.cli.status import Status


@click.command()
@click.option("--quick", is_flag=True, help="Two players at 4 megapixels, not six at 12.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(quick: bool, as_json: bool) -> Status:
    """Measure how fast this machine reads a table. Needs no camera or screen."""
    from companion.camera.sources import pi_model
    from companion.cli.checkup.machine import check_heat, check_power
    from companion.cli.checkup.timing import CAMERA_MODULE_3, time_reading

    players, (width, height) = (2, (2400, 1800)) if quick else (6, CAMERA_MODULE_3)
    machine = f"{pi_model() or platform.machine()}, {os.cpu_count()} cores"
    if not as_json:
        click.echo(f"{machine}. A simulated table of {players} players, {width} x {height} pixels.")
    timing = time_reading(players, (width, height))
    # Measured afterwards, since heat and a weak supply show under load and slow a Pi down.
    warnings = [f"{found.detail} {found.remedy}" for found in (*check_heat(), *check_power()) if found.remedy]
    if as_json:
        click.echo(json.dumps({"machine": machine, **asdict(timing), "warnings": warnings}))
        return Status.DONE
    found = f"{timing.cards_read} of {timing.cards_laid} cards found"
    lines = [
        f"The whole table  {timing.table_seconds:.2f} s ({found})",
        f"A usual move     {timing.move_seconds:.2f} s (the slowest {timing.slowest_move_seconds:.2f} s)",
        f"A still table    {timing.still_core_share:.1%} of one core",
    ]
    click.echo("\n".join([*lines, *warnings]))
    return Status.DONE
