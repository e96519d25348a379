"""Bugs to plant in functions: the file, the right text and the wrong one. `promises.py` must catch each."""

from sim.focus import CALM, Focus
from sim.planting import Mutant

_EXECUTION = "worker/functions/execution.py"
_PARKED = Focus(steps=("step", "signal"), odds={"patience": 1, "trouble": 0}, faults=CALM)
_RACES = Focus(steps=("step", "sleep", "race", "gather"), odds={"trouble": 0})
_UNDOING = Focus(steps=("step", "sleep"), odds={"undoing": 1, "trouble": 0}, moves=("cancel",))
_RETRIES = Focus(steps=("step", "cleanup", "gather"), odds={"undoing": 0.8}, moves=("retry", "cancel"))

_CHANGES = {
    "replay-starts-recorded-steps": (_EXECUTION, "self._advance.calls.pop(call.number, None)", "pass"),
    "result-is-sent-unstored": (
        "controller/reconcile/drivers.py",
        "not await store.extend(tracked.latest, record.extension, length, change)",
        "False",
        Focus(odds={"bulk": 1}),
    ),
    "replay-goes-by-call-number": (
        _EXECUTION,
        "for result in results:",
        "for result in sorted(results, key=lambda result: result.call):",
        _RACES.but("step", "sleep", "gather"),
    ),
    "stored-result-is-never-sent": ("controller/functions/session.py", "self._sender.wake()", "pass"),
    "replay-forgets-calls-given-up": (
        _EXECUTION,
        "if call is None or call.command.name",
        "if call is None or call.result.cancelled() or call.command.name",
        _RACES,
    ),
    "parked-function-stays-on-its-worker": (
        "engine/functions/execution.py",
        "not idle_since or context.is_before(idle_since + LINGER_SECONDS)",
        "True",
        _PARKED,
    ),
    "worker-keeps-parked-code": (_EXECUTION, "self._loop.close()", "globals()[id(self)] = self", _PARKED),
    "compensation-loses-its-result": (_EXECUTION, "self.compensations[call.number] = call, result", "pass", _UNDOING),
    "compensation-replays-the-latest-log": (
        "engine/functions/replays.py",
        "if replay.is_proven and epoch_of(replay.cuts, site.number) == site.epoch:",
        "if True:",
        _RETRIES,
    ),
    "retry-keeps-what-followed-an-error": (
        "engine/functions/resuming.py",
        "if after[call] in later]",
        "if False]",
        _RETRIES,
    ),
}
FUNCTION_MUTANTS = {name: Mutant(*change, options=("--functions",)) for name, change in _CHANGES.items()}
