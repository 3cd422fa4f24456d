"""A simulated table: players who hold real hands, and a renderer."""
