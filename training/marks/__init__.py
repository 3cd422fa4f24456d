"""Trains the two models that find and read the marks on cards."""
