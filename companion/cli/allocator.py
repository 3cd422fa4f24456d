"""Makes the C library give large blocks back to the system."""

import ctypes
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # From glibc's malloc.h.
# Masks and patches stay below this and are used again, since fresh pages for each are slow.
_LARGE_BYTES = 384 * 1024


def return_large_blocks(large_bytes: int = _LARGE_BYTES) -> None:
    """Left to itself, glibc keeps freed blocks of up to 32 MB, and often fails to use them again.

    The models' layers are such blocks. With 12-megapixel frames the holes grow to hundreds of megabytes.
    """
    with suppress(OSError, AttributeError):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, large_bytes)
        mallopt(_M_TRIM_THRESHOLD, 2 * large_bytes)
        mallopt(_M_ARENA_MAX, 1)  # One thread can then fill the holes that another leaves.
