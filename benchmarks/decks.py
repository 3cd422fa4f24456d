"""Teaches deck designs that the models never trained on, and reads rendered levels with each.

python -m benchmarks.decks
"""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import click
import numpy as np
from numpy.random import Generator

from companion.referee.verdict import VerdictKind, judge
from companion.rules.cards import COLOURS, JOKER, NUMBER_CARDS, NUMBERS, Card
from companion.rules.levels import Kind, Level, Part
from companion.rules.matching import is_level
from companion.rules.notation import parse_level
from companion.sim import deck_design
from companion.sim.deck_design import DeckDesign
from companion.sim.layouts import render_level, teaching_photos
from companion.store.profiles import load_deck
from companion.table.deck import DeckProfile
from companion.vision.cards import CardReader
from companion.vision.teach_deck.teaching import Photo, teach_deck
from companion.wording.verdicts import verdict_text
from training.fonts import held_out_families

_DESIGNS = {
    "2016 look": deck_design.CLASSIC,
    "white on colour": deck_design.WHITE_ON_COLOUR,
    "a shape for each colour": deck_design.SHAPES,
    "busy pictures": deck_design.PICTURES,
}
_LEVELS = ("run3+run3", "set2+set2+set2+set2", "run3+colour4", "run7", "set3+colour5", "set2+set3+set4")


@click.command()
@click.option("--layouts", default=60, show_default=True, help="For each design.")
@click.option("--seed", default=500, show_default=True)
def main(layouts: int, seed: int) -> None:
    for (name, design), faces in zip(_DESIGNS.items(), held_out_families(), strict=False):
        design = replace(design, lettering=replace(design.lettering, font=faces[-1], stretch=0.9))
        photos = [Photo(*photo) for photo in teaching_photos(design, seed)]
        began = time.process_time()
        lesson = teach_deck(name, photos, load_deck("any"))
        click.echo(f"{name} in {faces[-1].stem}: taught in {time.process_time() - began:.1f} CPU s")
        for flaw in lesson.flaws:
            click.echo(f"  {flaw}")
        if lesson.deck:
            click.echo(f"  {_score(design, lesson.deck, range(seed, seed + layouts))}")


def _score(design: DeckDesign, deck: DeckProfile, seeds: range) -> str:
    reader, count = CardReader(deck), Counter[str]()
    for seed in seeds:
        rng = np.random.default_rng(seed)
        level = parse_level(_LEVELS[seed % len(_LEVELS)])
        groups = random_groups(level, rng)
        layout = reader.read(render_level(groups, seed, design, px_per_mm=rng.uniform(1.8, 3.2)))
        seen = [[card.card for card in group.cards] for group in layout.groups]
        verdict = judge(layout, level, deck)
        outcome = verdict.outcome
        whole = _unordered(seen) == _unordered(groups)
        if not whole or verdict.cause:
            click.echo(f"  seed {seed}: {groups} read as {seen}: {verdict_text(verdict)}")
        count["whole"] += whole
        count["unsure"] += outcome is VerdictKind.UNSURE
        count["wrong"] += outcome is (VerdictKind.INVALID if is_level(level, groups) else VerdictKind.VALID)
    return (
        " ".join(f"{figure}={times / len(seeds):.3f}" for figure, times in count.items())
        + f" of={len(seeds)}"
    )


def _unordered(groups: Sequence[Sequence[Card | None]]) -> list[list[str]]:
    return sorted(sorted(map(str, cards)) for cards in groups)


def random_groups(level: Level, rng: Generator) -> list[list[Card]]:
    """Cards that make the level, or a third of the time miss it by one card."""
    while True:
        groups = [_random_group(part, rng) for part in level.parts]
        if rng.random() < 1 / 3:
            groups[0][rng.integers(len(groups[0]))] = NUMBER_CARDS[rng.integers(len(NUMBER_CARDS))]
        cards = [card for group in groups for card in group]
        if len(set(cards)) == len(cards):
            return [[JOKER if rng.random() < 0.15 else card for card in group] for group in groups]


def _random_group(part: Part, rng: Generator) -> list[Card]:
    colours = [COLOURS[index] for index in rng.permutation(np.arange(15) % len(COLOURS))]
    numbers = rng.permutation(NUMBERS).tolist()
    if part.kind is Kind.SET:
        return [Card(colour, numbers[0]) for colour in list(dict.fromkeys(colours))[: part.size]]
    if part.kind is Kind.COLOUR:
        return [Card(colours[0], number) for number in numbers[: part.size]]
    first = int(rng.integers(1, 17 - part.size))
    return [Card(colour, first + step) for step, colour in enumerate(colours[: part.size])]


if __name__ == "__main__":
    main()
