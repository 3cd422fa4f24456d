"""Exit statuses. A command returns one."""

from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    AGAINST_THE_RULES = 1
    BAD_INPUT = 2
    UNSURE = 3
    INTERRUPTED = 130
