"""How one run or group stands, in words that follow its name, and the command that would move it on."""

import shlex

import orjson

from latchwork.api.failures import one_line
from latchwork.api.phases import Phase, Reason
from latchwork.api.signals import FiltersSignals
from latchwork.tools.graph.model import Node, NodeKind
from latchwork.tools.graph.runs import Run


def tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {word}" for word, count in counts.items())


def at_step(node: Node) -> str:
    return f" at step {node.step}" if node.step else ""


def _aside(text: str) -> str:
    return f" ({text})" if text else ""


def standing(node: Node, has_status: bool) -> str:
    at, message = at_step(node), node.message
    if not has_status:
        return "has no status yet (if that lasts, is the operator running, and does it watch this namespace?)"
    if node.reason == Reason.UNREADABLE:
        return f"cannot be read by the operator{_aside(message)}"
    match node.phase:
        case Phase.COMPLETED:
            return "has completed"
        case Phase.CANCELLED:
            return f"was cancelled{at}"
        case Phase.FAILED:
            return f"failed{at}{_aside(message.removeprefix(f'step {node.step}: '))}"
        case Phase.SUSPENDED:
            return f"is suspended{at}"
        case Phase.PENDING:
            return f"has not started{_aside(message)}"
        case Phase.DELAYED:
            return f"is {message}"
        case Phase.RUNNING:
            return f"is running{at}{_aside(message)}"
    score, waiting, rest = message.partition("waiting for ")
    return f"waits{at} for {rest}{_aside(score.rstrip(': '))}" if waiting else f"is {node.phase}{at}{_aside(message)}"


def refine(node: Node, run: Run) -> None:
    """Adds what only its definition and checkpoint tell."""
    assert node.kind == NodeKind.RUN
    body = run.step.body if run.step else None
    if node.retryable:
        node.advice = command("retry", node)
    elif node.phase == Phase.SUSPENDED:
        node.advice = command("resume", node)
    elif node.phase == Phase.WAITING_FOR_SIGNAL and run.step and isinstance(body, FiltersSignals):
        if run.step.wait_for_decision:
            node.says = f"waits{at_step(node)} to be approved or rejected"
        if body.match:
            node.says += f", with data that contains {one_line(orjson.dumps(body.match).decode())}"
        if body.correlation_key:
            node.says += f", with the {body.correlation_key} of its state"
        # A command without that data would send a signal that does not count.
        if not (body.match or body.correlation_key):
            words = ("approve",) if run.step.wait_for_decision else ("signal", *run.record.waiting_for[:1])
            node.advice = command(words[0], node, *words[1:])


def command(verb: str, node: Node, *more: str) -> str:
    end_of_flags = ["--"] if any(word.startswith("-") for word in more) else []
    return shlex.join(["latchwork", *verb.split(), "-n", node.namespace, *end_of_flags, node.name, *more])
