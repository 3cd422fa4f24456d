"""Learns a deck profile from photos of the owner's cards, with no training."""
