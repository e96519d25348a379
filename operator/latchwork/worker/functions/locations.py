"""Finds the line of the user's own code that a message should point to."""

import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

_LATCHWORK = str(Path(__file__).parents[1])
_LIBRARIES = (*(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")), "<frozen")


def stack(frame: FrameType | None) -> Iterator[FrameType]:
    """The frame and its callers, innermost first."""
    while frame is not None:
        yield frame
        frame = frame.f_back


def awaiting(coroutine: Any) -> list[FrameType]:
    """The frames of a suspended coroutine, innermost first."""
    frames = []
    while frame := getattr(coroutine, "cr_frame", None):
        frames.append(frame)
        coroutine = coroutine.cr_await
    return frames[::-1]


def locate(frames: Iterable[FrameType]) -> str:
    """Says `file:line in name` of the innermost frame that is no library's, or else of the outermost library's.

    The search ends where the worker called the user's code.
    """
    found = None
    for frame in frames:
        if frame.f_code.co_filename.startswith(_LATCHWORK):
            if found is not None and not _is_asyncio(found):
                break
            continue
        found = frame
        if not frame.f_code.co_filename.startswith(_LIBRARIES):
            break
    if found is None:
        return "an unknown line"
    return f"{Path(found.f_code.co_filename).name}:{found.f_lineno} in {found.f_code.co_name}"


def _is_asyncio(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("asyncio.")
