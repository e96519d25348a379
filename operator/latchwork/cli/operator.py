"""Commands for whoever installs Latchwork."""

from pathlib import Path
from typing import Annotated

import typer


def operator(
    worker_url: Annotated[
        str | None,
        typer.Option(
            metavar="PATTERN",
            help="Where workers are, with {worker} and {namespace}. By default http://{worker}.{namespace}.svc",
        ),
    ] = None,
) -> None:
    """Run the operator on the cluster of $KUBECONFIG, or on the one that it is in."""
    from latchwork.controller.process import Options, run

    run(Options(worker_url=worker_url))


def crds(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write them to files in this folder.")] = None,
) -> None:
    """Print the CustomResourceDefinitions and admission policies, for `kubectl apply -f -`."""
    from latchwork.api.crds import files

    for name, text in files().items():
        if out:
            out.mkdir(parents=True, exist_ok=True)
            (out / name).write_text(text)
        else:
            typer.echo(text, nl=False)
