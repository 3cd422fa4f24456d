"""Fields as players know them: by their action, and by how many steps lead there."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.presenter.events import Reach
from companion.presenter.players import stone_colours
from companion.presenter.views import FieldView, TrackView
from companion.referee.field_names import name_fields
from companion.referee.ruling import NamedField
from companion.rules import State, Step, legal_moves
from companion.rules.track import free_fields
from companion.wording.actions import action_name, action_text


def reach(state: State) -> tuple[Reach, ...]:
    """The fields among which the player in turn is choosing."""
    return measured(state, (field for field, _action in legal_moves(state).fields))


def measured(state: State, fields: Iterable[int], player: str | None = None) -> tuple[Reach, ...]:
    """Steps count from the player's tower, and jump the other towers."""
    mover = state.player(player) if player else state.current
    start, track = mover.field or 0, state.setup.track or ()
    others = {each.field for each in state.players if each is not mover and each.field is not None}

    def steps(field: int) -> int:
        return 0 if field == start else free_fields(start, others - {field}).index(field) + 1

    return tuple(Reach(field, steps(field), track[field]) for field in fields)


def reaches_of(named: Iterable[NamedField]) -> tuple[Reach, ...]:
    return tuple(Reach(each.field, each.ahead, each.action) for each in named)


def misplaced_view(state: State, player: str, wrong: int, fields: Iterable[int]) -> TrackView:
    """The player's tower is shown on the field `wrong`, where it stands."""
    moved = state.with_player(replace(state.player(player), field=wrong)) if player in state.names else state
    return track_view(moved, reaches_of(name_fields(state, wrong, fields)), wrong)


def reach_text(reached: Reach, step: Step = Step.MOVE) -> str:
    """An action that is named on a `choice` field has no steps."""
    name = action_name(reached.action)
    return f"{reached.steps}: {name}" if step is Step.MOVE else name


def field_view(reached: Reach) -> FieldView:
    action = reached.action
    return FieldView(reached.field, reached.steps, action, action_name(action), action_text(action))


def track_view(state: State, reached: Iterable[Reach] = (), wrong: int | None = None) -> TrackView:
    colours = stone_colours(state)
    towers = tuple((player.field or 0, colours[player.name]) for player in state.players)
    dice = () if state.step is Step.ROLL else state.dice or (None, None)
    return TrackView(state.setup.track or (), towers, tuple(map(field_view, reached)), dice, wrong)
