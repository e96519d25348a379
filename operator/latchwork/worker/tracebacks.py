"""Formats an exception for a run's history, which everyone who can read the run can see."""

import traceback
from pathlib import Path

from latchwork.api.failures import clip_traceback
from latchwork.errors import describe, one_line

_MAX_EXCEPTIONS = 8
# The worker's own frames are left out, since they would bury the user's.
_WORKER_FOLDER = Path(__file__).parent


def stored_traceback(error: BaseException) -> str:
    """The files, lines and one-line error of an exception and its causes. Source text could hold a secret."""
    chain, todo = list[BaseException](), [error]
    while todo and len(chain) < _MAX_EXCEPTIONS:
        current = todo.pop()
        if not any(current is earlier for earlier in chain):
            chain.append(current)
            cause = current.__cause__ if current.__suppress_context__ else current.__context__
            todo += [] if cause is None else [cause]
            todo += current.exceptions if isinstance(current, BaseExceptionGroup) else ()
    return clip_traceback("\n\nThat led to:\n\n".join(map(_format_one, reversed(chain))))


def _format_one(error: BaseException) -> str:
    places = (
        f'File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not Path(frame.f_code.co_filename).is_relative_to(_WORKER_FOLDER)
    )
    lines = (f"  {one_line(place)}" for place in places)
    return "\n".join(("Traceback (most recent call last):", *lines, one_line(describe(error))))
