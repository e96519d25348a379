"""Bugs to plant in the operator's source, one at a time. The simulator must catch each."""

from sim.call_mutants import CALL_MUTANTS
from sim.focus import (
    ACTIONS,
    ALL,
    ANY,
    CALM,
    CANCELS,
    CRASHES,
    EXPIRY,
    LAG,
    LARGE,
    NARROW,
    RETRIES,
    TRIGGERS,
    UNDOING,
    WAITS,
)
from sim.functions.mutants import FUNCTION_MUTANTS
from sim.graph_mutants import GRAPH_MUTANTS
from sim.planting import Mutant
from sim.queue_mutants import QUEUE_MUTANTS

MUTANTS = GRAPH_MUTANTS | {
    **CALL_MUTANTS,
    **FUNCTION_MUTANTS,
    **QUEUE_MUTANTS,
    "no-version-check": Mutant(
        "controller/reconcile/drivers.py",
        "owner.uid, version, encoded",
        "owner.uid, None, encoded",
        ACTIONS.but(faults={"rival": 0.5, "late_write": 0.2}),
    ),
    "act-before-storing": Mutant(
        "controller/reconcile/reconciler.py", "decision.write is Write.FIRST or ", "", ACTIONS
    ),
    "trust-a-cache-miss": Mutant(
        "engine/waits/dependencies.py",
        "run.cluster.confirm(doubts)",
        "pass",
        WAITS.but(odds={"strictness": 1}, faults=LAG),
    ),
    "skip-the-sweep": Mutant(
        "controller/cache/objects.py",
        "if old.key not in present and",
        "if False and",
        ACTIONS.but("child", moves=("delete",), faults={"relist": 0.2}),
    ),
    "drop-a-held-result": Mutant(
        "engine/cluster_view.py",
        "self.outcomes |= later.outcomes",
        "pass",
        ACTIONS.but("parallel", faults={"refusal": 0.2}),
    ),
    "lose-a-wake-while-busy": Mutant(
        "controller/reconcile/reconciler.py", "elif tracked.again is not None or ", "elif ", WAITS
    ),
    "watch-after-the-write": Mutant(
        "controller/reconcile/reconciler.py",
        "watcher.answers.pop(snapshot.key, None)",
        "watcher.busy and inbox.changed.clear()",
        WAITS,
    ),
    "key-without-the-frame": Mutant(
        "engine/actions/attempts.py",
        "-{context.frame.seq}{epoch}",
        "-{context.frame.index}{epoch}",
        ACTIONS.but("loop"),
    ),
    "child-named-by-the-clock": Mutant(
        "engine/children.py", "context.step, context.frame.seq)", "context.step, run.now // 1)", ACTIONS.but("child")
    ),
    "job-named-by-the-operator": Mutant(
        "controller/jobs/runner.py", 'run["uid"], effect.attempt_id)', "id(self))", ACTIONS.but("job", faults=CRASHES)
    ),
    "pin-by-name": Mutant(
        "engine/waits/dependencies.py", "if other.id == pin), None)", "), None)", NARROW.but(faults={"meddling": 0.2})
    ),
    "any-takes-the-latest": Mutant(
        "engine/waits/wait.py", "[min(completed,", "[max(completed,", WAITS.but(odds={"rules": ANY})
    ),
    "private-keys-leak": Mutant(
        "engine/waits/results.py", "public(self._loading.data, self._wait.keys)", "self._loading.data", WAITS
    ),
    "retry-without-asking": Mutant(
        "engine/run/ending/retrying.py",
        "generation > record.retry_generation",
        "generation > 0",
        RETRIES.but("fail", faults=LAG),
    ),
    "ignore-suspend": Mutant(
        "engine/run/lifecycle.py",
        'run.controls.get("suspend", False) and not must_end',
        "False",
        WAITS.but(moves=("suspend",), faults={"meddling": 0.3}),
    ),
    "ttl-ignores-later-steps": Mutant(
        "controller/cleanup/ttl.py",
        "yield from self._reconciler.ttl_protected.sources(key)",
        "pass",
        EXPIRY.but("wait", "delay"),
    ),
    "collect-used-chunks": Mutant(
        "controller/cleanup/chunks.py", "self._uses.add(user.uid, used)", "pass", LARGE.but("action", "start")
    ),
    "never-collect-chunks": Mutant(
        "controller/cleanup/chunks.py", "return owner.version > version", "return False", LARGE
    ),
    "any-cycle-is-a-deadlock": Mutant(
        "engine/waits/wait.py",
        "Blocked(need,",
        "Blocked(len(self.tracker.keys),",
        WAITS.but(odds={"order": 0, "rules": ANY}),
    ),
    "signal-is-not-spent": Mutant("engine/waits/signals.py", "if marked == USED or", "if", ACTIONS.but("signal")),
    "template-is-not-copied": Mutant(
        "engine/decision.py",
        'if name and "definition" not in record.values:',
        "if True:",
        ACTIONS.but("child", moves=("edit",), faults=CRASHES),
    ),
    "member-is-made-again": Mutant(
        "engine/group/members.py",
        "{member_states.ACTIVE: member_states.LOST,",
        "{member_states.ACTIVE: member_states.UNBORN,",
        RETRIES.but("start", odds={"trouble": 0}, moves=("delete",), faults=CRASHES),
    ),
    "speculative-start-after-any": Mutant(
        "engine/waits/wait.py", " and needs_all", "", NARROW.but(odds={"rules": ANY})
    ),
    "speculative-start-on-unstored-pins": Mutant(
        "engine/waits/wait.py", "=is_stored and ", "=", NARROW.but(odds={"rules": ALL})
    ),
    "speculative-start-keeps-its-key": Mutant(
        "engine/run/ending/outcomes.py",
        "record.key_epoch += 1",
        "pass",
        NARROW.but(odds={"tidying": 1}, moves=("cancel",)),
    ),
    "speculative-start-lets-a-ttl-go": Mutant(
        "controller/reconcile/reconciler.py",
        " and not record.is_speculative:",
        ":",
        NARROW.but(odds={"expiry": 1}, moves=("label",)),
    ),
    "completion-overtakes-cancel": Mutant(
        "controller/process.py",
        "WORKFLOWS, ordered=True",
        "WORKFLOWS",
        NARROW.but(moves=("cancel",), faults=LAG | {"meddling": 0.2}),
    ),
    "one-stuck-run-stops-every-ttl": Mutant(
        "controller/cleanup/unexamined.py",
        "        searched, shared = 0,",
        "        if self._since:\n            return True\n        searched, shared = 0,",
        ACTIONS.but(lasting=(403, "namespace")),
    ),
    "ttl-ignores-unexamined-runs": Mutant(
        "controller/cleanup/ttl.py",
        "elif may_be_needed:",
        "elif False:",
        EXPIRY.but(odds={"bulk": 0.8}, faults=CRASHES | {"refusal": 0.2}),
    ),
    "a-lasting-422-fails-the-run": Mutant(
        "controller/reconcile/reconciler.py",
        " and await self._accepts_stored_status(tracked):",
        ":",
        ACTIONS.but(lasting=(422, "namespace")),
    ),
    "failures-count-as-refusals": Mutant(
        "controller/reconcile/reconciler.py",
        "tracked.failures += 1\n",
        "tracked.failures += 1\n        tracked.refusals += 1\n",
        LARGE.but(lasting=(403, "quota"), faults={"refusal": 0.4}),
    ),
    "retries-give-up": Mutant(
        "controller/reconcile/reconciler.py",
        "tracked.again = None\n        pause =",
        "tracked.again = None\n        if tracked.failures > 7:\n            return\n        pause =",
        ACTIONS.but(lasting=(500, "namespace")),
    ),
    "watches-are-never-dropped": Mutant(
        "controller/reconcile/reconciler.py",
        "self.ttl_protected.keep_only(tracked)\n",
        "pass\n",
        WAITS.but(moves=("delete",), faults={"meddling": 0.2}),
    ),
    "clean-up-before-children-end": Mutant(
        "engine/run/lifecycle.py",
        "descendants.stop(run, stop)",
        "descendants.stop(run, stop) and None",
        CANCELS.but("start"),
    ),
    "stop-misses-grandchildren": Mutant(
        "engine/run/ending/descendants.py", "todo += [", "_ = [", CANCELS.but("start", "child")
    ),
    "timeout-leaves-the-child": Mutant(
        "engine/steps/run_workflow.py",
        "if waiting := _stop_child(",
        "if waiting := 0 and _stop_child(",
        RETRIES.but(odds={"trouble": 1}, moves=("label",)),
    ),
    "detach-is-ignored": Mutant(
        "engine/children.py", "detached=detached,", "detached=False,", CANCELS.but("start", odds={"detaching": 1})
    ),
    "retry-leaves-children": Mutant(
        "engine/waits/revival.py", "if not requests.comes_back(", "if True or not requests.comes_back(", RETRIES
    ),
    "retry-leaves-unborn-members": Mutant(
        "engine/waits/revival.py",
        "if not is_ours or",
        "if True or",
        RETRIES.but("start", odds={"rules": ALL, "hurrying": 1, "pacing": 1, "trouble": 0.2}),
    ),
    "retry-changes-keys": Mutant(
        "engine/run/scopes.py", " and not (context and context.kind.has_actions):", ":", RETRIES.but("action")
    ),
    "undo-sees-the-last-round": Mutant(
        "engine/run/ending/compensation.py", "return state.merged(entry.output)", "return state", UNDOING.but("loop")
    ),
    "undo-skips-interrupted": Mutant(
        "engine/steps/action.py",
        "if is_cut_off and not is_unbegun else None",
        "if False else None",
        UNDOING.but(odds={"trouble": 1}),
    ),
    "undo-skips-partial-fan-outs": Mutant(
        "engine/actions/fan_out.py",
        "if not (results.outputs or may",
        "if not (False or may",
        UNDOING.but("for_each", odds={"trouble": 0.6}),
    ),
    "undo-stops-at-the-newest": Mutant(
        "engine/run/frames.py", "previous_undo=record.undo_head", "previous_undo=0", UNDOING
    ),
    "owes-nothing-for-an-open-step": Mutant(
        "engine/run/lifecycle.py", "return any(plan.step_of(", "return False and any(plan.step_of(", UNDOING
    ),
    "waiting-uses-the-timeout": Mutant(
        "engine/actions/attempts.py",
        "ends_at = (attempt.taken_at or attempt.opened_at)",
        "ends_at = attempt.opened_at",
        RETRIES.but("action", faults=CALM),
    ),
    "extensions-are-not-read": Mutant(
        "engine/run/lifecycle.py", "apply_change(record, change)", "pass", LARGE.but("for_each")
    ),
    "volumes-drop-pages": Mutant(
        "store/cluster.py", "pages[loose:]) | tail", "[]) | tail", LARGE.but("for_each", odds={"bulk": 1})
    ),
    "retry-trusts-the-clock": Mutant(
        "engine/run/ending/retrying.py",
        "requests.latest_end(run.snapshot, run.cluster), *stops",
        "0",
        RETRIES.but(faults={"clock_jump": 0.6}),
    ),
    "trigger-marks-before-it-fires": Mutant(
        "engine/triggers.py", "not self._fire(name, run, ending):", "self._fire(name, run, ending) is None:", TRIGGERS
    ),
    "trigger-names-by-the-version": Mutant(
        "model/endings.py",
        "self.round, is_one_of_many",
        "self.version, is_one_of_many",
        TRIGGERS.but(faults={"meddling": 0.3, "crash": 0.05}),
    ),
    "trigger-forgets-rounds": Mutant(
        "model/endings.py",
        "self.run_id, self.round, is_one",
        "self.run_id, is_one",
        RETRIES.but("fail", "action", has_triggers=True),
    ),
    "trigger-ignores-its-marks": Mutant(
        "model/trigger_scope.py",
        "self._name in ending.marked_by",
        "(self._name in ending.marked_by and ending.is_witnessed)",
        TRIGGERS.but(odds={"expiry": 0}, faults=CRASHES),
    ),
    "trigger-misses-downtime": Mutant(
        "model/trigger_scope.py", " or ended_at >= since)", ")", TRIGGERS.but(faults={"crash": 0.1})
    ),
    "trigger-reaches-back": Mutant(
        "model/trigger_scope.py", "ending.version > version and ", "", TRIGGERS.but("set", faults=CALM)
    ),
    "ttl-ignores-triggers": Mutant(
        "controller/cache/endings.py", "if run.key in self._owed:", "if False:", TRIGGERS.but(odds={"expiry": 1})
    ),
    "ttl-takes-an-unrecorded-firing": Mutant(
        "controller/cache/endings.py", "return upstream.key", "pass", TRIGGERS.but(faults={"refusal": 0.4})
    ),
    "retry-ignores-triggers": Mutant(
        "engine/run/ending/retrying.py",
        "run.cluster.await_triggers(run.key)",
        "pass",
        RETRIES.but("fail", has_triggers=True, faults={"refusal": 0.3}),
    ),
    "one-meter-for-all-operators": Mutant(
        "engine/run/budgets.py", "_MAX_METERS = 8", "_MAX_METERS = 1", options=("--spending",)
    ),
    "budget-ignores-unstored-spending": Mutant(
        "engine/run/budgets.py",
        "spent=added(budget.spent, record.spent)",
        "spent=budget.spent",
        options=("--spending",),
    ),
    "deleted-share-is-forgotten": Mutant(
        "controller/cache/spending.py",
        "_change(sums.deleted, total)",
        "_change(sums.below, total, -1)",
        options=("--spending",),
    ),
}
