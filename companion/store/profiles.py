"""Deck and table profiles. Names are matched in any letter case."""

from pathlib import Path

from msgspec.structs import replace

from companion.store.profile_store import ProfileStore
from companion.table.deck import DeckProfile
from companion.table.layout import TableProfile

DECKS = ProfileStore("deck", DeckProfile)
TABLES = ProfileStore("table", TableProfile)


def load_deck(name_or_path: str | Path) -> DeckProfile:
    return DECKS.load(name_or_path)


def save_deck(deck: DeckProfile) -> Path:
    """Replaces a taught deck of the same name."""
    return DECKS.save(deck.name, deck)


def update_deck(deck: DeckProfile, old: DeckProfile | None) -> DeckProfile:
    """Saves it in place of `old`. If that is not the deck taught under its name, it gets a free name."""
    if old is None or not (DECKS.is_taught(old.name) and DECKS.holds(old.name, old)):
        deck = replace(deck, name=DECKS.free_name(deck.name))
    save_deck(deck)
    return deck


def load_table(name_or_path: str | Path) -> TableProfile:
    return TABLES.load(name_or_path)


def save_table(table: TableProfile) -> Path:
    """Replaces a taught table of the same name."""
    return TABLES.save(table.name, table)


def update_table(table: TableProfile, old: TableProfile | None) -> TableProfile:
    """Saves it in place of `old`. If that is not the table taught under its name, it gets a free name."""
    if old is None or not TABLES.holds(old.name, old):
        table = replace(table, name=TABLES.free_name(table.name))
    save_table(table)
    return table
