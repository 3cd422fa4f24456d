"""What each screen shows and does, without a window."""
