"""Plain types for the physical table: what was seen on it, and its profiles."""
