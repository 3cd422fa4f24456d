"""Makes the shipped models from rendered pictures."""

from pathlib import Path

# Fonts, rendered pools, checkpoints and candidate models. Git ignores it.
WORK = Path(__file__).parent.parent / "build" / "training"
