"""Prepares what a program gives the client: inputs, the data of signals, and references to runs."""

import orjson

from latchwork.api.base import Json
from latchwork.api.steps.walk import walk
from latchwork.errors import DefinitionError, one_line
from latchwork.output import InvalidOutput, encode_output


def json_object(value: object, what: str) -> Json:
    """Returns a copy in JSON's own types, by the rules for a handler's output."""
    try:
        plain: Json = orjson.loads(encode_output(value))
    except InvalidOutput as error:
        problem = f"{what}{str(error).removeprefix('output')}".lstrip(". ")
        raise DefinitionError(one_line(problem.replace(": return ", ": give "))) from None
    return plain


def shorten_references(manifest: Json, namespace: str) -> None:
    """Drops the manifest's own namespace from the names in its waits, because results are keyed by those names."""
    prefix, spec = f"{manifest['metadata'].get('namespace', namespace)}/", manifest["spec"]
    for step, *_ in walk(spec):
        if "name" in (wait := step.get("waitForWorkflow", {})):
            wait["name"] = wait["name"].removeprefix(prefix)
        if "names" in (wait := step.get("waitForWorkflows") or step.get("waitForAgents", {})):
            wait["names"] = [name.removeprefix(prefix) for name in wait["names"]]
