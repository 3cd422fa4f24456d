"""Typed facts put into words, in the table's language."""
