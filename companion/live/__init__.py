"""The loop that joins camera, vision, referee and store."""
