"""The game, with no I/O, clock or randomness."""
