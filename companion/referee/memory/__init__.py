"""What the referee remembers of the table from view to view. Knows nothing of turns.

All times are seconds on the memory's own clock, which only runs forwards.
"""
