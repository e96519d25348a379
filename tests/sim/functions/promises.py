"""What docs/guarantees.md promises about functions, checked at each step, each result and each write."""

from datetime import datetime

import orjson

from latchwork import StepError
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import FINAL, Phase, Reason
from sim.functions.interpreter import digest
from sim.functions.logs import key_of
from sim.functions.programs import DEPENDENCY

_FALSE_REASONS = (Reason.CODE_CHANGED, Reason.INTERNAL_ERROR, Reason.STATE_UNREADABLE, Reason.DEADLOCK)
# What a message says when a function or a compensation fails with CodeChanged.
_CODE_CHANGED = ("restore the code", "no longer has a compensation", "led to this call")


class Promises:
    def __init__(self, sim):
        self._sim = sim
        # By run and number of retries: the longest sequence of results that an execution has seen.
        self._longest = {}
        self._digests, self._undone = set(), set()

    def on_step(self, uid, name, key):
        sim, log = self._sim, self._sim.logs.of(uid)
        sim.say(f"{log.key.name} starts {name} as {key}")
        for earlier in (key, *(key_of(entry) for entry in log.entries if entry.name == name)):
            if (fact := log.recorded.get(earlier)) and sim.is_known(fact):
                sim.fail("a recorded step never runs again", f"{name} of {log.key.name}, as {key}")

    def on_seen(self, execution, name, value):
        sim, log, seen = self._sim, self._sim.logs.of(execution.uid), execution.seen
        is_stored = any(entry.name == name and _is(entry, value) for version in log.versions for entry in version)
        sim.hold(is_stored or log.is_forked, "code sees only stored results", f"{name} of {log.key.name} gave {value}")
        self._digests.add((execution.uid, digest(seen)))
        if sim.counts["rival"]:
            return
        promise, names = "every replay sees the same", [name for name, _ in seen]
        is_in_order = any(_is_subsequence(names, (entry.name for entry in version)) for version in log.versions)
        sim.hold(is_in_order, promise, f"{log.key.name} saw {names}, which is not the order of its log")
        # After a retry, a replay may get results that are kept on trial and then dropped.
        if not log.retries:
            longest = self._longest.setdefault(execution.uid, [])
            longest += seen[len(longest) :]
            sim.hold(longest[len(seen) - 1] == seen[-1], promise, f"{log.key.name} saw {seen}, and before {longest}")

    def on_undone(self, uid, name, result):
        self._sim.counts["undone"] += 1
        self._undone.add((uid, name, result and result["serial"]))

    def on_event(self, event, key, body):
        self._sim.logs.on_event(event, key, body)
        if key.kind == WORKFLOWS and event != "DELETED":
            status = orjson.loads(body)["status"]
            message = status.get("message", "")
            is_false = status.get("reason") in _FALSE_REASONS or any(text in message for text in _CODE_CHANGED)
            self._sim.hold(not is_false, "no false CodeChanged", f"{key.name}: {status.get('reason')}: {message}")

    def while_parked(self):
        """Nothing has been written for minutes, so every function has ended or waits."""
        for pod in self._sim.pods:
            self._sim.hold(not pod.holdings, "a parked function holds nothing", pod.holdings)

    def at_rest(self):
        self.while_parked()
        for run in self._sim.store.list(WORKFLOWS):
            name, uid, status = run["metadata"]["name"], run["metadata"]["uid"], run["status"]
            # The user has retried each of these since the last fault.
            must_complete = name in self._sim.user.roots and self._sim.user.is_left_to_complete(run)
            is_over = status.get("phase") in ((Phase.COMPLETED,) if must_complete else FINAL)
            self._sim.hold(is_over, "every run finishes", f"{name} is {status.get('phase')}: {status.get('message')}")
            self._sim.counts[status.get("phase", "").lower()] += 1
            if status.get("phase") == Phase.COMPLETED and name != DEPENDENCY:
                is_seen = (uid, status["state"]["seen"]) in self._digests
                self._sim.hold(is_seen, "every replay sees the same", f"{name} has an output that no execution had")
            elif status.get("phase") == Phase.CANCELLED and not self._sim.counts["rival"]:
                self._check_undone(uid, status)

    def _check_undone(self, uid, status):
        log = self._sim.logs.of(uid)
        for entry in (entry for version in log.versions for entry in version):
            value = orjson.loads(entry.value) if key_of(entry) in log.recorded else {}
            if value.get("undoes") and not log.checkpoint.get("failed_undos"):
                is_undone = (uid, entry.name, value["serial"]) in self._undone
                self._sim.hold(is_undone, "what was done is undone", f"{entry.name} of {log.key.name}")

    def _ignore(self, *_):
        pass

    on_action = on_create = _ignore


def _is(entry, value):
    if isinstance(value, StepError) or entry.error:
        return isinstance(value, StepError) and entry.error == [value.reason, value.message]
    stored = orjson.loads(entry.value)
    return value == (datetime.fromisoformat(stored) if isinstance(value, datetime) else stored)


def _is_subsequence(names, others):
    return all(name in others for name in names)
