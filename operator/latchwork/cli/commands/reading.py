"""`latchwork get`, `state` and `logs`."""

from typing import TYPE_CHECKING, Annotated

import typer

from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, RunName, connected, print_data, print_object

if TYPE_CHECKING:
    from latchwork.api.base import Json
    from latchwork.client.connection import Connection
    from latchwork.model.views.stored_run import StoredRun


def get(
    name: RunName,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Show a run's steps, timings and attempts."""
    from latchwork.api.names import WORKFLOWS
    from latchwork.client.reader import Reader
    from latchwork.model.views.stored_run import snapshot_of

    async def read(connection: "Connection") -> tuple["Json", "StoredRun"]:
        body = await connection.require(WORKFLOWS, name)
        return body, await Reader(connection).run(snapshot_of(WORKFLOWS, body))

    run, stored = connected(namespace, context, kubeconfig, read)
    if output:
        print_object(run, output)
    else:
        from latchwork.cli.views.get import show_run

        show_run(run, stored)


def state(
    name: RunName,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Print a run's state, however large."""
    from latchwork.api.names import WORKFLOWS

    async def read(connection: "Connection") -> "Json":
        return await connection.state(await connection.require(WORKFLOWS, name))

    print_data(connected(namespace, context, kubeconfig, read), output)


def logs(
    name: RunName,
    tail: Annotated[int | None, typer.Option(min=0, metavar="N", help="Only the last N lines of each job.")] = None,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Print the logs of a run's jobs, oldest first."""
    from latchwork.cli.views.job_logs import print_logs

    connected(namespace, context, kubeconfig, lambda connection: print_logs(connection, name, tail, output))
