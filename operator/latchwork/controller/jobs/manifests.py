"""Builds the Job for one attempt, and the ConfigMaps that carry its input. Run state never goes in a pod's spec."""

import re
import secrets
from typing import Any, NamedTuple

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.names import ATTEMPT_LABEL, JOB_OF_LABEL, ROOT_LABEL
from latchwork.api.phases import Reason
from latchwork.api.steps.jobs import CONTAINERS_ANNOTATION, MAX_JOB_INPUT_BYTES, NO_IMAGE, Job, JobMetadata
from latchwork.controller.jobs.ownership import owner_reference, run_labels
from latchwork.controller.jobs.security import with_restricted_defaults
from latchwork.controller.jobs.workspace import with_workspace
from latchwork.engine.effects import Perform
from latchwork.model.values import encode, only

_INPUT_VOLUME, _INPUT_FOLDER, _INPUT_FILE = "latchwork-input", "/var/run/latchwork", "input.json"
_SCRIPT_VOLUME, _SCRIPT_FOLDER, _SCRIPT_FILE = "latchwork-script", "/var/run/latchwork-script", "script"
# The script shares a ConfigMap with `vars`, and no variable's name has a dot.
_SCRIPT_KEY = "script.txt"
_DEFAULT_CONTAINER, _DEFAULT_INTERPRETER = "main", ["sh"]
_OUTPUT_FILE = "/dev/latchwork-output"
_VARIABLE_NAME = re.compile("[A-Za-z_][A-Za-z0-9_]*")
# Linux refuses to start a process that has a longer environment variable.
_MAX_VARIABLE_BYTES = 128 * 2**10 - 2


class JobInput(NamedTuple):
    """What reaches the pod through ConfigMaps: the text of $LATCHWORK_INPUT, the values of `vars`, and the script."""

    file: str
    variables: dict[str, str]
    script: str | None = None

    @property
    def beside_file(self) -> dict[str, str]:
        return self.variables | ({_SCRIPT_KEY: self.script} if self.script else {})

    @property
    def fits_one_config_map(self) -> bool:
        return sum(len(text.encode()) for text in (self.file, *self.beside_file.values())) <= MAX_JOB_INPUT_BYTES


def job_manifest(name: str, job: Job, effect: Perform, job_input: JobInput, restricted: bool) -> Json:
    """Builds the attempt's Job. `restricted` says that the namespace enforces that Pod Security level."""
    given = job.metadata or JobMetadata()
    labels = (given.labels or {}) | run_labels(effect) | {ATTEMPT_LABEL: effect.attempt_id}
    # The name is unguessable, because the operator may not read a ConfigMap to check who created it.
    input_name = f"{name}-{secrets.token_hex(6)}"
    # Input and vars share one ConfigMap if they fit. Otherwise Jobs that each got only one of their two ConfigMaps
    # could fill a quota and wait forever.
    vars_name = input_name if job_input.fits_one_config_map else f"{input_name}-vars"
    source = {"name": input_name, "items": [{"key": _INPUT_FILE, "path": _INPUT_FILE}]}
    pod: Json = {"automountServiceAccountToken": False, "enableServiceLinks": False} | (job.pod or {})
    pod |= {
        "restartPolicy": "Never",
        "containers": [_container(job, vars_name), *_list_field(pod, "containers")],
        "volumes": [{"name": _INPUT_VOLUME, "configMap": source}, *_list_field(pod, "volumes")],
    }
    if job.script:
        script = {"name": vars_name, "items": [{"key": _SCRIPT_KEY, "path": _SCRIPT_FILE, "mode": 0o555}]}
        pod["volumes"].append({"name": _SCRIPT_VOLUME, "configMap": script})
    if effect.workspace:
        pod = with_workspace(pod, effect, effect.workspace)
    if restricted:
        pod = with_restricted_defaults(pod, has_workspace=effect.workspace is not None)
    declared = [each for each in (*_list_field(pod, "initContainers"), *pod["containers"]) if isinstance(each, dict)]
    annotations = {
        CONTAINERS_ANNOTATION: ",".join(str(each.get("name")) for each in declared),
        "kubectl.kubernetes.io/default-container": container_name(job),
    } | (given.annotations or {})
    template = {"metadata": {"labels": labels, "annotations": annotations}, "spec": pod}
    return {
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {
            "name": name,
            "labels": labels,
            "annotations": given.annotations or {},
            "ownerReferences": [owner_reference(effect)],
        },
        # The Job makes one pod, because the run counts the attempts.
        "spec": {"backoffLimit": 0, "template": template},
    }


def container_name(job: Job) -> str:
    return str((job.container or {}).get("name", _DEFAULT_CONTAINER))


