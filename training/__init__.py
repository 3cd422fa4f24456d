"""Makes the shipped models from rendered pictures."""
