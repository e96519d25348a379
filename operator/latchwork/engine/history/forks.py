"""Begins a run that has `forkFrom`, at a step of another run.

The fork copies what it needs into its own record, and then has nothing more to do with the original. Its keys, children
and workspace derive from its own ID, and it has no step of the original's to compensate.
"""

from typing import Any

from latchwork.api.base import Json
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import Phase, Reason
from latchwork.engine.functions import resuming
from latchwork.engine.history import entries
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.scopes import ScopeRunner
from latchwork.engine.run.step import StepContext
from latchwork.engine.steps import KINDS
from latchwork.model.checkpoint.frame import Scope
from latchwork.model.definition.plan import Plan
from latchwork.model.history.entries import FORK_PATH, Entry, Head
from latchwork.model.history.fork_point import cannot_fork, fork_point, has_own_jobs
from latchwork.model.history.reader import History
from latchwork.model.values import Value
from latchwork.model.views.stored_run import DEFINITION_VALUE

# The record's value that holds the fork point, for as long as the fork waits in its queue.
_POINT = "fork"


def find_plan(run: RunContext) -> Plan | None:
    """Reads the original, once. Returns the fork's definition, or None while its own template does not exist."""
    record, source, overlay = run.record, run.controls["forkFrom"], run.spec.get("input", {})
    run.is_replayable = False
    if _POINT in record.values:
        return run.find_plan()
    has_own = "steps" in run.spec or "templateName" in run.spec
    if (own := run.find_plan() if has_own else None) is None and has_own:
        return None
    if own:
        run.check(own)

    def examine(history: History | None) -> tuple[Json, Json, Json | None]:
        if history is None:
            raise cannot_fork(source["name"], "there is no such run in this namespace")
        point = fork_point(history, source["step"], overlay, own)
        if overlay and not (own or source.get("allowJobs")) and has_own_jobs(history):
            why = "its jobs would run on other input: set forkFrom.allowJobs, which needs the right to create Jobs"
            raise cannot_fork(source["name"], why, Reason.INVALID_INPUT)
        return point, history.definition, history.run.record.template

    point, definition, template = run.cluster.examine_history(run.key.sibling(WORKFLOWS, source["name"]), examine)
    record.attach(_POINT, Value(point))
    if not own:
        record.attach(DEFINITION_VALUE, Value(definition))
        record.template = template
    return run.find_plan()


def first_state(run: RunContext) -> Value:
    """The original's input, with the fork's own laid over it."""
    return Value(run.open(run.record.values[_POINT])["state"])


def take_over(run: RunContext) -> None:
    """Counts the original's steps as met, takes their outputs, and opens the frames around the fork's step."""
    point = run.open(run.record.values[_POINT])
    run.record.detach(_POINT)
    first, overlay, inherited = entries.reference(run, run.open(run.record.state)), run.spec.get("input", {}), {}
    owner: StepContext[Any] | None = None
    for level in point["levels"]:
        name, _, index = level["path"].rpartition("/")
        runner, done = ScopeRunner(run, KINDS, run.plan.lists[name], owner), int(level["done"], 16)
        if owner:
            runner.begin({key: source for key, source in (owner.step.input or {}).items() if key not in overlay})
        scope = Scope(done)
        for starter, groups in level["groups"]:
            scope = scope.with_groups(None if run.plan.lists[name].is_chain else starter, groups)
        runner.set_scope(scope)
        for slot, output in level["slots"]:
            runner.outputs.add(slot // 2, output, done)
            if slot % 2 == 0:
                runner.outputs.carry_over(slot // 2, slot // 2)
        slots = [[slot, entries.reference(run, output)] for slot, output in level["slots"]]
        inherited[owner.title if owner else ""] = {"done": level["done"], "groups": level["groups"], "slots": slots}
        if level is not point["levels"][-1]:
            owner = runner.enter(int(index))
        elif "calls" in point:
            resuming.seed(run, runner.enter(int(index)).frame, point["calls"], point["position"])
    # A fork of this fork begins from here.
    head = Head("", Phase.COMPLETED, run.now, run.now)
    entries.append(run, [Entry(head, FORK_PATH, 0, first, {"levels": inherited}).stored()])
