"""Puts a game's whole view together, in the language in use."""

from companion.presenter.calls import deal_text, foul_view, question_view, round_view
from companion.presenter.fields import measured, misplaced_view, reach, reaches_of, track_view
from companion.presenter.notices import camera_leads, notice, status
from companion.presenter.offers import turn_offers
from companion.presenter.players import group_views, player_views
from companion.presenter.situation import Situation
from companion.presenter.tips import tip
from companion.presenter.views import GameView, Headline, LevelQuestion, RoundView, SceneKind, TrackView
from companion.referee.ruling import Piece, Ruling, Wait
from companion.wording.actions import step_text
from companion.wording.language import _


def game_view(situation: Situation) -> GameView | None:
    snapshot, ruling = situation.snapshot, situation.snapshot.ruling
    if ruling is None:
        return None
    state, revision, scene = ruling.state, snapshot.state_id, situation.scene(ruling)
    leads, levels_only = camera_leads(snapshot, ruling), situation.levels_only
    round_end = round_view(revision, ruling) if scene is SceneKind.ROUND_END else None
    asked, lesson = situation.level_to_ask(state), situation.guide.lesson
    return GameView(
        revision=revision,
        opening=snapshot.opening,
        game_id=snapshot.game_id,
        state=state,
        scene=scene,
        headline=_headline(ruling, scene, round_end, levels_only),
        goal=state.setup.goal,
        players=player_views(state, situation.people.symbols(state.names, snapshot.game_id), levels_only),
        groups=group_views(state, ruling.laying),
        track=_track(ruling) if state.setup.track else None,
        offers=()
        if levels_only or scene is SceneKind.PAUSE
        else turn_offers(ruling, revision, by_camera=leads),
        notice=notice(situation, ruling),
        status=status(snapshot, ruling),
        tip=tip(lesson, state, revision) if lesson and scene is SceneKind.TURN else None,
        explained=tuple(sorted(situation.guide.explained)),
        foul=foul_view(situation, state, ruling.fouls[0]) if ruling.fouls else None,
        question=question_view(revision, state, ruling.question) if ruling.question else None,
        round_end=round_end,
        level_question=_level_question(*asked) if asked else None,
        camera_leads=leads,
        levels_only=levels_only,
        gentle=situation.manner.gentle,
        can_undo=snapshot.can_undo,
    )


def _headline(ruling: Ruling, scene: SceneKind, round_end: RoundView | None, levels_only: bool) -> Headline:
    state, waiting = ruling.state, ruling.waiting
    number = _("Round {number}").format(number=state.round)
    if state.winner:
        return Headline(_("{name} wins!").format(name=state.winner), "", state.winner)
    if round_end:
        result = ruling.going_out or state.last_round
        return Headline(round_end.title, "", result.out if result and result.out in state.names else None)
    if levels_only:
        return Headline(number, deal_text(state))
    title = _("{name}, your turn").format(name=state.current.name)
    for_others = _("{name}'s turn").format(name=state.current.name)
    if waiting and waiting.what is Wait.EITHER_TURN:
        title = for_others = _("{name}, or already {other}").format(name=waiting.player, other=waiting.other)
    # While something else is to be settled first, the step would mislead.
    step = step_text(state.step, laid=state.current.laid)
    text = f"{number}  ·  {step}" if scene is SceneKind.TURN else number
    return Headline(title, text, state.current.name, for_others)


def _track(ruling: Ruling) -> TrackView:
    """It marks where a tower belongs that is to be moved, or else the fields to choose from."""
    state = ruling.state
    for remedy in ruling.waiting.remedies if ruling.waiting else ():
        if remedy.fields:
            return track_view(
                state, reaches_of(remedy.named_fields) or measured(state, remedy.fields, remedy.player)
            )
    first = ruling.reminders[0] if ruling.reminders else None
    if first and first.piece is Piece.TOWER:
        return misplaced_view(state, first.player, first.seen, [first.wanted])
    return track_view(state, reach(state))


def _level_question(side: int, number: int) -> LevelQuestion:
    title = (
        _("Level {number} on the one-star side") if side == 1 else _("Level {number} on the two-star side")
    )
    return LevelQuestion(side, number, title.format(number=number))
