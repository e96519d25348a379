"""`latchwork run`."""

from typing import TYPE_CHECKING, Annotated

import typer

from latchwork.api.errors import LatchworkError
from latchwork.cli.data import InputFile, Settings, given_data
from latchwork.cli.options import Context, Kubeconfig, Namespace, Output, connected, names_of

if TYPE_CHECKING:
    from latchwork.api.base import Json

_RUN_KINDS = ("Workflow", "WorkflowGroup")
_SUFFIX_BYTES = 5


def run(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="Manifests to submit, or - for stdin.")] = None,
    template: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Run this WorkflowTemplate.", autocompletion=names_of("workflowtemplates")),
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Give the run this name.")] = None,
    input_file: InputFile = None,
    settings: Settings = None,
    detach: Annotated[bool, typer.Option("--detach", "-d", help="Print the name and do not wait.")] = False,
    timeout: Annotated[
        str | None, typer.Option(metavar="DURATION", help="Stop waiting after this long, like 90s. The run goes on.")
    ] = None,
    namespace: Namespace = None,
    context: Context = None,
    kubeconfig: Kubeconfig = None,
    output: Output = None,
) -> None:
    """Run a workflow and print its final state. Exits 0 only if it completed."""
    from latchwork.api.times import seconds
    from latchwork.cli.following import submit_and_follow, submit_only

    if (file is None) == (template is None):
        raise LatchworkError("give either FILE or --template NAME")
    if file == input_file == "-":
        raise LatchworkError("FILE and --input cannot both be stdin")
    try:
        patience = None if timeout is None else seconds(timeout)
    except ValueError as error:
        raise LatchworkError(f"--timeout: {error}") from None
    manifests = _from_template(template or "") if file is None else _from_file(file, namespace)
    runs = [manifest for manifest in manifests if manifest["kind"] in _RUN_KINDS]
    if not runs:
        raise LatchworkError(f"{file} has no Workflow or WorkflowGroup: apply it with kubectl, then use --template")
    has_input = input_file is not None or bool(settings)
    if len(runs) > 1 and (name is not None or has_input):
        raise LatchworkError(f"--name, --input and --set are for one run, and {file} has {len(runs)}")
    if has_input:
        runs[0]["spec"]["input"] = given_data(runs[0]["spec"].get("input") or {}, input_file, settings)
    if name is not None:
        runs[0]["metadata"]["name"] = checked_name(name)
    for manifest in runs:
        _settle_name(manifest["metadata"])

    if detach:
        connected(namespace, context, kubeconfig, lambda connection: submit_only(connection, manifests, output))
    elif not connected(
        namespace, context, kubeconfig, lambda connection: submit_and_follow(connection, manifests, patience, output)
    ):
        raise typer.Exit(1)


def _from_template(template: str) -> list["Json"]:
    from latchwork.api.names import API_VERSION

    metadata, spec = {"generateName": f"{template}-"}, {"templateName": template}
    return [{"apiVersion": API_VERSION, "kind": "Workflow", "metadata": metadata, "spec": spec}]


def _from_file(file: str, namespace: str | None) -> list["Json"]:
    """Reads and checks all of a file first, so that a mistake in the last manifest starts none of the others."""
    from latchwork.files.manifests import locate_manifests, read_file
    from latchwork.tools.lint.findings import is_ours, schema_problems

    located = locate_manifests(read_file(file), file)
    named = set()
    for found in located:
        if not is_ours(found.manifest):
            raise LatchworkError(f"{file}:{found.line()}: this {found.manifest['kind']} needs kubectl")
        for problem in schema_problems(found):
            raise LatchworkError(str(problem))
        own = found.manifest["metadata"].get("namespace")
        if own and namespace and own != namespace:
            line = found.line("metadata", "namespace")
            raise LatchworkError(f"{file}:{line}: its namespace is {own}, but --namespace is {namespace}")
        kind, name = found.manifest["kind"], found.manifest["metadata"].get("name")
        if name and (kind, own, name) in named:
            raise LatchworkError(f"{file} has two of {kind} {name}: the second is at line {found.line()}")
        named.add((kind, own, name))
    return [found.manifest for found in located]


def checked_name(name: str) -> str:
    import re

    from latchwork.api.names import MAX_NAME, NAME_PATTERN

    if len(name) > MAX_NAME or not re.fullmatch(NAME_PATTERN, name):
        raise LatchworkError(f"--name {name!r}: use up to {MAX_NAME} lower-case letters, digits and dashes")
    return name


def _settle_name(metadata: "Json") -> None:
    """Generates the run's name on the client, so that the watch can begin before a quick run ends and expires."""
    import secrets

    from latchwork.api.names import MAX_NAME

    stem = metadata.pop("generateName", None) or ""
    if not metadata.get("name"):
        metadata["name"] = stem[: MAX_NAME - 2 * _SUFFIX_BYTES] + secrets.token_hex(_SUFFIX_BYTES)
