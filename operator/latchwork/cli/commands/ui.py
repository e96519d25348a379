"""`latchwork ui`."""

from contextlib import suppress
from typing import Annotated

import typer

from latchwork.cli.options import Context, Kubeconfig, Namespace, connected, console

Port = Annotated[
    int, typer.Option(min=0, max=65535, metavar="PORT", help="The page's port on 127.0.0.1. 0 takes a free one.")
]


def ui(port: Port = 0, namespace: Namespace = None, context: Context = None, kubeconfig: Kubeconfig = None) -> None:
    """Serve a page with the runs and their live graphs, until Ctrl-C."""
    from latchwork.ui.server import serve

    listing = console(stderr=True).status("Listing the runs")

    def announce(address: str) -> None:
        listing.stop()
        print(f"Page: {address}\nWhoever has this address acts with your rights. Ctrl-C stops it.", flush=True)

    with suppress(KeyboardInterrupt), listing:
        connected(namespace, context, kubeconfig, lambda connection: serve(connection, port, announce))
