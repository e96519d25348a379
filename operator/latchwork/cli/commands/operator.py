"""Commands for whoever installs Latchwork."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from latchwork.api.errors import LatchworkError


def operator(
    worker_url: Annotated[
        str | None,
        typer.Option(
            metavar="PATTERN",
            help="Where workers are, with {worker} and {namespace}. By default http://{worker}.{namespace}.svc",
        ),
    ] = None,
    namespace: Annotated[
        list[str] | None, typer.Option(metavar="NS", help="Serve this namespace, not all. May be repeated.")
    ] = None,
    watch: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="Let runs wait on this kind, like batch/v1/jobs. May be repeated."),
    ] = None,
    leader_elect: Annotated[
        bool, typer.Option("--leader-elect", help="Act only while holding the Lease, so that replicas can stand by.")
    ] = False,
    lease: Annotated[str | None, typer.Option(metavar="NS/NAME", help="The Lease for --leader-elect.")] = None,
    lease_seconds: Annotated[
        int, typer.Option(min=2, max=3600, help="How long a standby waits for a leader that has gone silent.")
    ] = 15,
    http_address: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Serve /healthz, /readyz and /metrics here.")
    ] = None,
    log_format: Annotated[Literal["text", "json"], typer.Option(help="How to write the log.")] = "text",
    service_account: Annotated[
        str | None, typer.Option(metavar="NS/NAME", help="Send workers short-lived tokens of this account.")
    ] = None,
    namespace_storage: Annotated[
        str, typer.Option(metavar="QUANTITY", help="New runs wait while a namespace's runs and chunks take this much.")
    ] = "1Gi",
) -> None:
    """Run the operator on the cluster of $KUBECONFIG, or on the one that it is in."""
    from latchwork.controller.cache.namespace_storage import parse_limit
    from latchwork.controller.process import Options, run

    run(
        Options(
            worker_url=worker_url,
            namespaces=tuple(dict.fromkeys(namespace or ())),
            watch=tuple(dict.fromkeys(watch or ())),
            leader_elect=leader_elect,
            lease=lease,
            lease_seconds=lease_seconds,
            http_address=http_address,
            log_format=log_format,
            service_account=service_account,
            namespace_storage=parse_limit(namespace_storage),
        )
    )


def crds(
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write them to files in this folder.")] = None,
) -> None:
    """Print the CustomResourceDefinitions and admission policies, for `kubectl apply -f -`."""
    from latchwork.api.generate.crds import files

    if out is None:
        typer.echo("".join(files().values()), nl=False)
        return
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, text in files().items():
            (out / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise LatchworkError(f"cannot write to the folder {out}: {error.strerror}") from None
