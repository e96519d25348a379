"""Bugs to plant in functions: the file, the right text and the wrong one. `promises.py` must catch each."""

from sim.planting import Mutant

_EXECUTION = "worker/functions/execution.py"

_CHANGES = {
    "replay-starts-recorded-steps": (_EXECUTION, "self._advance.calls.pop(call.number, None)", "pass"),
    "result-is-sent-unstored": (
        "controller/reconcile/drivers.py",
        "not await store.extend(tracked.latest, record.extension, length, change)",
        "False",
    ),
    "replay-goes-by-call-number": (
        _EXECUTION,
        "for result in results:",
        "for result in sorted(results, key=lambda result: result.call):",
    ),
    "result-wakes-no-parked-function": ("engine/functions/calls.py", "cancelled, idle_since=0,", "cancelled,"),
    "replay-forgets-calls-given-up": (
        _EXECUTION,
        "if call is None or call.command.name",
        "if call is None or call.result.cancelled() or call.command.name",
    ),
    "parked-function-stays-on-its-worker": (
        "engine/functions/execution.py",
        "not idle_since or context.is_before(idle_since + LINGER_SECONDS)",
        "True",
    ),
    "worker-keeps-a-lost-function": ("worker/functions/server.py", "call_later(HOLD_SECONDS,", "call_later(10**6,"),
    "compensation-loses-its-result": (_EXECUTION, "self.compensations[call.number] = call, result", "pass"),
}
FUNCTION_MUTANTS = {name: Mutant(*change, options=("--functions",)) for name, change in _CHANGES.items()}
