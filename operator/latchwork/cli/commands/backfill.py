"""`latchwork backfill`"""

from typing import TYPE_CHECKING, Annotated

import typer

from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, connected, names_of, print_data

if TYPE_CHECKING:
    from latchwork.client.connection import Connection


def backfill(
    schedule: Annotated[
        str, typer.Argument(metavar="CRON", help="A CronWorkflow.", autocompletion=names_of("cronworkflows"))
    ],
    first: Annotated[str, typer.Option("--from", metavar="DATE", help="The first day, or a date and time.")],
    last: Annotated[str, typer.Option("--to", metavar="DATE", help="The last day, or a date and time.")],
    parallelism: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Keep at most this many unfinished. By default 1 under Forbid or Replace."
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the runs.")] = False,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Make the runs of a schedule's past ticks, oldest first. Those that exist are skipped."""
    from latchwork.tools import backfill as tool

    async def make(connection: "Connection") -> None:
        rows = []
        async for tick in tool.backfill(connection, schedule, first, last, parallelism, dry_run):
            rows.append({"name": tick.name, "scheduledAt": tick.scheduled_at, "created": tick.is_created})
            if not output:
                outcome = "exists" if not tick.is_created else "would be created" if dry_run else "created"
                print(tick.name, outcome, flush=True)
        if output:
            print_data(rows, output)

    connected(namespace, context, kubeconfig, make)
