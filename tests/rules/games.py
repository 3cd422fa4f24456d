"""Short ways to set up a game in a test."""

from companion.rules import Refusal, apply, parse_move, replay

TRACK = (
    "track draw1 draw1 draw2 again swap all joker ask show choice draw1 draw2 again swap"
    " all joker ask show choice draw1 draw1 draw2 again swap joker ask choice draw1"
)
CARDS = "edition cards; players Ann Ben Cy"
BOARD = (
    f"edition board; players Ann Ben Cy; {TRACK}; levels 1 set3+run3 set3 run3 colour3 run7 run7 set3 set3"
)


def played(*statements):
    """The state after statements, which semicolons may separate."""
    result = replay(";".join(statements).replace(";", "\n"))
    assert result.refusal is None, result.refusal
    return result.state


def refusal_of(state, statement):
    result = apply(state, parse_move(statement, state))
    assert isinstance(result, Refusal)
    return result


def hands(state):
    return [player.hand for player in state.players]


def levels(state):
    return [player.level for player in state.players]
