"""`latchwork history` and `fork`."""

from typing import TYPE_CHECKING, Annotated

import typer

from latchwork.cli.data import InputFile, Settings, given_data
from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, RunName, connected, print_data, report

if TYPE_CHECKING:
    from latchwork.client.connection import Connection
    from latchwork.model.history.finished_steps import FinishedStep


def history(
    name: RunName,
    failed: Annotated[bool, typer.Option("--failed", help="Only the steps and items that failed.")] = False,
    tree: Annotated[bool, typer.Option("--tree", help="Also those of the runs that it started.")] = False,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Show every finished step and item of a run, with outputs, errors and tracebacks."""
    from latchwork.api.names import WORKFLOWS
    from latchwork.client.history import steps_of

    async def read(connection: "Connection") -> list["FinishedStep"]:
        return await steps_of(connection, await connection.require(WORKFLOWS, name), failed, tree)

    steps = connected(namespace, context, kubeconfig, read)
    if output:
        print_data([{**step, "errors": list(map(dict, step.errors))} for step in steps], output)
    else:
        from latchwork.cli.views.history import show_history

        show_history(steps, tree, f"{name} has no {'failed' if failed else 'finished'} steps")


def fork(
    original: RunName,
    step: Annotated[str, typer.Option("--from", metavar="STEP", help="The step to start at, as `history` names it.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="The new run's name.")] = None,
    input_file: InputFile = None,
    settings: Settings = None,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Start a new run at a step of another, without doing the earlier steps again. Prints its name."""
    from latchwork.api.names import WORKFLOWS
    from latchwork.cli.commands.run import checked_name
    from latchwork.client.history import checked_fork_point, fork_manifest, history_of
    from latchwork.client.submission import submit
    from latchwork.model.history.fork_point import state_at

    own_name, from_file = None if name is None else checked_name(name), given_data({}, input_file, None)
    named = given_data(from_file, None, settings)
    # A dotted path changes one part of a value, so the rest of that value comes from the original.
    dotted = {setting.partition(".")[0] for setting in settings or () if "." in setting.partition("=")[0]}

    async def write(connection: "Connection") -> None:
        read, overlay = await history_of(connection, await connection.require(WORKFLOWS, original)), named
        if dotted and read.plan:
            replaced = {key: value for key, value in named.items() if key not in dotted}
            state = state_at(checked_fork_point(read, step, replaced | from_file), read.plan)
            overlay = given_data({key: state[key] for key in dotted & state.keys()} | from_file, None, settings)
        (created,) = await submit(connection, [fork_manifest(read, step, overlay, own_name)])
        report(created, created["metadata"]["name"], output)

    connected(namespace, context, kubeconfig, write)
