"""Simulated players who hold real hands, and play a whole game."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from companion.rules import moves
from companion.rules.cards import KEEP_CARD, SKIP, SWAP_CARD, TAKE_CARD, Card
from companion.rules.discarding import most_discards
from companion.rules.drawing import MOST_SWAPPED
from companion.rules.engine import apply
from companion.rules.faults import Refusal
from companion.rules.groups import Group
from companion.rules.legal import legal_moves
from companion.rules.levels import Kind
from companion.rules.setup import Setup
from companion.rules.state import State, Step
from companion.rules.track import PIPS, Action
from companion.sim.events import Event, EventKind, FoulKind
from companion.sim.fouls import RECIPES, Moment, Staged, free_cards
from companion.sim.pieces import Cards, dealt, swept
from companion.sim.play_table import PlayTable

# Turns in a row without a card laid or added, after which the table gives a round up.
STALEMATE_TURNS = 150
# How players rank the fields, best first, while collecting and once their level lies.
_COLLECTING = [
    Action(name) for name in ("joker", "choice", "ask", "swap", "again", "show", "draw2", "draw1", "all")
]
_SHEDDING = [
    Action(name) for name in ("joker", "choice", "ask", "swap", "again", "show", "draw1", "all", "draw2")
]
# How often a player picks a field at random, takes a discard on a whim, or lays a run falling.
WHIM = 0.2


class SimulatedGame:
    """Iterating plays the game, as `Event`s. The same set-up, seed and requests give the same game.

    Every level that is reached must be known, as it is in `invented_setup`.
    """

    def __init__(self, setup: Setup, seed: int = 0) -> None:
        self._random = Random(seed)
        self._table = PlayTable(setup, self._random)
        self._requests: list[tuple[FoulKind, ...]] = []
        self._idle_turns = 0
        self._events = self._game()

    def __iter__(self) -> Iterator[Event]:
        return self._events

    @property
    def state(self) -> State:
        return self._table.state

    def request_foul(self, *kinds: FoulKind) -> None:
        """One foul, of whichever of these kinds (or of any) first has a chance. Then it is put right."""
        self._requests.append(kinds or tuple(self._random.sample(list(FoulKind), len(FoulKind))))

    def withdraw_requests(self) -> None:
        self._requests.clear()

    def _game(self) -> Iterator[Event]:
        table = self._table
        while True:
            state, self._idle_turns = table.state, 0
            sizes = {player.name: player.hand for player in state.players}
            pieces = dealt(table.pieces, sizes, state.dealer, self._random, state.setup.has_board)
            yield table.do(EventKind.DEAL, pieces, moves.TurnUp(pieces.piles[state.dealer][-1]), state.dealer)
            while table.state.round == state.round:
                yield from table.spend_skips()
                yield from self._turn()
                if table.state.winner:
                    return
            yield table.do(
                EventKind.SWEEP, swept(table.pieces.all_cards(), self._kept(), table.pieces.towers)
            )

    def _kept(self) -> dict[str, Cards]:
        result = self._table.state.last_round
        return {
            advance.name: tuple(
                card for card in self._table.least_needed(advance.name)[::-1] if card.is_number
            )[: advance.keeps]
            for advance in (result.advances if result else ())
        }

    def _turn(self) -> Iterator[Event]:
        table = self._table
        self._idle_turns += 1
        if self._idle_turns > STALEMATE_TURNS:
            laid = tuple(player.name for player in table.state.players if player.laid)
            yield table.do(EventKind.STALEMATE, table.pieces, moves.EndRound(None, laid))
            return
        yield from self._passing_foul(Moment.TURN_BEGINS)
        yield from self._first_step() if table.state.setup.has_board else self._take_any()
        if staged := self._stage(Moment.LAYING):
            yield from self._lasting_foul(*staged)
            return
        round_ = table.state.round
        for event in self._lay_and_add():
            self._idle_turns = 0
            yield event
            if table.state.winner or table.state.round != round_:
                return
        yield from self._passing_foul(Moment.DISCARDING)
        yield from self._discard()

    def _first_step(self) -> Iterator[Event]:
        table, name = self._table, self._table.name
        dice = (self._random.choice(PIPS), self._random.choice(PIPS))
        if (FoulKind.MISPLAYED_DOUBLE,) in self._requests:
            dice = (dice[0], dice[0])
        yield table.do(EventKind.ROLL, replace(table.pieces, dice=dice), moves.Roll(dice))
        yield from self._passing_foul(Moment.MOVING)
        field, action = self._pick_field()
        yield table.do(EventKind.MOVE, table.pieces.with_tower(name, field), moves.MoveTo(field))
        if action is Action.CHOICE:
            field, action = self._pick_field()
            yield table.do(EventKind.CHOOSE, table.pieces.with_tower(name, field), moves.Choose(action))
        yield from self._act(action)

    def _pick_field(self) -> tuple[int, Action]:
        fields = legal_moves(self._table.state).fields
        if self._random.random() < WHIM:
            return self._random.choice(fields)
        ranking = _SHEDDING if self._table.state.current.laid else _COLLECTING
        return min(fields, key=lambda option: ranking.index(option[1]))

    def _act(self, action: Action) -> Iterator[Event]:
        table, name = self._table, self._table.name
        if action is Action.SWAP:
            yield from self._swap()
        elif action is Action.ALL:
            for each in (name, *table.others()):
                yield from table.draw(each)
        elif action is Action.SHOW:
            yield from table.show(name, table.others(), self._helps)
        elif action is Action.ASK:
            yield from self._ask()
        elif action is Action.JOKER and (jokers := table.pieces.jokers):
            yield table.do(
                EventKind.JOKER, replace(table.pieces, jokers=jokers[:-1]).giving(name, jokers[-1])
            )
        else:
            for _ in range(2 if action is Action.DRAW2 else 1):
                yield from self._take_any()

    def _swap(self) -> Iterator[Event]:
        table, name, cards = self._table, self._table.name, self._unwanted()
        if table.state.step is Step.SWAP:
            yield table.do(EventKind.SWAP, table.pieces.discarding(name, *cards), moves.Swap(cards))
        for _ in range(len(cards) + 1):
            yield from table.draw(name)

    def _unwanted(self) -> Cards:
        return self._table.least_needed(self._table.name)[: self._random.randint(1, MOST_SWAPPED)]

    def _ask(self) -> Iterator[Event]:
        table, name, plan = self._table, self._table.name, self._table.plan()
        opens = [
            group.colour or number for _, _, group in table.groups() for number in group.open_numbers or [0]
        ]
        asked = self._random.choice((plan.wanted if plan else opens) or [1]) or 1
        for other in table.others()[:: self._random.choice((1, -1))]:
            if card := next((c for c in table.pieces.hands[other] if asked in (c.number, c.colour)), None):
                yield table.do(
                    EventKind.GIVE_CARD, table.pieces.taking(other, card).giving(name, card), player=other
                )
                yield from table.draw(other)
                return
        yield from self._take_any()

    def _take_any(self) -> Iterator[Event]:
        table, name = self._table, self._table.name
        piles = {owner: pile for owner, pile in table.pieces.piles.items() if pile}
        owner = next((owner for owner, pile in piles.items() if self._helps(pile[-1])), None)
        if owner is None and piles and (self._random.random() < WHIM / 4 or not table.can_draw()):
            owner = self._random.choice(list(piles))
        if owner is None:
            yield from table.draw(name, moves.Take())
        else:
            pieces = replace(table.pieces, piles={**table.pieces.piles, owner: piles[owner][:-1]})
            yield table.do(EventKind.TAKE, pieces.giving(name, piles[owner][-1]), moves.Take(owner))

    def _helps(self, card: Card) -> bool:
        plan = self._table.plan()
        return plan.helps(card) if plan else self._place_for(card) is not None

    def _place_for(self, card: Card) -> moves.Add | None:
        for owner, number, group in self._table.groups():
            if card.is_number:
                if card.colour is group.colour or card.number in group.open_numbers:
                    return moves.Add(card, owner, number)
            elif card.is_joker:
                ends = list(group.open_numbers) if group.kind is Kind.RUN else []
                for joker in [card.declared(end) for end in self._random.sample(ends, len(ends))] or [card]:
                    if isinstance(group.add(joker), Group):
                        return moves.Add(joker, owner, number)
        return None

    def _lay_and_add(self) -> Iterator[Event]:
        table, name, plan = self._table, self._table.name, self._table.plan()
        must_keep = table.state.setup.house.last_discard
        if plan:
            if plan.wanted or (
                must_keep and not plan.spare and table.state.current.level < table.state.setup.goal
            ):
                return
            groups = self._arranged(plan.cards)
            yield table.do(EventKind.LAY, table.pieces.laying(name, groups), moves.Lay(groups))
        while table.state.current.laid and len(table.hand) > must_keep:
            hand = sorted(table.hand, key=lambda card: card.is_joker)
            if not (move := next(filter(None, map(self._place_for, hand)), None)):
                return
            yield table.do(EventKind.ADD, table.adding(table.pieces, name, move), move)

    def _arranged(self, groups: tuple[Cards, ...]) -> tuple[Cards, ...]:
        """Some groups lie the other way round, if two number cards show which way that is."""
        turned = (
            sum(card.is_number for card in group) > 1 and self._random.random() < WHIM for group in groups
        )
        return tuple(group[::-1] if turn else group for group, turn in zip(groups, turned, strict=True))

    def _discard(self) -> Iterator[Event]:
        table, name, hand = self._table, self._table.name, self._table.hand
        targets = (
            [other for other in table.others() if not table.state.player(other).skipped]
            if SKIP in hand
            else []
        )
        master = next((card for card in hand if card in (TAKE_CARD, SWAP_CARD, KEEP_CARD)), None)
        if not hand:
            yield table.do(EventKind.PASS, table.pieces, moves.Pass())
        elif targets:
            target = (
                targets[-1] if (FoulKind.SECOND_SKIP,) in self._requests else self._random.choice(targets)
            )
            yield table.do(EventKind.SKIP, table.pieces.placing(name, SKIP, target), moves.PlaySkip(target))
        elif master:
            yield from self._play_master(master)
        else:
            cards = table.least_needed(name)[: most_discards(table.state)]
            yield table.do(EventKind.DISCARD, table.pieces.discarding(name, *cards), moves.Discard(cards))

    def _play_master(self, card: Card) -> Iterator[Event]:
        table, name, others = self._table, self._table.name, self._table.others()
        if card == KEEP_CARD:
            yield table.do(EventKind.MASTER, table.pieces.placing(name, card, name), moves.PlayMaster(card))
            return
        table.pieces = replace(table.pieces.taking(name, card), draw=(card, *table.pieces.draw))
        swapped, takes = self._unwanted() if card == SWAP_CARD else (), card == TAKE_CARD and bool(table.hand)
        yield table.do(
            EventKind.MASTER, table.pieces.discarding(name, *swapped), moves.PlayMaster(card, swapped)
        )
        for _ in swapped:
            yield from table.draw(name)
        if takes:
            yield from table.show(name, others, lambda offered: offered.is_joker)

    def _stage(self, moment: Moment) -> tuple[FoulKind, Staged] | None:
        for request in self._requests:
            for foul in request:
                if RECIPES[foul].moment is moment and (staged := RECIPES[foul].stage(self._table)):
                    self._requests.remove(request)
                    return foul, staged
        return None

    def _fouling(self, foul: FoulKind, staged: Staged) -> Event:
        table, answer = self._table, apply(self._table.state, staged.move)
        player = staged.move.by if isinstance(staged.move, moves.Discard) else None
        refusal = answer if isinstance(answer, Refusal) else None
        return Event(
            EventKind.FOUL,
            player or table.name,
            staged.move,
            table.state,
            staged.shows(table.pieces),
            foul,
            refusal,
        )

    def _passing_foul(self, moment: Moment) -> Iterator[Event]:
        if staged := self._stage(moment):
            event = self._fouling(*staged)
            yield event
            yield self._table.do(EventKind.PUT_RIGHT, self._table.pieces, player=event.player)

    def _lasting_foul(self, foul: FoulKind, staged: Staged) -> Iterator[Event]:
        table, name = self._table, self._table.name
        yield self._fouling(foul, staged)
        card = free_cards(table, staged)[0]
        discard = table.do(EventKind.DISCARD, table.pieces.discarding(name, card), moves.Discard((card,)))
        yield replace(discard, pieces=staged.shows(table.pieces), foul=foul)
        yield table.do(EventKind.PUT_RIGHT, table.pieces, player=name)
