"""Gives freed memory back to the system."""

import asyncio
import ctypes

_SECONDS = 10


async def keep_trimmed() -> None:
    """Calls malloc_trim periodically.

    By itself glibc shrinks its heap only from the top, so the holes that large values leave would stay resident.
    """
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
    while trim:
        await asyncio.sleep(_SECONDS)
        trim(ctypes.c_size_t(0))