def main_container(job: Json) -> str:
    """The name of the action's container in a stored Job. Admission may have put other containers before it."""
    containers = job["spec"]["template"]["spec"]["containers"]
    ours = (each for each in containers if each.get("terminationMessagePath") == _OUTPUT_FILE)
    return str(next(ours, containers[0])["name"])


def config_map_count(job: Json) -> int:
    """How many ConfigMaps a stored Job owns: one, or two if its `vars` and script have their own."""
    pod = job["spec"]["template"]["spec"]
    variables = (env for each in pod["containers"] for env in each.get("env", ()))
    sources = {env.get("valueFrom", {}).get("configMapKeyRef", {}).get("name") for env in variables}
    sources |= {volume.get("configMap", {}).get("name") for volume in pod.get("volumes", ())}
    return 2 if f"{_input_name(job)}-vars" in sources else 1


def _input_name(job: Json) -> str:
    volumes = job["spec"]["template"]["spec"].get("volumes", ())
    return next((volume["configMap"]["name"] for volume in volumes if volume["name"] == _INPUT_VOLUME), "")


def _container(job: Job, vars_name: str) -> Json:
    ours: list[Json] = [
        {"name": "LATCHWORK_INPUT", "value": f"{_INPUT_FOLDER}/{_INPUT_FILE}"},
        {"name": "LATCHWORK_OUTPUT", "value": _OUTPUT_FILE},
    ]
    # Vars come from a ConfigMap, which keeps them verbatim. In the pod's spec, Kubernetes would expand $(NAME).
    ours += (
        {"name": name, "valueFrom": {"configMapKeyRef": {"name": vars_name, "key": name}}} for name in job.vars or ()
    )
    container = dict(job.container or {})
    if not container.get("image"):
        raise StepFailure(Reason.STEP_FAILED, NO_IMAGE)
    mounts = [{"name": _INPUT_VOLUME, "mountPath": _INPUT_FOLDER, "readOnly": True}]
    if job.script:
        mounts.append({"name": _SCRIPT_VOLUME, "mountPath": _SCRIPT_FOLDER, "readOnly": True})
        interpreter = _list_field(container, "command") or _DEFAULT_INTERPRETER
        container["command"] = [*interpreter, f"{_SCRIPT_FOLDER}/{_SCRIPT_FILE}"]
    return (
        {"name": _DEFAULT_CONTAINER}
        | container
        | {
            "env": [*ours, *_list_field(container, "env")],
            "volumeMounts": [*mounts, *_list_field(container, "volumeMounts")],
            "terminationMessagePath": _OUTPUT_FILE,
            "terminationMessagePolicy": "FallbackToLogsOnError",
        }
    )


def _list_field(fields: Json, name: str) -> list[Any]:
    value = fields.get(name) or []
    if not isinstance(value, list):
        raise StepFailure(Reason.STEP_FAILED, f"the job's {name} must be a list")
    return value


def input_file(effect: Perform) -> str:
    size = sum(map(len, effect.body()))
    if size > MAX_JOB_INPUT_BYTES:
        raise over_limit("on a job's input", "1 MiB: send less with `keys`", f"the input is {size} bytes")
    return b"".join(effect.body()).decode()


def environment(values: Json, script: str | None = None) -> dict[str, str]:
    """Converts `vars` to environment variables and checks their limits. A value that is not a string becomes JSON."""
    texts = {name: value if isinstance(value, str) else encode(value).decode() for name, value in values.items()}
    total = len((script or "").encode())
    for name, text in texts.items():
        size = len(name) + len(text.encode())
        total += size
        if not _VARIABLE_NAME.fullmatch(name):
            raise StepFailure(Reason.STEP_FAILED, f"vars: {name} is no name for an environment variable")
        if "\0" in text:
            raise StepFailure(Reason.EXPRESSION_ERROR, f"vars: {name} has a NUL, which no environment variable can")
        if size > _MAX_VARIABLE_BYTES:
            raise over_limit("on an environment variable", "128 KiB", f"vars: {name} is {size} bytes")
    if total > MAX_JOB_INPUT_BYTES:
        raise over_limit("on a job's vars and script", "1 MiB", f"they are {total} bytes")
    return texts


def input_manifests(job: Json, job_input: JobInput) -> list[Json]:
    """The ConfigMaps of a stored Job. The Job owns them, so they are deleted with it."""
    metadata, name = job["metadata"], _input_name(job)
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": metadata["name"], "uid": metadata["uid"]}
    file, variables = {_INPUT_FILE: job_input.file}, job_input.beside_file
    contents = {"-vars": variables, "": file} if config_map_count(job) == 2 else {"": variables | file}
    return [
        {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {
                "name": name + suffix,
                "labels": only(metadata["labels"], (JOB_OF_LABEL, ROOT_LABEL)),
                "ownerReferences": [owner],
            },
            "immutable": True,
            "data": data,
        }
        for suffix, data in contents.items()
    ]
