"""The words that follow a node's name to say how it stands, and the command that would move it on."""

import shlex

import orjson

from latchwork.api.failures import one_line
from latchwork.api.phases import Phase, Reason
from latchwork.api.signals import WaitForDecision, WaitForSignal
from latchwork.api.status import MAX_WAITING_FOR
from latchwork.model.snapshot import Snapshot
from latchwork.model.views.stored_run import StepView, StoredRun
from latchwork.tools.graph.model import Node, NodeKind


def counts_text(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {word}" for word, count in counts.items())


def at_step(node: Node) -> str:
    return f" at step {node.step}" if node.step else ""


def _aside(text: str) -> str:
    return f" ({text})" if text else ""


def standing(node: Node, snapshot: Snapshot, has_status: bool) -> str:
    """Says how a run or group stands by its phase. The operator's message is only quoted."""
    at, message, stop = at_step(node), node.message, snapshot.steering.stopped
    if not has_status:
        return "has no status yet (if that lasts, is the operator running, and does it watch this namespace?)"
    if node.reason == Reason.UNREADABLE:
        return f"cannot be read by the operator{_aside(message)}"
    match node.phase:
        case Phase.COMPLETED:
            return "has completed"
        case Phase.CANCELLED if stop and stop.by and not snapshot.cancel:
            return f"was stopped{at} by {stop.by}{_aside(stop.why)}"
        case Phase.CANCELLED:
            return f"was cancelled{at}"
        case Phase.FAILED:
            return f"failed{at}{_aside(message.removeprefix(f'step {node.step}: '))}"
        case Phase.SUSPENDED:
            return f"is suspended{at}"
        case Phase.PENDING:
            return f"has not started{_aside(message)}"
        case Phase.QUEUED:
            return f"is queued{_aside(message)}"
        case Phase.DELAYED:
            return f"is {message}"
        case Phase.RUNNING:
            return f"is running{at}{_aside(message)}"
    return f"waits{at}{_aside(message)}"


def describe_run(node: Node, run: StoredRun) -> None:
    """Adds to a run's node what only the checkpoint tells."""
    node.retryable = run.can_retry and not run.can_retry_compensations
    node.stopping = run.is_stopping
    if run.can_retry:
        node.advice = command("retry", node)
    elif node.phase == Phase.SUSPENDED:
        node.advice = command("resume", node)
    if run.can_retry_compensations:
        node.failed_compensations = count = len(run.record.failed_undos)
        node.says += f", and {'a compensation' if count == 1 else f'{count} compensations'} failed"
    elif run.is_stopping:
        node.says = f"is stopping{at_step(node)}{_aside(node.message)}"


def describe_step(node: Node, run: StoredRun, view: StepView) -> None:
    """Says what an open step waits for, if that is a signal or a resource. `node` is the step's own or its run's."""
    step = view.step
    if step and view.phase == Phase.WAITING_FOR_SIGNAL and isinstance(step.body, WaitForSignal | WaitForDecision):
        _describe_signal_wait(node, run, view, step.body)
    elif view.phase == Phase.WAITING_FOR_RESOURCE and node.kind == NodeKind.STEP:
        node.says = f"waits for {', '.join(awaited_names(run, view))}"
    elif view.phase == Phase.WAITING_FOR_RESOURCE:
        # Only the message has the condition and any trouble with the resource's kind, so it is quoted.
        node.says = f"waits{at_step(node)} {node.message.removeprefix('waiting ')}"


def awaited_names(run: StoredRun, view: StepView) -> list[str]:
    """Returns the signals that an open step still waits for, or the kind and name of its resource."""
    step, outstanding = view.step, run.record.waiting_for
    if step and (resource := step.wait_for_resource):
        # With several open steps, the status does not say which name a `nameFrom` gave.
        names = outstanding if len(run.record.frames) == 1 else [resource.name or f"named by {resource.name_from}"]
        return [f"{resource.kind} {name}" for name in names]
    wait = step.wait_for_decision or step.wait_for_signal if step else None
    # A full list in the status may have left this step's signals out.
    is_cut = len(outstanding) >= MAX_WAITING_FOR
    return [name for name in dict.fromkeys(wait.signal_names) if is_cut or name in outstanding] if wait else []


def _describe_signal_wait(node: Node, run: StoredRun, view: StepView, wait: WaitForSignal | WaitForDecision) -> None:
    names, summary = awaited_names(run, view), view.frame.summary
    if isinstance(wait, WaitForDecision):
        node.says, verb, names = f"waits{at_step(node)} to be approved or rejected", "approve", []
    else:
        score = f"{summary.mode} {summary.succeeded}/{summary.need}" if summary.mode in ("Any", "Quorum") else ""
        signals = f"the {'signal' if len(names) == 1 else 'signals'} {', '.join(names)}"
        node.says, verb = f"waits{at_step(node)} for {signals}{_aside(score)}", "signal"
    if wait.match:
        node.says += f", with data that contains {one_line(orjson.dumps(wait.match).decode())}"
    if wait.correlation_key:
        node.says += f", with the {wait.correlation_key} of its state"
    # A command without that data would send a signal that does not count.
    if not (wait.match or wait.correlation_key):
        gate = next((name for name, gate in run.gates.items() if gate.frame.seq == view.frame.seq), view.label)
        flags = ["--step", gate] if node.kind == NodeKind.STEP else []
        node.advice = _command_line([verb, *flags], node.namespace, run.snapshot.key.name, *names[:1])


def command(verb: str, node: Node) -> str:
    return _command_line(verb.split(), node.namespace, node.name)


def _command_line(words: list[str], namespace: str, *arguments: str) -> str:
    end_of_flags = ["--"] if any(argument.startswith("-") for argument in arguments) else []
    return shlex.join(["latchwork", *words, "-n", namespace, *end_of_flags, *arguments])
