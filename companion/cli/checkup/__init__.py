"""The checks of `level8 doctor`."""
