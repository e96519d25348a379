"""`latchwork dev`."""

import shlex
import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from latchwork.api.errors import LatchworkError
from latchwork.cli.commands.ui import Port
from latchwork.cli.options import connected


def dev(
    worker_file: Annotated[
        Path | None, typer.Argument(help="Python file whose handlers to serve.", exists=True, dir_okay=False)
    ] = None,
    worker_url: Annotated[str | None, typer.Option(help="Call a worker that you run yourself at this URL.")] = None,
    data: Annotated[
        Path | None, typer.Option(help="Where the cluster keeps its data.  [default: ~/.local/share/latchwork/dev]")
    ] = None,
    ui_port: Port = 0,
) -> None:
    """Run a private cluster with the operator, your worker and the page, until Ctrl-C. Its data is kept."""
    from latchwork.local.cluster import WORKER_VARIABLES, Cluster
    from latchwork.local.folders import dev_folder
    from latchwork.local.process import free_port
    from latchwork.ui.server import serve

    if worker_file and worker_url:
        raise LatchworkError("give either WORKER_FILE or --worker-url, not both")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Cluster(data or dev_folder()) as cluster:
        port = free_port()
        if worker_file:
            # The worker starts before the operator, so that runs kept from the last start can reach it.
            cluster.start_worker(worker_file, port, check_tokens=True, show_output=True)
        flags = () if worker_url else (cluster.create_operator_account(),)
        cluster.start_operator(worker_url or f"http://127.0.0.1:{port}", *flags)
        variables = " ".join(f"{name}={shlex.quote(value)}" for name, value in WORKER_VARIABLES.items())
        advice = f"none yet; serve some with `{variables} latchwork worker FILE --port {port}`"
        handlers = f"{worker_file}, on port {port}" if worker_file else worker_url or advice

        def announce(address: str) -> None:
            print(
                "Latchwork is running. In another terminal:\n\n"
                f"  export KUBECONFIG={shlex.quote(str(cluster.kubeconfig))}\n"
                f'  export PATH={shlex.quote(str(cluster.programs))}:"$PATH"  # kubectl and helm\n'
                "  kubectl get workflows --watch\n\n"
                f"Page: {address}\n"
                f"Handlers: {handlers}\n"
                f"Data and logs: {cluster.folder}\n"
                "Ctrl-C stops it; the next start goes on from there.",
                flush=True,
            )

        connected(None, None, str(cluster.kubeconfig), lambda c: serve(c, ui_port, announce, cluster.check))
