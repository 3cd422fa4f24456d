"""What `level8 watch` prints: the presenter's events, each with the frame that brought it."""

import json

import click

from companion.presenter import events
from companion.presenter.events import Event
from companion.presenter.views import Update
from companion.rules import State
from companion.rules.script import summary, write_move

Facts = dict[str, str | list[str] | None]


class EventPrinter:
    def __init__(self, *, as_json: bool) -> None:
        self.frame = ""
        # Set once nobody reads the output any more.
        self.broken: BrokenPipeError | None = None
        self._as_json = as_json
        self._warning = ""

    def hear(self, update: Update) -> None:
        try:
            for event in update.events:
                if facts := self._facts(event):
                    self._say(facts)
        except BrokenPipeError as error:
            self.broken = error

    def say_state(self, state: State) -> None:
        if self._as_json:
            click.echo(json.dumps({"state": summary(state)}))
            return
        levels = ", ".join(f"{player.name} on level {player.level}" for player in state.players)
        standing = f"{state.winner} has won" if state.winner else f"{state.turn} to play"
        click.echo(f"Round {state.round}, {standing}: {levels}.")

    def warn(self, text: str) -> None:
        if text != self._warning:
            click.echo(f"level8: {text}", err=True)
        self._warning = text

    def _facts(self, event: Event) -> Facts:
        match event:
            case events.MoveLogged(move=move):
                return {"move": write_move(move)}
            case events.MoveWithdrawn(move=move):
                return {"withdrawn": write_move(move)}
            case events.FoulCalled(foul, remedies, kept):
                player: Facts = {"player": foul.player or None} if self._as_json else {}
                return {
                    "foul": event.text,
                    **player,
                    "reason": event.reason,
                    "remedies": list(remedies),
                    "picture": kept,
                }
            case events.QuestionAsked(options=options):
                return {"question": event.text, "options": list(options)}
            case events.Reminded() | events.ViewHindered():
                return {"reminder" if isinstance(event, events.Reminded) else "advice": event.text}
        return {}

    def _say(self, facts: Facts) -> None:
        if self._as_json:
            click.echo(json.dumps({"frame": self.frame, **facts}))
            return
        for kind, fact in facts.items():
            if fact:
                click.echo(f"{self.frame}  {kind}: {fact if isinstance(fact, str) else ' / '.join(fact)}")
