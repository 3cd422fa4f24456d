"""From a stream of frames to a steady view of the whole table."""
