"""Giving freed memory back to the system. Allocators keep it for speed, some hundreds of MB."""

import ctypes
import platform

import pyarrow as pa

_M_MMAP_THRESHOLD = -3


def return_freed_memory() -> None:
    """For the rest of the process. Large arrays then take about a third longer to make."""
    pa.set_memory_pool(pa.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 18)
