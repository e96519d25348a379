"""`latchwork ui`."""

from contextlib import suppress
from typing import Annotated

import typer

from latchwork.cli.options import Context, Kubeconfig, Namespace, connected

Port = Annotated[
    int, typer.Option(min=0, max=65535, metavar="PORT", help="The page's port on 127.0.0.1. 0 takes a free one.")
]


def ui(port: Port = 0, namespace: Namespace = None, context: Context = None, kubeconfig: Kubeconfig = None) -> None:
    """Serve a page with the runs and their live graphs, until Ctrl-C."""
    from latchwork.ui.server import serve

    def announce(address: str) -> None:
        print(f"Page: {address}\nWhoever has this address acts with your rights. Ctrl-C stops it.", flush=True)

    with suppress(KeyboardInterrupt):
        connected(namespace, context, kubeconfig, lambda connection: serve(connection, port, announce))
