"""The command that serves handlers."""

from pathlib import Path
from typing import Annotated

import typer


def worker(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A Python file that creates a latchwork.Worker().")],
    host: Annotated[
        str,
        typer.Option(
            help="The address to listen on. 0.0.0.0 is every address, IPv6 too. "
            "Any but loopback needs LATCHWORK_WORKER and LATCHWORK_OPERATOR."
        ),
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free one.")] = 8080,
    grace: Annotated[float, typer.Option(min=0, help="Seconds that calls in flight get to finish on a stop.")] = 25,
) -> None:
    """Serve the handlers and functions in a Python file."""
    import logging

    from latchwork.worker.loader import load_worker
    from latchwork.worker.server import serve

    loaded = load_worker(file)
    # Logging is set up after the file is loaded, so that the file's own set-up wins.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("latchwork").setLevel(logging.INFO)
    names = ", ".join(sorted({*loaded.handlers, *loaded.functions}))
    serve(loaded, host, port, grace, lambda url: print(f"Serving {names} on {url}", flush=True))
