"""`latchwork backup` and `latchwork restore`."""

import sys
from typing import Annotated

import typer

from latchwork.cli.options import Context, Kubeconfig, Namespace, connected


def backup(
    all_namespaces: Annotated[bool, typer.Option("--all-namespaces", "-A", help="Of every namespace.")] = False,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """Print every Latchwork object as of one instant. The operator may be running."""
    from latchwork.tools.backup import take

    sys.stdout.buffer.write(connected(namespace, context, kubeconfig, lambda cluster: take(cluster, all_namespaces)))


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="What `latchwork backup` printed, or - for stdin.")],
    namespace: Annotated[
        str | None, typer.Option("--namespace", "-n", metavar="NS", help="By default where each object was.")
    ] = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
) -> None:
    """Put a backup's objects back, with their progress. Stop the operator first."""
    from latchwork.files.manifests import read_file
    from latchwork.tools.backup import read
    from latchwork.tools.restore import put_back, runs_that_had_files

    saved = read(read_file(file), "stdin" if file == "-" else file)
    created = connected(namespace, context, kubeconfig, lambda cluster: put_back(cluster, saved, namespace))
    kept = len(saved.objects) - created
    print(f"restored {created} objects" + (f"; {kept} were there already" if kept else ""))
    if runs := runs_that_had_files(saved, namespace):
        print(
            "warning: a backup holds no files, so these runs go on with an empty workspace unless you restore "
            f"their claims before the operator starts: {', '.join(runs)}",
            file=sys.stderr,
        )
