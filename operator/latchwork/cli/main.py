"""The `latchwork` command."""

import io
import os
import shlex
import sys

import typer

from latchwork.api.errors import LatchworkError
from latchwork.cli.commands import (
    backfill,
    backup,
    demo,
    dev,
    graph,
    history,
    lint,
    operator,
    reading,
    run,
    signals,
    steering,
    ui,
    worker,
)
from latchwork.cli.options import safe

app = typer.Typer(
    help="Durable workflows that wait for each other, on Kubernetes.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
app.command()(run.run)
app.command()(reading.get)
app.command()(reading.state)
app.command()(reading.logs)
app.command()(history.history)
app.command()(graph.why)
app.command()(graph.tree)
app.command()(graph.graph)
app.command()(signals.signal)
app.command("approve")(signals.approve)
app.command("reject")(signals.reject)
app.command()(steering.cancel)
app.command()(steering.suspend)
app.command()(steering.resume)
app.command()(steering.retry)
app.command()(history.fork)
app.command()(backfill.backfill)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(demo.demo)
app.command()(dev.dev)
app.command()(ui.ui)
app.command()(lint.lint)
app.command()(lint.schema)
app.command()(operator.operator)
app.command()(operator.crds)
app.command()(worker.worker)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except LatchworkError as error:
        sys.exit("\n".join(map(safe, f"error: {error}".split("\n"))))


def complete_for_kubectl() -> None:
    """kubectl asks `kubectl_complete-latchwork WORD...` for the completions of the last word, one a line."""
    words = ["latchwork", *sys.argv[1:]]
    os.environ.update(_LATCHWORK_COMPLETE="complete_bash", COMP_WORDS=shlex.join(words), COMP_CWORD=str(len(words) - 1))
    app(prog_name="latchwork")
