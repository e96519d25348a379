"""`latchwork signal`, `approve` and `reject`."""

from collections.abc import Callable
from typing import Annotated

import typer

from latchwork.cli.data import InputFile, Settings, given_data
from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, RunName, connected, report

Step = Annotated[
    str | None,
    typer.Option("--step", metavar="NAME", help="The step that it is meant for, such as legal or roll-out[2]."),
]


def signal(
    name: RunName,
    signal_name: Annotated[str, typer.Argument(metavar="SIGNAL", help="What a waitForSignal step waits for.")],
    input_file: InputFile = None,
    settings: Settings = None,
    step: Step = None,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Send a signal to a run."""
    from latchwork.client.addressing import Signal
    from latchwork.client.signalling import send_by_name

    wanted = Signal(signal_name, given_data({}, input_file, settings) or None, step)
    sent = connected(namespace, context, kubeconfig, lambda connection: send_by_name(connection, name, wanted))
    report(sent, f"sent {signal_name} to {name}", output)


def _decision(outcome: str) -> Callable[..., None]:
    def decide(
        name: RunName,
        input_file: InputFile = None,
        settings: Settings = None,
        step: Step = None,
        namespace: Namespace = None,
        context: Context = None,
        kubeconfig: Kubeconfig = None,
        output: Output = None,
    ) -> None:
        signal(name, outcome, input_file, settings, step, namespace, context, kubeconfig, output)

    decide.__doc__ = f"Answer a run's waitForDecision with {outcome}."
    return decide


approve, reject = _decision("approved"), _decision("rejected")
