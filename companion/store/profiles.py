"""Deck and table profiles. Names are matched in any letter case."""

from pathlib import Path

from companion.store.shelf import Shelf
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile

DECKS = Shelf("deck", DeckProfile)
TABLES = Shelf("table", TableProfile)


def load_deck(name_or_path: str | Path) -> DeckProfile:
    return DECKS.load(name_or_path)


def save_deck(deck: DeckProfile) -> Path:
    """Replaces a taught deck of the same name."""
    return DECKS.save(deck.name, deck)


def load_table(name_or_path: str | Path) -> TableProfile:
    return TABLES.load(name_or_path)


def save_table(table: TableProfile) -> Path:
    """Replaces a taught table of the same name."""
    return TABLES.save(table.name, table)
