"""What the reader can take a mark for. Classes 0-15 are those numbers."""

SIGN = 16
NO_MARK = 17
STAR = 18
ARROW = 19
# A mark of which too much is covered to tell: half a 15 must not pass for a 1.
CUT_OFF = 20
