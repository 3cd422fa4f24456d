"""What the user keeps: games, profiles and settings."""
