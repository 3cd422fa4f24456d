"""Six-player tables late in a round, and how a view of one is scored. The table benchmarks share them."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from companion.rules.cards import JOKER, NUMBER_CARDS, Card
from companion.rules.setup import STONE_COLOURS
from companion.sim.deck_design import DeckDesign
from companion.sim.layouts import teaching_photos
from companion.sim.scene import LaidGroup, PileCard, Scene, SeatScene, SpotKind, TableSpot
from companion.sim.studio import Setup, Studio
from companion.store.profiles import load_deck
from companion.table.deck import DeckProfile
from companion.table.layout import TRACK_FIELDS, TableProfile
from companion.table.table_view import PileState, TableView
from companion.table.view import SeenCard
from companion.vision.board.teaching import teach_table
from companion.vision.teach_deck.teaching import Photo, teach_deck

SEATS = 6
TWELVE_MEGAPIXELS = (4608, 2592)  # Camera Module 3.
JOKERS = 7
# The lengths of one player's groups. Each comes to 10 or 11 cards.
SHAPES = ((5, 5), (4, 6), (3, 3, 4), (10,), (7, 4), (2, 2, 3, 3), (11,), (8, 2))


def taught_deck(design: DeckDesign) -> DeckProfile:
    photos = [Photo(*photo) for photo in teaching_photos(design)]
    lesson = teach_deck("taught", photos, replace(load_deck("any"), copies=1))
    if lesson.deck is None:
        raise SystemExit(f"the deck could not be taught: {lesson.flaws}")
    return lesson.deck


def full_table(seed: int, design: DeckDesign) -> tuple[Studio, TableProfile, Scene]:
    """Odd seeds are board games, and even ones card games."""
    studio = Studio(Setup(SEATS, board=seed % 2 == 1, seed=seed, size=TWELVE_MEGAPIXELS, design=design))
    profile = teach_table("benchmark", studio.empty(), studio.places)
    return studio, profile, _late_in_a_round(np.random.default_rng(seed), studio.setup.board)


def _late_in_a_round(rng: Generator, board: bool) -> Scene:
    stock = [NUMBER_CARDS[i] for i in rng.permutation(len(NUMBER_CARDS))]
    jokers = [JOKER] * JOKERS
    rows = [
        tuple(LaidGroup(_group(length, stock, jokers, rng)) for length in SHAPES[rng.integers(len(SHAPES))])
        for _ in range(SEATS)
    ]
    skipped = None if board else rng.integers(SEATS)
    seats = tuple(
        SeatScene(
            level=int(rng.integers(1, 9)),
            groups=groups,
            pile=tuple(PileCard(stock.pop()) for _ in range(rng.integers(5))),
            skip=seat == skipped,
        )
        for seat, groups in enumerate(rows)
    )
    sheen = tuple(TableSpot(SpotKind.GROUP, int(seat)) for seat in rng.choice(SEATS, 2, replace=False))
    if not board:
        return Scene(seats, sheen=sheen)
    colours = [STONE_COLOURS[i] for i in rng.permutation(len(STONE_COLOURS))[:SEATS]]
    return Scene(
        seats,
        sheen=sheen,
        jokers=1 + len(jokers),
        dice=tuple(rng.integers(1, 7, 2).tolist()),
        track={c: (int(field),) for c, field in zip(colours, rng.permutation(TRACK_FIELDS), strict=False)},
        levels={colour: seat.level or 1 for colour, seat in zip(colours, seats, strict=True)},
    )


def _group(length: int, stock: list[Card], jokers: list[Card], rng: Generator) -> tuple[Card, ...]:
    """A set, a run or a colour group, as far as the stock allows, with a joker now and then."""
    start, kind = (
        int(rng.integers(1, 17 - length)),
        rng.choice(["set", "run", "colour"] if length < 7 else ["run"]),
    )
    colour = stock[0].colour
    cards = []
    for place in range(length):
        number = start + place * (kind == "run")
        fitting = (
            card for card in stock if (card.colour == colour if kind == "colour" else card.number == number)
        )
        cards.append(jokers.pop() if jokers and rng.random() < 0.1 else next(fitting, stock[0]))
        if cards[-1].is_number:
            stock.remove(cards[-1])
    return tuple(cards)


def mistakes(scene: Scene, view: TableView) -> Iterator[tuple[str, str]]:
    """The kind of each thing that the view has otherwise than the scene, and both versions of it."""

    def differs(kind: str, true: object, seen: object) -> Iterator[tuple[str, str]]:
        if true != seen:
            yield kind, f"{true} was seen as {seen}"

    for true, seat, pile in zip(scene.seats, view.seats, view.discards, strict=True):
        groups = [" ".join(map(str, group.cards)) for group in true.groups]
        yield from differs(
            "groups", groups, [*(_text(g.cards) for g in seat.groups), *(_text([c]) for c in seat.lone)]
        )
        yield from differs("Skips", true.skip, seat.skip is not None)
        top = str(true.pile[-1].card) if true.pile else PileState.EMPTY.value
        yield from differs("piles", top, _text([pile.top]) if pile.top else pile.state.value)
    yield from differs("stray cards", [], [_text(group.cards) for group in view.elsewhere])
    yield from differs("dice", sorted(scene.dice), sorted(lying.die.value for lying in view.dice))
    if scene.track:
        yield from differs("stones", scene.track, view.stones and view.stones.track)
        yield from differs("stones", scene.levels, view.stones and view.stones.levels)


def _text(cards: Sequence[SeenCard]) -> str:
    return " ".join(str(seen.card or "?") for seen in cards)
