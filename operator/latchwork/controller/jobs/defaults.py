"""Lays a job over its definition's `jobDefaults`."""

from collections.abc import Collection
from typing import Any

from latchwork.api.base import Json
from latchwork.api.steps.jobs import Job, JobDefaults, JobMetadata

# The lists that are merged, each with the field that identifies an entry. A job's other lists replace the default.
_MERGE_KEYS = {
    "env": "name",
    "volumeMounts": "mountPath",
    "volumes": "name",
    "initContainers": "name",
    "containers": "name",
    "imagePullSecrets": "name",
}


def with_job_defaults(job: Job, defaults: JobDefaults | None) -> Job:
    if defaults is None:
        return job
    container = dict(defaults.container or {})
    # A container's `env` overrides `vars`, but a default must not override anything that the job sets.
    if isinstance(container.get("env"), list):
        container["env"] = _without(container["env"], "name", job.vars or ())
    metadata = _merged(*((each.metadata or JobMetadata()).given() for each in (defaults, job)))
    merged = {
        "metadata": JobMetadata.model_construct(**metadata),
        "container": _merged(container, job.container or {}),
        "pod": _merged(defaults.pod or {}, job.pod or {}),
    }
    return job.model_copy(update=merged)


def _merged(defaults: Json, given: Json) -> Json:
    return defaults | {name: _merged_field(name, defaults.get(name), value) for name, value in given.items()}


def _merged_field(name: str, default: Any, given: Any) -> Any:
    """A value of the wrong type is left for the API server to refuse."""
    if isinstance(default, dict) and isinstance(given, dict):
        return _merged(default, given)
    if isinstance(default, list) and isinstance(given, list) and (key := _MERGE_KEYS.get(name)):
        return [*_without(default, key, [entry.get(key) for entry in given if isinstance(entry, dict)]), *given]
    return default if given is None else given


def _without(entries: list[Any], key: str, replaced: Collection[Any]) -> list[Any]:
    names = set(map(str, replaced))
    return [entry for entry in entries if not (isinstance(entry, dict) and str(entry.get(key)) in names)]
