"""Exit statuses. A command returns one."""

from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    AGAINST_THE_RULES = 1
    NEEDS_MENDING = 1  # What doctor returns for a problem.
    BAD_INPUT = 2
    UNSURE = 3
    INTERRUPTED = 130
