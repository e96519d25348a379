"""The `latchwork` command."""

import sys

import typer

from latchwork.api.errors import LatchworkError
from latchwork.cli import demo, dev, lint, operator, worker

app = typer.Typer(
    help="Durable workflows that wait for each other, on Kubernetes.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(demo.demo)
app.command()(dev.dev)
app.command()(lint.lint)
app.command()(lint.schema)
app.command()(operator.operator)
app.command()(operator.crds)
app.command()(worker.worker)


def main() -> None:
    try:
        app()
    except LatchworkError as error:
        sys.exit(f"error: {error}")
