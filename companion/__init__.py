"""An unofficial camera referee for Level 8."""
