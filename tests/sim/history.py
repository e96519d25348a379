"""No crash shows in a run's history: it has each recorded result once, with its value, and no other."""

from collections import Counter

from latchwork.api.phases import Phase
from latchwork.model.history.entries import Entry
from latchwork.model.history.finished_steps import finished_steps
from latchwork.model.history.reader import read_history
from latchwork.model.values import Value, encode
from sim.workload import TOKEN

PROMISE = "the history is the same whatever crashed"


class _Storage:
    """Reads the simulated store's chunks without waiting."""

    def __init__(self, ledger, life):
        self._ledger, self._life = ledger, life

    async def load(self, namespace, value):
        self._ledger.load(self._life, value)

    async def read_archive(self, namespace, archive):
        pages = (self._ledger.load(self._life, Value.from_ref(page)) for page in archive.location["pages"])
        archive.entries = {key: entry for page in pages for key, entry in page.items()}


def check_history(sim, life):
    try:
        read_history(life.snapshot.body(), None, _Storage(sim.ledger, life)).send(None)
    except StopIteration as returned:
        history = returned.value
    steps = finished_steps(history)
    sim.hold(history.is_whole, PROMISE, f"{life} has lost an entry")
    dropped = [step.name for step in steps if step.output_dropped]
    sim.hold(not dropped, PROMISE, f"{life} has lost the output of {dropped}")

    entries = [entry for entry in history.entries if isinstance(entry, Entry) and entry.seq]
    visits = Counter((entry.seq, entry.branch) for entry in entries if entry.head.outcome == Phase.COMPLETED)
    sim.hold(max(visits.values(), default=1) == 1, PROMISE, f"{life} has completed a step twice")

    shown = _own_tokens(life, [step.output for step in steps if step.attempts and step.outcome == Phase.COMPLETED])
    sim.hold(len(set(shown.values())) == len(shown), PROMISE, f"{life} has two results for one key")
    sim.hold(shown.keys() <= sim.ledger.tokens, PROMISE, f"{life} has a result that was never recorded")
    lacking = _own_tokens(life, life.state).keys() - shown.keys()
    sim.hold(not lacking, PROMISE, f"{life} lacks the steps that returned {lacking}")


def _own_tokens(life, data):
    """The idempotency key of each result that one of the run's own actions has returned."""
    return {token: key for token, key in TOKEN.findall(encode(data)) if key.startswith(life.uid.encode())}
