"""The game itself: immutable states, moves and typed refusals. No I/O, clock or randomness.

The names below are the public API, described in docs/api.md.
"""

from companion.rules import faults, moves, refusals
from companion.rules.cards import Card, Colour
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.legal import LegalMoves, accepted_cards, legal_moves
from companion.rules.levels import Level
from companion.rules.matching import Fit, check_level
from companion.rules.notation import parse_card, parse_cards, parse_level
from companion.rules.script import parse_move, parse_script, replay, write_move, write_script
from companion.rules.setup import Entrant, HouseRules, Master, Setup
from companion.rules.state import State, Step, new_game
from companion.rules.track import Action

__all__ = [
    "Action",
    "Card",
    "Colour",
    "Entrant",
    "Fit",
    "HouseRules",
    "LegalMoves",
    "Level",
    "Master",
    "Refusal",
    "Setup",
    "State",
    "Step",
    "accepted_cards",
    "apply",
    "check_level",
    "faults",
    "legal_moves",
    "moves",
    "new_game",
    "parse_card",
    "parse_cards",
    "parse_level",
    "parse_move",
    "parse_script",
    "refusals",
    "replay",
    "write_move",
    "write_script",
]
