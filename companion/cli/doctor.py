"""level8 doctor: checks the set-up, and says how to mend what is wrong."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from companion.cli.checkup.finding import Finding, Severity
from companion.cli.status import Status

CHECKS = ("camera", "display", "models", "speech", "storage", "heat", "power")
_COLOURS = {Severity.OK: "green", Severity.WARNING: "yellow", Severity.PROBLEM: "red", Severity.SKIPPED: None}


@click.command()
@click.option("--camera", metavar="SOURCE", help="Check this camera or photo, not the one in the settings.")
@click.option("--deck", metavar="NAME", help="The deck on the table, if not the one in the settings.")
@click.option(
    "--only", multiple=True, type=click.Choice(CHECKS, case_sensitive=False), help="May be repeated."
)
@click.option(
    "--save", type=click.Path(dir_okay=False, path_type=Path), help="Keep the camera's picture here."
)
@click.option("--replace", is_flag=True, help="Overwrite the file of --save if it exists.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as a JSON list.")
def command(
    camera: str | None,
    deck: str | None,
    only: tuple[str, ...],
    save: Path | None,
    replace: bool,
    as_json: bool,
) -> Status:
    """Check the camera, display, models, speech, storage, heat and power.

    Lay a few cards face up first: scale and focus are measured on them. The speech check is heard aloud.
    """
    from companion.store.outputs import output_path

    if save:
        save = output_path(save, replace=replace)
    findings = []
    for check in CHECKS:
        if check in only or not only:
            for finding in _run(check, camera, deck, save):
                findings.append(finding)
                if not as_json:
                    _show(finding)
    if as_json:
        click.echo(json.dumps([asdict(finding) for finding in findings]))
    return Status.NEEDS_MENDING if any(found.state is Severity.PROBLEM for found in findings) else Status.DONE


def _run(check: str, source: str | None, deck: str | None, save: Path | None) -> Iterator[Finding]:
    try:
        if check == "camera":
            from companion.cli.checkup.camera import check_camera

            yield from check_camera(source, deck, save)
        elif check == "models":
            from companion.cli.checkup.models import check_models

            yield from check_models()
        elif check == "speech":
            from companion.cli.checkup.speech import check_speech

            yield from check_speech()
        else:
            from companion.cli.checkup.machine import check_display, check_heat, check_power
            from companion.cli.checkup.storage import check_storage

            checks = {
                "display": check_display,
                "storage": check_storage,
                "heat": check_heat,
                "power": check_power,
            }
            yield from checks[check]()
    except ImportError as error:
        cause = " ".join(str(error).split())
        yield Finding(
            check, Severity.PROBLEM, f"A library cannot be loaded: {cause}", "Install the companion again."
        )


def _show(finding: Finding) -> None:
    state = click.style(f"{finding.state:<8}", fg=_COLOURS[finding.state])
    click.echo(f"{state} {finding.check:<8} {finding.detail}")
    if finding.remedy:
        click.echo(f"{'':<18}{finding.remedy}")
