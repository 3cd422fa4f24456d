"""Judges what was seen against the rules. No pixels."""
