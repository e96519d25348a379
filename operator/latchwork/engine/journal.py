"""Results that pile up during a step. Each is written a bounded number of times, however many follow it.

The newest are inline, and so are repeated by every write. They are moved out in pages. Every write also names each
page, so pages are bound into volumes, which keeps that list short.
"""

from latchwork.api.base import Json
from latchwork.engine.step import STEP_VALUES, RunTurn
from latchwork.engine.values import EMPTY, Value

JOURNAL = f"{STEP_VALUES}journal."
_NEWEST, _PAGES, _VOLUMES = f"{JOURNAL}last", f"{JOURNAL}p", f"{JOURNAL}v"
_PAGE_BYTES = 16 * 2**10
_VOLUME_BYTES = 512 * 2**10


def append(turn: RunTurn, entries: Json) -> None:
    if not entries:
        return
    record = turn.record
    newest = record.values.get(_NEWEST, EMPTY)
    turn.open(newest)
    page = newest.merged(entries)
    record.detach(_NEWEST)
    if page.size <= _PAGE_BYTES:
        record.attach(_NEWEST, page)
    elif page.size + sum(earlier.size for earlier in _under(turn, _PAGES)) < _VOLUME_BYTES:
        _move_out(turn, _PAGES, page)
    else:
        volume = Value(_read(turn, _PAGES) | page.data)
        record.detach(_PAGES)
        _move_out(turn, _VOLUMES, volume)
    turn.store_first()


def read(turn: RunTurn) -> Json:
    return _read(turn, JOURNAL)


def clear(turn: RunTurn) -> None:
    turn.record.detach(JOURNAL)


def _move_out(turn: RunTurn, prefix: str, value: Value) -> None:
    value.sealed = True
    turn.record.attach(f"{prefix}{len(_under(turn, prefix))}", value)


def _under(turn: RunTurn, prefix: str) -> list[Value]:
    return [value for name, value in turn.record.values.items() if name.startswith(prefix)]


def _read(turn: RunTurn, prefix: str) -> Json:
    values = _under(turn, prefix)
    turn.world.load(turn.key.namespace, *values)
    return {name: entry for value in values for name, entry in value.data.items()}
