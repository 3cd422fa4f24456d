"""The level8 command."""
