"""`latchwork signal`, `approve` and `reject`."""

from collections.abc import Callable
from typing import Annotated

import typer

from latchwork.cli.data import InputFile, Settings, given_data
from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, RunName, connected, report


def signal(
    name: RunName,
    signal_name: Annotated[str, typer.Argument(metavar="SIGNAL", help="What a waitForSignal step waits for.")],
    input_file: InputFile = None,
    settings: Settings = None,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Send a signal to a run."""
    data = given_data({}, input_file, settings) or None
    sent = connected(namespace, context, kubeconfig, lambda connection: connection.signal(name, signal_name, data))
    report(sent, f"sent {signal_name} to {name}", output)


def _decision(outcome: str) -> Callable[..., None]:
    def decide(
        name: RunName,
        input_file: InputFile = None,
        settings: Settings = None,
        namespace: Namespace = None,
        context: Context = None,
        kubeconfig: Kubeconfig = None,
        output: Output = None,
    ) -> None:
        signal(name, outcome, input_file, settings, namespace, context, kubeconfig, output)

    decide.__doc__ = f"Answer a run's waitForDecision with {outcome}."
    return decide


approve, reject = _decision("approved"), _decision("rejected")
