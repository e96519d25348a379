"""Bugs to plant in the queues: the file, the right text and the wrong one. `queueing.py` must catch each."""

from sim.planting import Mutant

_ARBITER, _LINE = "controller/queues/arbiter.py", "controller/queues/line.py"
_RATES, _WAITS = "controller/queues/rates.py", "controller/queues/waits.py"

_CHANGES = {
    "queue-forgets-its-holders": (_ARBITER, "trusts_holders=not self._is_open", "trusts_holders=False"),
    "queue-ignores-keys": (_LINE, "(head.is_repeat or has_place)", "True"),
    "queue-rate-is-not-stored-ahead": (_RATES, '{"ahead": ahead,', '{"ahead": 0,'),
    "queue-repeats-are-free": (_ARBITER, "if holder.permit is None:", "if holder.permit is None and not has_called:"),
    "queue-restarts-are-free": (_ARBITER, "if holder.permit is None:", "if holder.permit is None and has_called:"),
    "queue-keeps-a-deleted-holder": (_ARBITER, "self.sync(snapshot.key, NOTHING)", "new and self.sync(new.key, {})"),
    "queue-wakes-nobody": (_LINE, "        ticket.notify()", "        ticket.is_repeat and ticket.notify()"),
    "queue-serves-the-latest": ("controller/queues/lane.py", "*self.place.arrival,", "-self.place.arrived_at,"),
    "queue-supersedes-at-once": ("controller/queues/lane.py", "self.superseder and self.superseded)", "None)"),
    "queue-needs-every-holder-to-end": (_WAITS, "Blocked(len(runs) - limit + 1,", "Blocked(None,"),
    "queue-hides-a-deadlock": (_WAITS, "len(runs) < limit", "len(runs) <= limit"),
}
QUEUE_MUTANTS = {name: Mutant(*change, options=("--queues",)) for name, change in _CHANGES.items()}
