"""How a run begins: it finds its definition, and checks that and its input."""

from latchwork.api.failures import StepFailure
from latchwork.api.json_values import check_nesting
from latchwork.api.names import GROUP_LABEL
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.inputs import input_problems
from latchwork.engine import queues, requests
from latchwork.engine.history import forks
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.ending import outcomes
from latchwork.engine.run.step import Environment, Waiting
from latchwork.model.checkpoint.record import Resume
from latchwork.model.family.steering import Stop
from latchwork.model.values import Value


def stop_request(run: RunContext) -> Stop | None:
    """The stop of an ancestor or of a later run that applies to the run, unless a person has cancelled it anyway."""
    record = run.record
    if run.controls.get("cancel"):
        return None
    stop = requests.stop_for(run.snapshot, record.retries, 0 if record.retried_for else record.retried_at, run.cluster)
    return stop or queues.supersession(run)


def begin(run: RunContext) -> Waiting | None:
    """Returns what the run waits for, if it can neither begin nor end."""
    record, is_fork = run.record, "forkFrom" in run.controls
    if stop := stop_request(run):
        record.stopped = stop
        outcomes.end_unbegun(run, Phase.CANCELLED, "", f"{stop}; it had not started", Resume(needs_ancestor=True))
        return None
    try:
        run.raise_refusal(0)
        find_plan = forks.find_plan if is_fork else RunContext.find_plan
        plan = None if not record.places and run.waits_for_storage() else find_plan(run)
        if (plan is None or plan.definition.queue) and run.controls.get("cancel"):
            outcomes.end_unbegun(run, Phase.CANCELLED, "", "cancelled before it started", None)
            return None
        if plan is None:
            return Waiting(Phase.PENDING, record.message, record.reason)
        run.plan = plan
        run.check(plan)
        state = _with_declared_inputs(run, forks.first_state(run) if is_fork else run.input())
        check_nesting(state.inline)
        run.check_size(state.size)
        if (use := plan.definition.queue) and not queues.own_place(run):
            record.queue_key = queues.key_of(use, Environment(run, lambda: state, run.variables).evaluate)
    except StepFailure as failure:
        outcomes.end_unbegun(run, Phase.FAILED, failure.reason, failure.message, Resume())
        return None
    if use and (queued := queues.await_own_place(run)):
        return begin(run) if queues.supersession(run) else queued
    record.state, record.started_at, record.ttl_protected = state, run.now, None
    record.shares_input = bool(state.parts) and GROUP_LABEL in run.snapshot.labels
    # The template, or the room in the namespace, need not be watched any longer.
    record.has_stale_watches = True
    run.report(Phase.RUNNING, "")
    try:
        if is_fork:
            forks.take_over(run)
    except StepFailure as failure:
        run.roll_back()
        outcomes.end_unbegun(run, Phase.FAILED, failure.reason, failure.message, Resume())
    return None


def _with_declared_inputs(run: RunContext, given: Value) -> Value:
    """Checks the input against the definition's `inputs`, and adds their defaults."""
    declared = run.plan.definition.inputs
    if not declared:
        return given
    run.load(given)
    present = given.narrowed(list(declared)).data
    for _, problem in input_problems(declared, present):
        raise StepFailure(Reason.INVALID_INPUT, problem)
    defaults = {key: wanted.default for key, wanted in declared.items() if key not in present}
    return given.merged(defaults) if defaults else given
