"""A table that a test plays on step by step, with a referee above it that gets flawless views."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import count

from companion.referee.referee import Referee
from companion.rules import parse_card, parse_cards, parse_script, write_move
from companion.sim.scene import Arm, LaidGroup, PileCard, Scene, SeatScene, SpotKind, TableSpot
from companion.sim.views import ViewMaker, changed_spots

CARDS = """
edition cards
players Ann Ben Cy
levels 1 run3+run3 set2+set2+set2+set2 run3+colour4 run6+set2 run7 set2+set3+set3 set3+colour5 set2+set3+set4
seat Ann 1
seat Ben 2
seat Cy 3
"""
# Ann stands on 0, Ben on 3 and Cy on 20. Field 5 is `swap`, 6 `show`, 7 `choice`, 8 `again` and 9 `draw2`.
BOARD = f"""
edition board
players Ann Ben Cy
track draw1 draw1 draw1 draw1 draw1 swap show choice again draw2 draw1 draw1 joker {"draw1 " * 15}
levels 1 run3+run3 set2+set2+set3 run3+colour4 run6 set3+colour4 run7 set3+set4 run4+set4
seat Ann 1 red
seat Ben 2 blue
seat Cy 3 green
start Ben field 3
start Cy field 20
"""
SEATS = {"Ann": 0, "Ben": 1, "Cy": 2}


class Players(ABC):
    """Changes a scene as players do, and hands each new one to `show`."""

    def __init__(self, setup):
        self.setup = setup
        self._throws = count(1)
        self._colours = {each.name: each.colour for each in setup.players if each.colour}
        self.scene = Scene(
            seats=(SeatScene(level=1),) * len(setup.players),
            track={each.colour: (each.field or 0,) for each in setup.players if each.colour},
            levels={each.colour: each.level or 1 for each in setup.players if each.colour},
        )

    @abstractmethod
    def show(self, scene): ...

    def change(self, **changes):
        self.show(replace(self.scene, **changes))

    def seat(self, name):
        return self.scene.seats[SEATS[name]]

    def change_seat(self, name, **changes):
        seats = list(self.scene.seats)
        seats[SEATS[name]] = replace(self.seat(name), **changes)
        self.change(seats=tuple(seats))

    def put(self, owner, *cards):
        thrown = (PileCard(parse_card(card), next(self._throws)) for card in cards)
        self.change_seat(owner, pile=(*self.seat(owner).pile, *thrown))

    def take(self, owner):
        self.change_seat(owner, pile=self.seat(owner).pile[:-1])

    def draw(self):
        self.change(arms=(Arm(0, TableSpot(SpotKind.DRAW)),))
        self.change(arms=())

    def lay(self, owner, *groups):
        """What lies before a player from now on."""
        self.change_seat(owner, groups=tuple(LaidGroup(parse_cards(group)) for group in groups))

    def tidy(self, owner, number, **changes):
        groups = list(self.seat(owner).groups)
        groups[number] = replace(groups[number], **changes)
        self.change_seat(owner, groups=tuple(groups))

    def roll(self, *dice):
        self.change(dice=dice, rolls=self.scene.rolls + 1)

    def stones(self, name, *fields):
        self.change(track={**self.scene.track, self._colours[name]: fields})

    def level_stone(self, name, level):
        self.change(levels={**self.scene.levels, self._colours[name]: level})

    def sweep(self):
        self.change(seats=(SeatScene(level=1),) * len(self.scene.seats), swept=True)
        self.change(swept=False)


class Table(Players):
    """The dealer has turned up the violet 15. `fouls` and `questions` are all that were ever raised."""

    def __init__(self, script):
        super().__init__(parse_script(script).setup)
        self.referee = Referee(self.setup)
        self.fouls, self.questions = {}, {}
        # Changes each view on its way to the referee.
        self.misread = lambda view: view
        self.blind = False
        self._maker, self._seconds, self._unbroken = ViewMaker(), 0.0, False
        self.put(self.setup.players[-1].name, "v15")

    @property
    def ruling(self):
        return self.referee.ruling

    @property
    def state(self):
        return self.ruling.state

    @property
    def log(self):
        """The settled moves after the first deal."""
        return "; ".join(map(write_move, self.referee.moves[1:]))

    @property
    def foul(self):
        [foul] = self.ruling.fouls
        return foul

    @property
    def quiet(self):
        return not self.fouls and not self.questions

    def show(self, scene):
        moving, self.scene = changed_spots(self.scene, scene), scene
        if self.blind:
            self._seconds, self._unbroken = self._seconds + 2, False
            return
        if moving and self._unbroken:
            self._see(2, moving)
        self._see(0.5)

    def look(self):
        """The camera reads the whole table again."""
        self._maker.look_again()
        self._see(2)

    def rest(self, seconds):
        self._seconds += seconds
        self.referee.wait(self._seconds)
        self._answer_doubts(())

    def restart(self, *, memo=False):
        """Without the memo, it is as if the game were resumed from a script."""
        self.referee = Referee(self.setup, self.referee.moves, self.referee.memo if memo else b"")
        self._unbroken = False
        self.look()

    def undo(self):
        self.referee.keep_provisional()
        self.referee.follow(self.referee.moves[:-1], undone=True)

    def _see(self, later, moving=()):
        self._seconds += later
        view = self._maker.view(self.scene, self._seconds, moving)
        self.referee.see(self.misread(view), unbroken=self._unbroken)
        self._unbroken = True
        self._answer_doubts(moving)

    def _answer_doubts(self, moving):
        while self.referee.doubts:
            for place in self.referee.doubts:
                self._maker.look_again(place)
            self._seconds += 0.1
            self.referee.see(self.misread(self._maker.view(self.scene, self._seconds, moving)))
        self.fouls |= {foul.id: foul for foul in self.ruling.fouls}
        self.questions |= {question.id: question for question in self.referee.questions}


def after_a_lap(script=CARDS):
    """Ann has laid r3 g4 b5 and y10 o11 v12, and is in turn again. The piles show r1, g1 and b1."""
    table = Table(script)
    table.lay("Ann", "r3 g4 b5", "y10 o11 v12")
    for name, card in zip(SEATS, ("r1", "g1", "b1"), strict=True):
        table.put(name, card)
    return table


def reading(card, *readings):
    """A change of views: wherever that card lies in a group, it gets these readings."""

    def group(seen):
        cards = (replace(c, readings=readings) if str(c.card) == card else c for c in seen.cards)
        return replace(seen, cards=tuple(cards))

    def misread(view):
        seats = (replace(seat, groups=tuple(map(group, seat.groups))) for seat in view.seats)
        return replace(view, seats=tuple(seats))

    return misread


def overlooking(card):
    def group(seen):
        return replace(seen, cards=tuple(each for each in seen.cards if str(each.card) != card))

    return lambda view: replace(
        view, seats=tuple(replace(seat, groups=tuple(map(group, seat.groups))) for seat in view.seats)
    )
