"""How often table vision errs during a game. The views that `rates` describes should hold no fewer errors."""

from collections import Counter
from collections.abc import Sequence

from benchmarks.refereeing.tally import Tally
from companion.rules.cards import SKIP, Card
from companion.sim.scene import Lie, Scene, SeatScene, SpotKind, TableSpot
from companion.sim.views_errors import Errors
from companion.table.table_view import PileState, TableView
from companion.table.view import SeenCard

_CLEAR = 0.97
# Each kind of error, and what it is a share of.
_SHARES = {
    "misread": "cards",
    "unclear": "cards",
    "unreadable": "cards",
    "missed": "cards",
    "phantom": "cards",
    "die_misread": "dice",
    "die_missed": "dice",
    "die_phantom": "dice",
    "tower_misread": "towers",
    "tower_missed": "towers",
}


class Misreadings:
    """Counts each new reading of a table at rest. Glare, which is injected apart, is left out."""

    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._last: dict[object, object] = {}

    def count(self, scene: Scene, view: TableView) -> None:
        if scene.swept:
            return
        covered = {(spot.where, spot.seat) for spot in (*scene.glasses, *scene.glare)}
        covered |= {(arm.over.where, arm.over.seat) for arm in scene.arms}
        hidden = False
        for number, (true, seat, pile) in enumerate(zip(scene.seats, view.seats, view.discards, strict=True)):
            if not seat.hidden and (SpotKind.GROUP, number) not in covered:
                laid = [seen for group in seat.groups for seen in group.cards]
                self._cards(("seat", number), _showing(true), [*laid, *seat.lone, *filter(None, [seat.skip])])
            if (SpotKind.PILE, number) not in covered:
                hidden |= pile.state is PileState.UNKNOWN
                if pile.state is not PileState.UNKNOWN:
                    top = [each.card.plain for each in true.pile[-1:]]
                    self._cards(("pile", number), top, [*filter(None, [pile.top])])
            hidden |= seat.hidden and not (covered & {(SpotKind.GROUP, number), (SpotKind.SEAT, number)})
        self._tally.count("views at rest")
        self._tally.count("views with a further place hidden", hidden)
        if scene.track and all(arm.over.where is SpotKind.SEAT for arm in scene.arms):
            self._board(scene, view, TableSpot(SpotKind.DICE) in (*scene.glasses, *scene.glare))

    def _is_new(self, place: object, reading: object) -> bool:
        new, self._last[place] = self._last.get(place) != reading, reading
        return new

    def _cards(self, place: object, true: Sequence[Card], seen: Sequence[SeenCard]) -> None:
        if not self._is_new(place, (true, seen)):
            return
        clear = [each for each in seen if each.readings and each.readings[0].chance * each.presence >= _CLEAR]
        wrong = (Counter(each.card for each in clear) - Counter(true)).total()
        phantoms, unreadable = max(0, len(seen) - len(true)), sum(not each.readings for each in seen)
        count = self._tally.count
        count("cards", len(true))
        count("misread", wrong)
        count("unreadable", unreadable)
        count("unclear", max(0, len(seen) - len(clear) - unreadable - phantoms))
        count("missed", max(0, len(true) - len(seen)))
        count("phantom", phantoms)

    def _board(self, scene: Scene, view: TableView, dice_covered: bool) -> None:
        count = self._tally.count
        values = [each.die.value for each in view.dice]
        if not dice_covered and self._is_new("dice", (scene.rolls, scene.dice, values)):
            count("dice", len(scene.dice))
            phantoms = max(0, len(values) - len(scene.dice))
            count("die_phantom", phantoms)
            count("die_misread", (Counter(values) - Counter(scene.dice)).total() - phantoms)
            count("die_missed", max(0, len(scene.dice) - len(values)))
        for colour, fields in scene.track.items():
            seen = set(view.stones.track.get(colour, ())) if view.stones else set()
            if self._is_new(colour, (fields, seen)):
                count("towers")
                count("tower_misread", bool(seen - {*fields}))
                count("tower_missed", seen < {*fields})


def _showing(seat: SeatScene) -> list[Card]:
    laid = [card for group in seat.groups for card in group.cards[-1 if group.lie is Lie.SQUARED else 0 :]]
    return [card.plain for card in (*laid, *seat.shown, *[SKIP] * seat.skip)]


def report_rates(tally: Tally, errors: Errors, hidden: float) -> None:
    """Prints the measured rates beside those that are put into views."""
    injected = {
        "misread": errors.misread,
        "unclear": sum(band.share for band in errors.doubtful_cards),
        "unreadable": errors.unreadable,
        "missed": errors.missed,
        "phantom": sum(band.share for band in errors.phantoms),
        "die_misread": errors.die_misread + sum(band.share * band.wrong for band in errors.doubtful_dice),
        "die_missed": errors.die_missed,
        "die_phantom": errors.die_phantom / 2,
        "tower_misread": errors.tower_misread,
        "tower_missed": errors.tower_missed,
    }
    rows = [(name, tally[of], injected[name]) for name, of in _SHARES.items()]
    rows.append(("views with a further place hidden", tally["views at rest"], hidden))
    for name, of, rate in rows:
        print(f"  {name:40}{tally[name]:6} of {of:<6} {tally[name] / max(of, 1):8.2%}  in views {rate:.2%}")
