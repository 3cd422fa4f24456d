"""The one place between the running game and its front ends."""

import random
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from msgspec import structs

from companion.errors import BadInputError
from companion.live.loop import Live
from companion.live.snapshot import LiveSnapshot
from companion.presenter import commands, events
from companion.presenter.commands import Command
from companion.presenter.events import Event
from companion.presenter.guide import Guide
from companion.presenter.listener import Listener
from companion.presenter.news import news_between
from companion.presenter.situation import Manner, Situation
from companion.presenter.views import SceneKind, Update
from companion.rules import Setup, State, moves, new_game
from companion.rules.script import parse_move
from companion.rules.track import FIELDS, PIPS
from companion.store.people import People

_ANNOUNCED = (events.SkipPlayed, events.TurnMissed, events.MoveUndone)


class Presenter:
    """Any thread may call it, and every method returns at once.

    It alone decides whether the referee watches: while a game is open, not paused, followed move by move,
    and nobody has borrowed the camera.
    """

    def __init__(self, live: Live, manner: Manner | None = None) -> None:
        self.live = live
        self._lock = threading.RLock()
        manner = manner or Manner()
        self._situation = Situation(live.snapshot, manner, guide=Guide(frozenset(manner.explained)))
        self._listeners: list[Listener] = []
        self._event_ids = count(1)
        self._borrowers = 0
        self._resting: bool | None = None
        live.subscribe(self.follow)
        self._pause_if_needed()

    @property
    def snapshot(self) -> LiveSnapshot:
        """The newest facts, for what only the touchscreen does: the history, and the camera's view."""
        return self._situation.snapshot

    def listen(self, language: str, hear: Callable[[Update], object]) -> Listener:
        """`hear` is called on the listener's thread and in its language, first with the game as it is."""
        with self._lock:
            listener = Listener(language, hear, self._situation)
            self._listeners = [*(each for each in self._listeners if not each.closed), listener]
            return listener

    def close(self) -> None:
        with self._lock:
            for listener in self._listeners:
                listener.close()

    def set_manner(self, manner: Manner) -> None:
        """A guide that is switched on starts from what the manner says is explained."""
        with self._lock:
            last = self._situation
            guide = last.guide if manner.guided == last.manner.guided else Guide(frozenset(manner.explained))
            self._change(manner=manner, guide=guide)

    def know(self, people: People) -> None:
        """The household, whose symbols the players get."""
        self._change(people=people)

    def start(self, setup: Setup, first_moves: Sequence[moves.Move] = ()) -> None:
        self.live.new_game(setup, first_moves)
        self.pause(False)

    def resume(self, game_id: int | None = None, *, paused: bool = False) -> None:
        """Without an id, the newest unfinished game."""
        self.pause(True)
        self.live.resume(game_id)
        self.pause(paused)

    def pause(self, paused: bool) -> None:
        self._change(paused=paused)

    def borrow_camera(self, borrowed: bool) -> None:
        """While a level is checked or the table is set up, what lies there is not judged."""
        with self._lock:
            self._borrowers += 1 if borrowed else -1
            self.live.checking(self._borrowers > 0)

    def send(self, command: Command) -> bool:
        """False if it is stale already. Raises `BadInputError` for one that no view could have offered."""
        with self._lock:
            state = self.snapshot.state
            if state is None or command.revision != self.snapshot.state_id:
                return False
            if not (self._of_the_game(command, state) or self._of_a_call(command)):
                self._of_the_screen(command, state)
            return True

    def _of_the_game(self, command: Command, state: State) -> bool:
        live, revision = self.live, command.revision
        match command:
            case commands.PlayMove(_, statement):
                live.play(parse_move(statement, state), revision)
            case commands.RollForMe():
                live.play(moves.Roll((random.choice(PIPS), random.choice(PIPS))), revision)
            case commands.Undo():
                live.undo(revision)
            case commands.Redo():
                live.redo(revision)
            case commands.CorrectMove(_, index, statement, keep_results):
                before = self._state_before(index, state)
                live.correct(
                    index, parse_move(statement, before) if statement else None, revision, keep_results
                )
            case commands.ConfirmRound():
                live.confirm_round(revision)
            case commands.NotOut():
                live.not_out(revision)
            case commands.JudgeNow():
                live.judge_now(revision)
            case _:
                return False
        return True

    def _of_a_call(self, command: Command) -> bool:
        live, revision = self.live, command.revision
        match command:
            case commands.AnswerQuestion(_, asked, index):
                for question in (each for each in self.snapshot.questions if each.id == asked):
                    if index not in range(len(question.options)):
                        raise BadInputError("the question has no such answer")
                    live.answer(asked, question.options[index], revision)
            case commands.NameCard(_, asked, named):
                live.answer(asked, named, revision)
            case commands.PutRight(_, foul):
                live.put_right(foul, revision)
            case commands.LetStand(_, foul):
                live.let_stand(foul, revision)
            case commands.CorrectReading(_, foul, card_id, card):
                live.misread(foul, card_id, card, revision)
            case commands.CorrectTower(_, foul, field):
                if field not in FIELDS:
                    raise BadInputError("the board has no such field")
                live.tower_misread(foul, field, revision)
            case _:
                return False
        return True

    def _of_the_screen(self, command: Command, state: State) -> None:
        situation = self._situation
        if isinstance(command, commands.SetPaused):
            self.pause(command.paused)
        elif isinstance(command, commands.TipUnderstood) and command.lesson == situation.guide.lesson:
            self._change(guide=situation.guide.understood())
        elif isinstance(command, commands.NextRound):
            self._change(seen_round=state.last_round)
        elif isinstance(command, commands.PutOffLevel):
            # Where only the levels are tracked nothing depends on them, so one tap is enough for all.
            asked = state.levels_to_ask()
            meant = (
                each for each in asked if situation.levels_only or each == (command.side, command.number)
            )
            self._change(put_off=situation.put_off | {(state.round, *each) for each in meant})

    def _state_before(self, index: int, state: State) -> State:
        history = self.snapshot.history
        if index not in range(len(history)):
            raise BadInputError("the game has no such move")
        return history[index - 1].state if index else new_game(state.setup)

    def _change(self, **changes: Any) -> None:
        with self._lock:
            self._publish(replace(self._situation, **changes), ())

    def _pause_if_needed(self) -> None:
        resting = self._situation.paused or self._situation.wants_levels_only
        if resting != self._resting:
            self._resting = resting
            self.live.pause(resting)

    def follow(self, snapshot: LiveSnapshot) -> None:
        """Hears each change of the running game."""
        with self._lock:
            last = self._situation
            news = [
                structs.replace(e, id=next(self._event_ids)) for e in news_between(last.snapshot, snapshot)
            ]
            if snapshot.opening != last.snapshot.opening:
                self._publish(
                    Situation(snapshot, last.manner, last.people, last.paused, Guide(last.guide.explained)),
                    news,
                )
                return
            announced: tuple[Event, ...] = tuple(event for event in news if isinstance(event, _ANNOUNCED))
            if not announced and snapshot.state == last.snapshot.state:
                announced = last.announced
            self._publish(replace(last, snapshot=snapshot, announced=announced), news)

    def _publish(self, situation: Situation, news: Sequence[Event]) -> None:
        ruling = situation.snapshot.ruling
        if situation.manner.guided and ruling and situation.scene(ruling) is SceneKind.TURN:
            situation = replace(situation, guide=situation.guide.following(ruling.state))
        self._situation = situation
        self._pause_if_needed()
        for listener in self._listeners:
            listener.post(situation, news)
