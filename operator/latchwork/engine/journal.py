"""Results that pile up during a step. Each is written a bounded number of times, however many follow it."""

from latchwork.api.base import Json
from latchwork.engine.step import STEP_VALUES, RunTurn
from latchwork.engine.values import EMPTY

_PAGES = f"{STEP_VALUES}journal."
_LAST_PAGE = f"{_PAGES}last"
_PAGE_BYTES = 32 * 2**10


def append(turn: RunTurn, entries: Json) -> None:
    if not entries:
        return
    record = turn.record
    last = record.values.get(_LAST_PAGE, EMPTY)
    turn.open(last)
    page = last.merged(entries)
    record.detach(_LAST_PAGE)
    page.sealed = page.size > _PAGE_BYTES
    record.attach(
        f"{_PAGES}{sum(name.startswith(_PAGES) for name in record.values)}" if page.sealed else _LAST_PAGE, page
    )
    turn.store_first()


def read(turn: RunTurn) -> Json:
    pages = [page for name, page in turn.record.values.items() if name.startswith(_PAGES)]
    turn.world.load(turn.key.namespace, *pages)
    return {name: entry for page in pages for name, entry in page.data.items()}


def clear(turn: RunTurn) -> None:
    turn.record.detach(_PAGES)
