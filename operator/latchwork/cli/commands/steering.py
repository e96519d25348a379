"""`latchwork cancel`, `suspend`, `resume` and `retry`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from latchwork.api.errors import LatchworkError
from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, RunName, connected, print_data, report, safe

if TYPE_CHECKING:
    from latchwork.client.connection import Connection
    from latchwork.tools.graph import Change


def cancel(
    name: RunName,
    tree: Annotated[
        bool, typer.Option("--tree", help="Also cancel what it detached, or left running when it ended.")
    ] = False,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Stop a run, and what it started, for good."""
    from latchwork.api.names import WORKFLOWS
    from latchwork.model.views.run_status import Status

    async def cancel_one(connection: "Connection") -> None:
        run = await connection.require(WORKFLOWS, name)
        # A Failed run is left as it is, so that it can still be retried.
        if (status := Status.of(run)).final:
            report(run, f"{name} is already {status.phase}", output)
        else:
            report(await connection.cancel(name), f"cancelling {name}", output)

    async def cancel_all(connection: "Connection") -> None:
        from latchwork.tools.graph import cancel_tree

        _report_changes(await cancel_tree(connection, name), "cancelling", connection.namespace, output)

    connected(namespace, context, kubeconfig, cancel_all if tree else cancel_one)


def retry(
    name: RunName,
    tree: Annotated[
        bool, typer.Option("--tree", help="First retry the failed dependencies that it did not start.")
    ] = False,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Go on with a Failed run from the step that failed, or run failed compensations again."""

    async def retry_one(connection: "Connection") -> None:
        report(await connection.retry(name), f"retrying {name}", output)

    async def retry_all(connection: "Connection") -> None:
        from latchwork.tools.graph import retry_tree

        _report_changes(await retry_tree(connection, name), "retrying", connection.namespace, output)

    connected(namespace, context, kubeconfig, retry_all if tree else retry_one)


def suspend(
    name: RunName,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Let a run's work in flight finish, and start nothing new."""
    from latchwork.api.names import WORKFLOWS
    from latchwork.model.views.run_status import Status

    async def pause(connection: "Connection") -> None:
        if (status := Status.of(await connection.require(WORKFLOWS, name))).final:
            raise LatchworkError(f"{name} is {status.phase}, so there is nothing to suspend")
        report(await connection.suspend(name, True), f"suspending {name}", output)

    connected(namespace, context, kubeconfig, pause)


def resume(
    name: RunName,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Let a suspended run go on."""
    from latchwork.api.names import WORKFLOWS

    async def go_on(connection: "Connection") -> None:
        run = await connection.require(WORKFLOWS, name)
        if run["spec"].get("suspend"):
            report(await connection.suspend(name, False), f"resuming {name}", output)
        else:
            report(run, f"{name} is not suspended", output)

    connected(namespace, context, kubeconfig, go_on)


def _report_changes(changes: list["Change"], doing: str, namespace: str, output: str | None) -> None:
    """Prints what `--tree` did, and exits 1 if something could not be changed."""
    if output:
        print_data([change.as_json() for change in changes], output)
    elif not changes:
        print("there is nothing to change")
    for change in changes:
        name = change.name if change.namespace == namespace else f"{change.namespace}/{change.name}"
        if not change.done:
            print(safe(f"error: not {doing} {name}: {change.note}"), file=sys.stderr)
        elif not output:
            print(safe(f"{doing} {name}"))
    if not all(change.done for change in changes):
        raise typer.Exit(1)
