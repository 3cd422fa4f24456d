"""Which of its faces the play screen shows."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from companion.live.snapshot import Snapshot
from companion.referee.ruling import Ruling
from companion.rules import State, apply, moves
from companion.rules.state import Advance, RoundResult
from companion.ui.models.names import stone_colours
from companion.ui.models.play_view import deal_text
from companion.wording.language import _


class Scene(Enum):
    VICTORY = auto()
    PAUSE = auto()
    FOUL = auto()
    QUESTION = auto()
    ROUND_END = auto()
    LEVEL_TO_ASK = auto()
    LEVELS_ONLY = auto()
    TURN = auto()


class RoundView(NamedTuple):
    title: str
    advances: tuple[tuple[Advance, str], ...]
    advice: str
    provisional: bool


class Climb(NamedTuple):
    """A player's level before each round and after the last, from the round in which they joined."""

    name: str
    colour: str
    first_round: int
    levels: tuple[int, ...]


@dataclass
class Scenes:
    """Remembers what the table has tapped away."""

    seen_round: RoundResult | None = None
    put_off: set[tuple[int, int, int]] = field(default_factory=set)

    def scene(self, snapshot: Snapshot, ruling: Ruling, levels_only: bool) -> Scene:
        scenes = {
            Scene.VICTORY: ruling.state.winner,
            Scene.PAUSE: snapshot.paused and not levels_only,
            Scene.FOUL: ruling.fouls,
            Scene.QUESTION: ruling.question,
            Scene.ROUND_END: ruling.going_out or self._round_has_just_ended(snapshot, ruling),
            Scene.LEVELS_ONLY: levels_only,
            Scene.LEVEL_TO_ASK: self.level_to_ask(ruling.state),
        }
        return next((scene for scene, due in scenes.items() if due), Scene.TURN)

    def level_to_ask(self, state: State) -> tuple[int, int] | None:
        """One that was put off is asked again in the next round."""
        return next(
            (each for each in state.levels_to_ask() if (state.round, *each) not in self.put_off), None
        )

    def _round_has_just_ended(self, snapshot: Snapshot, ruling: Ruling) -> bool:
        """It clears by itself with the next round's first move, so that a clean game needs no tap."""
        state = ruling.state
        if state.last_round is None or state.last_round == self.seen_round:
            return False
        played = (each.move for each in snapshot.history if each.round == state.round)
        return not any(isinstance(move, moves.TurnMove) for move in (*played, *ruling.provisional))


def round_view(ruling: Ruling) -> RoundView:
    state, result = ruling.state, ruling.going_out or ruling.state.last_round
    assert result is not None
    colours = stone_colours(state)
    title = _("{name} is out!").format(name=result.out) if result.out else _("The round is over")
    if state.setup.has_board:
        advice = _("Move your level indicator and level stone to the gold number.")
    else:
        advice = _("Slide your level indicator to the gold number.")
    after = apply(state, moves.EndRound(result.out)) if ruling.going_out else state
    if isinstance(after, State) and not after.winner:
        advice += " " + deal_text(after)
    advances = tuple((each, colours[each.name]) for each in result.advances if each.name in colours)
    return RoundView(title, advances, advice, ruling.going_out is not None)


def climbs(state: State, rounds: tuple[RoundResult, ...]) -> tuple[Climb, ...]:
    found = []
    for name, colour in stone_colours(state).items():
        own = [(result.round, each) for result in rounds for each in result.advances if each.name == name]
        if own:
            found.append(
                Climb(name, colour, own[0][0], (own[0][1].before, *(each.after for _n, each in own)))
            )
    return tuple(found)
