"""`latchwork demo`."""

from pathlib import Path
from typing import Annotated

import typer

from latchwork.api.errors import LatchworkError


def demo(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Manifests to run in place of the examples.", exists=True, dir_okay=False),
    ] = None,
    worker: Annotated[
        Path | None, typer.Option(help="Worker file to serve in place of the examples'.", exists=True, dir_okay=False)
    ] = None,
    timeout: Annotated[float, typer.Option(help="Seconds that each manifest may take.", min=0)] = 120,
) -> None:
    """Run the examples on a throwaway cluster. Exits 0 only if each ends as it should."""
    from latchwork.cli.views.demo import DemoView
    from latchwork.local.cluster import Cluster
    from latchwork.local.examples import Example, examples_folder
    from latchwork.local.process import free_port
    from latchwork.local.programs import ensure_programs

    examples = [Example(file) for file in files or sorted(examples_folder().glob("*.yaml"))]
    if not examples:
        raise LatchworkError(f"there are no examples in {examples_folder()}; install Latchwork again")
    ensure_programs()
    view = DemoView()
    view.starting()
    with Cluster() as cluster:
        port = free_port()
        cluster.start_worker(worker or examples_folder() / "worker.py", port, check_tokens=True, wait=False)
        cluster.start_operator(f"http://127.0.0.1:{port}", cluster.create_operator_account())
        cluster.wait_ready("worker")
        view.started()
        for number, example in enumerate(examples, 1):
            view.show(example, example.follow(cluster, f"example-{number}", timeout))
    faults = [
        f"{run.name} in {example.file.name} is {run.phase}, not {run.expected_phase}"
        for example in examples
        for run in example.surprises()
    ]
    if faults:
        raise LatchworkError("; ".join(faults))
    view.finished(len(examples))
