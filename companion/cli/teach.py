"""level8 teach: learns an owner's deck or table."""

import click

from companion.cli import teach_deck, teach_table

command = click.Group(
    "teach",
    {"deck": teach_deck.command, "table": teach_table.command},
    help="Learn your own deck or table from photos.",
)
