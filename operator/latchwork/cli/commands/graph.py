"""`latchwork why`, `tree` and `graph`"""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, RunName, connected, console, print_data, safe

if TYPE_CHECKING:
    from latchwork.client.connection import Connection

FoldAbove = Annotated[
    int,
    typer.Option(
        "--fold-above", min=0, metavar="N", help="Show more runs or open steps than this side by side as counts."
    ),
]
_FOLD_ABOVE = 12
_CAUSES_SHOWN = 20


def why(
    name: RunName,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Say what a run is waiting for, or why it failed, down to the root causes."""
    from latchwork.tools.graph import load_graph

    found = connected(namespace, context, kubeconfig, lambda cluster: load_graph(cluster, name, blocking_only=True))
    if output:
        print_data(found.as_json(), output)
        return
    from latchwork.cli.views.graph import truncation

    # List the causes that lie too deep for the sentence to name.
    untold = [cause.text for cause in found.causes if found.nodes[cause.node].name not in found.why]
    advice = list(dict.fromkeys(cause.advice for cause in found.causes if cause.advice))
    lines = [found.why]
    for heading, entries in (("Further down:", untold), ("To go on:", advice)):
        more = [f"and {len(entries) - _CAUSES_SHOWN} more: see -o yaml"] * (len(entries) > _CAUSES_SHOWN)
        lines += [heading, *(f"  {entry}" for entry in (*entries[:_CAUSES_SHOWN], *more))] if entries else []
    print("\n".join(map(safe, [*lines, *truncation(found)])))


def tree(
    name: RunName,
    watch: Annotated[bool, typer.Option("--watch", "-w", help="Keep it up to date until the run ends.")] = False,
    fold_above: FoldAbove = _FOLD_ABOVE,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Show what a run waits for and what it has started. A * marks what holds it up."""
    from rich.live import Live

    from latchwork.cli.views.graph import as_tree

    out = console()

    async def show(connection: "Connection") -> None:
        from latchwork.tools.graph import follow_graph

        graphs = follow_graph(connection, name, fold_above)
        if watch and out.is_terminal and not output:
            with Live(console=out, auto_refresh=False) as live:
                async for found in graphs:
                    live.update(as_tree(found), refresh=True)
            return
        separator = ""
        async for found in graphs:
            print(separator, end="", flush=True)
            if output:
                print_data(found.as_json(), output)
            else:
                out.print(as_tree(found), soft_wrap=True)
            if not watch:
                return
            separator = {"yaml": "---\n", "json": "", None: "\n"}[output]

    connected(namespace, context, kubeconfig, show)


def graph(
    name: RunName,
    fold_above: FoldAbove = _FOLD_ABOVE,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Annotated[
        Literal["mermaid", "dot", "json", "yaml"], typer.Option("--output", "-o", help="Print in this format.")
    ] = "mermaid",
) -> None:
    """Print a run's steps and dependencies as Mermaid or DOT."""
    from latchwork.cli.views.graph import as_dot, as_mermaid
    from latchwork.tools.graph import load_graph

    found = connected(
        namespace, context, kubeconfig, lambda connection: load_graph(connection, name, fold_above, with_steps=True)
    )
    if output in ("json", "yaml"):
        print_data(found.as_json(), output)
    else:
        sys.stdout.buffer.write((as_dot if output == "dot" else as_mermaid)(found).encode())
