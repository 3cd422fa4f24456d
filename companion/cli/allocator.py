"""Makes the C library give large blocks back to the system."""

import ctypes
from contextlib import suppress

_M_MMAP_THRESHOLD = -3  # From glibc's malloc.h.
LARGE_BYTES = 128 * 1024


def return_large_blocks() -> None:
    """Left to itself, glibc keeps freed blocks of up to 32 MB, and often fails to use them again.

    The models' layers are such blocks. With 12-megapixel frames the holes grow to hundreds of megabytes.
    """
    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, LARGE_BYTES)
