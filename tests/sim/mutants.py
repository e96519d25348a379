"""Bugs to plant in the operator's source, one at a time. The simulator must catch each."""

import sys
from importlib.machinery import SourceFileLoader
from typing import NamedTuple

from sim.focus import NO_FOCUS, Focus


class Mutant(NamedTuple):
    file: str
    right: str
    wrong: str
    focus: Focus = NO_FOCUS


MUTANTS = {
    "no-version-check": Mutant(
        "controller/reconcile/drivers.py", "owner.uid, version, encoded", "owner.uid, None, encoded"
    ),
    "act-before-storing": Mutant("controller/reconcile/reconciler.py", "decision.write is Write.FIRST or ", ""),
    "trust-a-cache-miss": Mutant("engine/waits/dependencies.py", "run.cluster.confirm(doubts)", "pass"),
    "skip-the-sweep": Mutant("controller/cache/objects.py", "if old.key not in present and", "if False and"),
    "drop-a-held-result": Mutant("engine/cluster_view.py", "self.outcomes |= later.outcomes", "pass"),
    "lose-a-wake-while-busy": Mutant(
        "controller/reconcile/reconciler.py", "elif tracked.again is not None or ", "elif "
    ),
    "watch-after-the-write": Mutant(
        "controller/reconcile/reconciler.py",
        "watcher.answers.pop(snapshot.key, None)",
        "watcher.busy and inbox.changed.clear()",
    ),
    "key-without-the-frame": Mutant(
        "engine/actions/attempts.py", "-{context.frame.seq}{epoch}", "-{context.frame.index}{epoch}"
    ),
    "child-named-by-the-clock": Mutant(
        "engine/children.py", "context.step, context.frame.seq)", "context.step, run.now // 1)"
    ),
    "job-named-by-the-operator": Mutant("controller/jobs/runner.py", 'run["uid"], effect.attempt_id)', "id(self))"),
    "pin-by-name": Mutant("engine/waits/dependencies.py", "if other.id == pin), None)", "), None)"),
    "any-takes-the-latest": Mutant("engine/waits/wait.py", "[min(completed,", "[max(completed,"),
    "private-keys-leak": Mutant(
        "engine/waits/results.py", "public(self._loading.data, self._wait.keys)", "self._loading.data"
    ),
    "retry-without-asking": Mutant("engine/run/retrying.py", "generation > record.retry_generation", "generation > 0"),
    "ignore-suspend": Mutant("engine/run/lifecycle.py", 'run.controls.get("suspend", False) and not must_end', "False"),
    "ttl-ignores-later-steps": Mutant(
        "controller/cleanup/ttl.py", "yield from self._reconciler.ttl_protected.sources(key)", "pass"
    ),
    "collect-used-chunks": Mutant("controller/cleanup/chunks.py", "self._uses.add(user.uid, used)", "pass"),
    "never-collect-chunks": Mutant("controller/cleanup/chunks.py", "return owner.version > version", "return False"),
    "any-cycle-is-a-deadlock": Mutant("engine/waits/wait.py", "Blocked(need,", "Blocked(len(self.tracker.keys),"),
    "deadlock-lost-on-a-lookup": Mutant(
        "controller/reconcile/reconciler.py",
        "if decision.is_complete:\n            inbox.dead",
        "inbox.deadlock = None\n        if decision.is_complete:\n            inbox.dead",
    ),
    "signal-is-not-spent": Mutant("engine/waits/signals.py", "if marked == USED or", "if"),
    "template-is-not-copied": Mutant("engine/decision.py", 'if "definition" not in record.values:', "if True:"),
    "member-is-made-again": Mutant(
        "engine/group/members.py",
        "{member_states.ACTIVE: member_states.LOST,",
        "{member_states.ACTIVE: member_states.UNBORN,",
    ),
    "speculative-start-after-any": Mutant("engine/waits/wait.py", " and needs_all", ""),
    "speculative-start-on-unstored-pins": Mutant("engine/waits/wait.py", "=is_stored and ", "="),
    "speculative-start-keeps-its-key": Mutant("engine/run/ending.py", "record.key_epoch += 1", "pass"),
    "speculative-start-lets-a-ttl-go": Mutant(
        "controller/reconcile/reconciler.py", " and not record.is_speculative:", ":"
    ),
    "completion-overtakes-cancel": Mutant("controller/process.py", "WORKFLOWS, ordered=True", "WORKFLOWS"),
    "one-stuck-run-stops-every-ttl": Mutant(
        "controller/cleanup/unexamined.py",
        "        searched, shared = 0,",
        "        if self._since:\n            return True\n        searched, shared = 0,",
    ),
    "ttl-ignores-unexamined-runs": Mutant("controller/cleanup/ttl.py", "elif may_be_needed:", "elif False:"),
    "a-lasting-422-fails-the-run": Mutant(
        "controller/reconcile/reconciler.py", " and await self._accepts_stored_status(tracked):", ":"
    ),
    "failures-count-as-refusals": Mutant(
        "controller/reconcile/reconciler.py",
        "tracked.failures += 1\n",
        "tracked.failures += 1\n        tracked.refusals += 1\n",
    ),
    "retries-give-up": Mutant(
        "controller/reconcile/reconciler.py",
        "tracked.again = None\n        pause =",
        "tracked.again = None\n        if tracked.failures > 7:\n            return\n        pause =",
    ),
    "watches-are-never-dropped": Mutant(
        "controller/reconcile/reconciler.py", "self.ttl_protected.keep_only(tracked)\n", "pass\n"
    ),
    "clean-up-before-children-end": Mutant(
        "engine/run/lifecycle.py", "descendants.stop(run, stop)", "descendants.stop(run, stop) and None"
    ),
    "stop-misses-grandchildren": Mutant("engine/run/descendants.py", "todo += [", "_ = ["),
    "timeout-leaves-the-child": Mutant(
        "engine/steps/run_workflow.py", "if waiting := _stop_child(", "if waiting := 0 and _stop_child("
    ),
    "detach-is-ignored": Mutant("engine/children.py", "detached=detached,", "detached=False,"),
    "retry-leaves-children": Mutant(
        "engine/waits/revival.py", "if not requests.comes_back(", "if True or not requests.comes_back("
    ),
    "retry-leaves-unborn-members": Mutant("engine/waits/revival.py", "if not (is_ours and", "if not (False and"),
    "retry-changes-keys": Mutant("engine/run/scopes.py", " and not (context and context.kind.has_actions):", ":"),
    "undo-sees-the-last-round": Mutant(
        "engine/run/compensation.py", "return state.merged(entry.output)", "return state"
    ),
    "undo-skips-interrupted": Mutant(
        "engine/steps/action.py", "if is_cut_off and not is_unbegun else None", "if False else None"
    ),
    "undo-skips-partial-fan-outs": Mutant(
        "engine/actions/fan_out.py", "if not (results.outputs or may", "if not (False or may"
    ),
    "undo-stops-at-the-newest": Mutant("engine/run/frames.py", "previous_undo=record.undo_head", "previous_undo=0"),
    "owes-nothing-for-an-open-step": Mutant(
        "engine/run/lifecycle.py", "return any(plan.step_at(", "return False and any(plan.step_at("
    ),
    "waiting-uses-the-timeout": Mutant(
        "engine/actions/attempts.py", "(attempt.taken_at or attempt.opened_at)", "attempt.opened_at"
    ),
    "extensions-are-not-read": Mutant("engine/run/lifecycle.py", "apply_change(record, change)", "pass"),
    "volumes-drop-pages": Mutant("store/cluster.py", "pages[loose:]) | tail", "[]) | tail"),
    "a-step-sees-its-siblings": Mutant("engine/run/outputs.py", "return slot < 0 or slot ==", "return True or slot =="),
    "outputs-merge-in-order-of-finishing": Mutant(
        "engine/run/outputs.py", " if later else output", " if False else output"
    ),
    "outputs-are-joined-early": Mutant("engine/run/outputs.py", "return not any(writers &", "return not all(writers &"),
    "a-loop-forgets-its-last-round": Mutant("engine/run/outputs.py", " or slot == 2 * index or ", " or "),
    "keys-follow-the-order-of-opening": Mutant(
        "engine/run/scopes.py", "if self._owner is None and steps.is_chain:", "if True:"
    ),
    "a-graph-s-loop-keeps-its-keys": Mutant("engine/run/scopes.py", "(outer, index, visit)", "(outer, index)"),
    "items-share-their-keys": Mutant(
        "engine/run/scopes.py", "outer = self._seq or (", "outer = self._seq and self._owner.frame.path or ("
    ),
    "steps-go-on-after-a-failure": Mutant("engine/run/scopes.py", "(Halt() if had_failed else None)", "None"),
    "retry-restarts-a-block": Mutant("engine/run/frames.py", "replace(halted.scope, failure=NOTHING)", "None"),
    "retry-restarts-a-failed-item": Mutant(
        "engine/run/items.py", "if context.frame.is_retried else {}", "if False else {}"
    ),
    "a-thawed-item-loses-its-outputs": Mutant("engine/run/items.py", "run.record.attach(name, Value(data))", "pass"),
    "a-restart-reopens-items": Mutant(
        "engine/actions/fan_out.py", "frozenset((*begun, *under_way))", "frozenset(under_way)"
    ),
    "only-the-first-wait-is-blocked": Mutant(
        "engine/run/together.py",
        "for waiting in answers if waiting.blocked]",
        "for waiting in answers[:1] if waiting.blocked]",
    ),
    "items-are-never-blocked": Mutant("engine/run/items.py", "need, stuck) if need > 0", "need, stuck) if False"),
    "a-deadlock-fails-any-wait": Mutant("engine/waits/wait.py", "inbox.deadlock_frame == context.frame.seq and ", ""),
    "only-the-first-step-has-a-timer": Mutant(
        "engine/run/together.py",
        "for waiting in answers if waiting.wake_at",
        "for waiting in answers[:1] if waiting.wake_at",
    ),
    "ttl-ignores-blocks": Mutant(
        "engine/run/ttl_protection.py", "plan.blocks.with_nested([*steps, *later])", "[*steps, *later]"
    ),
    "a-quiet-step-misses-its-timer": Mutant("engine/run/frames.py", "answer.wake_at <= run.now)", "False)"),
    "retry-trusts-the-clock": Mutant(
        "engine/run/retrying.py", "requests.latest_end(run.snapshot, run.cluster), *stops", "0"
    ),
    "trigger-marks-before-it-fires": Mutant(
        "engine/triggers.py", "not self._fire(name, run, ending):", "self._fire(name, run, ending) is None:"
    ),
    "trigger-names-by-the-version": Mutant(
        "model/endings.py", "self.round, is_one_of_many", "self.version, is_one_of_many"
    ),
    "trigger-forgets-rounds": Mutant("model/endings.py", "self.run_id, self.round, is_one", "self.run_id, is_one"),
    "trigger-ignores-its-marks": Mutant(
        "model/trigger_scope.py",
        "self._name in ending.marked_by",
        "(self._name in ending.marked_by and ending.is_witnessed)",
    ),
    "trigger-misses-downtime": Mutant("model/trigger_scope.py", " or ended_at >= since)", ")"),
    "trigger-reaches-back": Mutant("model/trigger_scope.py", "ending.version > version and ", ""),
    "ttl-ignores-triggers": Mutant("controller/cache/endings.py", "if run.key in self._owed:", "if False:"),
    "ttl-takes-an-unrecorded-firing": Mutant("controller/cache/endings.py", "return upstream.key", "pass"),
    "retry-ignores-triggers": Mutant("engine/run/retrying.py", "run.cluster.await_triggers(run.key)", "pass"),
}


def plant(name):
    """Call it before anything of the operator is imported."""
    mutant, load = MUTANTS[name], SourceFileLoader.get_code
    assert "latchwork.engine" not in sys.modules

    def get_code(loader, module):
        if not loader.path.endswith(f"latchwork/{mutant.file}"):
            return load(loader, module)
        source = loader.get_source(module)
        assert source.count(mutant.right) == 1, f"the mutant {name} no longer fits {mutant.file}"
        return loader.source_to_code(source.replace(mutant.right, mutant.wrong), loader.path)

    SourceFileLoader.get_code = get_code
