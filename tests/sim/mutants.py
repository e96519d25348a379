"""Bugs to plant in the operator's source, one at a time. The simulator must catch each."""

import sys
from importlib.machinery import SourceFileLoader
from typing import NamedTuple


class Mutant(NamedTuple):
    file: str
    right: str
    wrong: str


MUTANTS = {
    "no-version-check": Mutant(
        "controller/reconcile/drivers.py", "owner.uid, version, encoded", "owner.uid, None, encoded"
    ),
    "act-before-storing": Mutant("controller/reconcile/reconciler.py", "decision.store is Store.FIRST or ", ""),
    "trust-a-cache-miss": Mutant("engine/waits/dependencies.py", "turn.world.confirm(doubts)", "pass"),
    "skip-the-sweep": Mutant("controller/cache/objects.py", "if old.key not in present and", "if False and"),
    "drop-a-held-result": Mutant("engine/cluster_view.py", "self.outcomes |= later.outcomes", "pass"),
    "lose-a-wake-while-busy": Mutant("controller/reconcile/reconciler.py", "elif entry.again is not None or ", "elif "),
    "watch-after-the-write": Mutant(
        "controller/reconcile/reconciler.py",
        "watcher.answers.pop(seen.key, None)",
        "watcher.busy and news.changed.clear()",
    ),
    "key-without-the-entry": Mutant(
        "engine/actions/attempts.py", "{record.id}-{record.entry}", "{record.id}-{record.index}"
    ),
    "child-named-by-the-clock": Mutant(
        "engine/children.py", "turn.step, turn.record.entry)", "turn.step, turn.now // 1)"
    ),
    "job-named-by-the-operator": Mutant("controller/jobs/runner.py", 'run["uid"], effect.attempt_id)', "id(self))"),
    "pin-by-name": Mutant("engine/waits/dependencies.py", "if run.id == pin), None)", "), None)"),
    "any-takes-the-latest": Mutant("engine/waits/wait.py", "[min(completed,", "[max(completed,"),
    "private-keys-leak": Mutant(
        "engine/waits/results.py", "public(self._loading.data, self._wait.keys)", "self._loading.data"
    ),
    "retry-without-asking": Mutant("engine/run/ending.py", "if asked <= record.retry_generation:", "if not asked:"),
    "ignore-suspend": Mutant(
        "engine/run/lifecycle.py", 'turn.switches.get("suspend", False) and not must_end', "False"
    ),
    "ttl-ignores-later-steps": Mutant(
        "controller/cleanup/ttl.py", "yield from self._reconciler.holds.sources(key)", "pass"
    ),
    "collect-used-chunks": Mutant("controller/cleanup/chunks.py", "self._uses.add(user.uid, used)", "pass"),
    "never-collect-chunks": Mutant("controller/cleanup/chunks.py", "return owner.version > version", "return False"),
    "any-cycle-is-a-deadlock": Mutant("engine/waits/wait.py", "Blocked(need,", "Blocked(len(tally.keys),"),
    "deadlock-lost-on-a-lookup": Mutant(
        "engine/run/lifecycle.py", "news.deadlock, news.refusal = verdicts", "news.deadlock = None"
    ),
    "signal-is-not-spent": Mutant("engine/waits/signals.py", "if marked == USED or", "if"),
    "template-is-not-copied": Mutant("engine/decision.py", 'if "definition" not in record.values:', "if True:"),
    "member-is-made-again": Mutant(
        "engine/group/members.py", "return fates.LOST if before == fates.ACTIVE else before", "return fates.UNBORN"
    ),
    "early-start-after-any": Mutant("engine/waits/wait.py", ' and self.mode in (None, "All")', ""),
    "early-start-on-unstored-pins": Mutant("engine/waits/wait.py", "bool(is_stored and ", "bool("),
    "early-start-keeps-its-key": Mutant("engine/early.py", "turn.record.detours += 1", "pass"),
    "early-start-lets-a-ttl-go": Mutant("controller/reconcile/reconciler.py", " and not record.started_early:", ":"),
    "completion-overtakes-cancel": Mutant("controller/process.py", "WORKFLOWS, ordered=True", "WORKFLOWS"),
    "one-stuck-run-stops-every-ttl": Mutant(
        "controller/cleanup/unexamined.py",
        "        searched, shared = 0,",
        "        if self._since:\n            return True\n        searched, shared = 0,",
    ),
    "ttl-ignores-unexamined-runs": Mutant("controller/cleanup/ttl.py", "elif may_be_needed:", "elif False:"),
    "a-lasting-422-fails-the-run": Mutant(
        "controller/reconcile/reconciler.py", " and await self._accepts_stored_status(entry):", ":"
    ),
    "failures-count-as-refusals": Mutant(
        "controller/reconcile/reconciler.py",
        "entry.failures += 1\n",
        "entry.failures += 1\n        entry.refusals += 1\n",
    ),
    "retries-give-up": Mutant(
        "controller/reconcile/reconciler.py",
        "entry.again = None\n        pause =",
        "entry.again = None\n        if entry.failures > 7:\n            return\n        pause =",
    ),
    "watches-are-never-dropped": Mutant(
        "controller/reconcile/reconciler.py", "self.holds.keep_only(entry)\n", "pass\n"
    ),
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
