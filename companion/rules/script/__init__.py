"""A game as text, one statement a line."""

from companion.rules.script.reading import Replay, Script, parse_move, parse_script, replay, summary
from companion.rules.script.writing import write_header, write_move, write_script

__all__ = [
    "Replay",
    "Script",
    "parse_move",
    "parse_script",
    "replay",
    "summary",
    "write_header",
    "write_move",
    "write_script",
]
