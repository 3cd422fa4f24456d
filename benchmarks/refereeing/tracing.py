"""Prints some turns of a game: what was played, what was new in each view, and the referee's rulings."""

from companion.referee.referee import Referee
from companion.rules import Setup, write_move
from companion.rules.moves import Move
from companion.sim.scene_maker import Shot
from companion.table.table_view import PileView, SeatView, TableView
from companion.table.view import SeenCard


class Tracer:
    def __init__(self, setup: Setup, turns: range) -> None:
        self._names = {(each.seat or 1) - 1: each.name for each in setup.players}
        self._turns, self._turn = turns, 0
        self._places: dict[str, str] = {}
        self._log: list[Move] = []
        self._ruled = ""

    def say(self, line: str) -> None:
        if self._turn in self._turns:
            print(line)

    def shot(self, turn: int, shot: Shot, *, lost: bool) -> None:
        if turn == self._turns.start != self._turn:
            print("On the table:", "; ".join(f"{place} {seen}" for place, seen in self._places.items()))
        self._turn, event = turn, shot.event
        played = "between steps"
        if event:
            played = f"{event.player} {event.what.name} {write_move(event.move) if event.move else ''}"
            played += f" ({event.foul.name})" if event.foul else ""
        self.say(f"turn {turn}: {played}, {'FRAMES LOST' if lost else f'rests {shot.seconds:.0f} s'}")

    def view(self, view: TableView, referee: Referee) -> None:
        places = {"dice": " ".join(f"{d.die.value}:{d.die.confidence:.2f}@{d.since}" for d in view.dice)}
        if view.stones:
            places |= {"towers": str(dict(view.stones.track)), "levels": str(dict(view.stones.levels))}
            places["hidden fields"] = str(sorted(view.stones.hidden_fields))
        places |= {"draw": _pile(view.draw) if view.draw else "", "elsewhere": str(len(view.elsewhere))}
        for seat, name in self._names.items():
            places |= {
                f"{name}'s pile": _pile(view.discards[seat]),
                f"{name}'s seat": _seat(view.seats[seat]),
            }
        new = [f"{place} {seen}" for place, seen in places.items() if self._places.get(place) != seen]
        self._places = places
        self.say(f"    view {view.number}{' moving' * view.moving}: {'; '.join(new)}")
        self.ruling(referee)

    def ruling(self, referee: Referee) -> None:
        ruling, log = referee.ruling, referee.moves
        same = next((n for n, (a, b) in enumerate(zip(self._log, log, strict=False)) if a != b), len(log))
        for word, changed in (("WITHDRAWN", self._log[same:]), ("logged", log[min(same, len(self._log)) :])):
            if changed:
                self.say(f"        {word}: {'; '.join(map(write_move, changed))}")
        ruled = f"turn of {ruling.state.turn} [{'; '.join(map(write_move, ruling.provisional))}]"
        ruled += f" {ruling.waiting.what.name}" if ruling.waiting else ""
        ruled += f", {len(ruling.fouls)} fouls" * bool(ruling.fouls) + ", asks" * bool(ruling.question)
        if ruled != self._ruled:
            self.say(f"        {ruled}")
        self._log, self._ruled = list(log), ruled


def _card(seen: SeenCard) -> str:
    if seen.readings and seen.presence * seen.readings[0].chance >= 0.97:
        return str(seen.card)
    readings = "/".join(f"{each.card}:{each.chance:.2f}" for each in seen.readings) or "?"
    return readings if seen.presence == 1 else f"{readings}(there {seen.presence:.2f})"


def _pile(pile: PileView) -> str:
    if pile.top is None:
        return pile.state.value
    return f"{_card(pile.top)}@{pile.since}" + "".join(f" over {_card(card)}" for card in pile.under)


def _seat(seat: SeatView) -> str:
    rows = [group.cards for group in seat.groups] + [(card,) for card in (*seat.lone, seat.skip) if card]
    doubts = "".join(f", doubt {_card(doubt.card)}" for doubt in seat.doubts)
    return f"[{' | '.join(' '.join(map(_card, row)) for row in rows)}]{doubts}{' hidden' * seat.hidden}"
