"""Names, labels and annotations in the API group."""

from typing import Annotated

from pydantic import Field

GROUP = "latchwork.dev"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"

WORKFLOWS = "workflows"
GROUPS = "workflowgroups"
TEMPLATES = "workflowtemplates"
SIGNALS = "workflowsignals"
CRONS = "cronworkflows"
TRIGGERS = "workflowtriggers"
QUEUES = "workflowqueues"
CHUNKS = "workflowchunks"
JOBS, PODS, CONFIG_MAPS, EVENTS = "batch/v1/jobs", "v1/pods", "v1/configmaps", "v1/events"
CLAIMS = "v1/persistentvolumeclaims"

JOB_OF_LABEL = f"{GROUP}/job-of"
ATTEMPT_LABEL = f"{GROUP}/attempt"
GROUP_LABEL = f"{GROUP}/group"
CRON_LABEL = f"{GROUP}/cron"
TRIGGER_LABEL = f"{GROUP}/trigger"
PARENT_LABEL = f"{GROUP}/parent"
ROOT_LABEL = f"{GROUP}/root"
OWNER_LABEL = f"{GROUP}/owner"
OWNER_KIND_LABEL = f"{GROUP}/owner-kind"
BYTES_LABEL = f"{GROUP}/bytes"
ORIGIN_ANNOTATION = f"{GROUP}/origin"
BINDING_ANNOTATION = f"{GROUP}/bound-to"
RESTORED_ANNOTATION = f"{GROUP}/restored"
STOP_ANNOTATION = f"{GROUP}/stop"
RETRY_ANNOTATION = f"{GROUP}/retry"
MET_ANNOTATION = f"{GROUP}/met"
# Followed by a trigger's name: which ending of the annotated run that trigger has dealt with.
HANDLED_PREFIX = f"trigger.{GROUP}/"
# Format 1 asked a group to stop some members under keys that begin like this.
CANCEL_MEMBERS_PREFIX = f"cancel.{GROUP}/"

MAX_NAME = 63
_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_NAME = rf"{_LABEL}(\.{_LABEL})*"
NAME_PATTERN = f"^{_NAME}$"
_KEY = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
LABEL_KEY_PATTERN = f"^({NAME_PATTERN[1:-1]}/)?{_KEY}$"
ANNOTATION_KEY_PATTERN = LABEL_KEY_PATTERN.replace("[a-z", "[A-Za-z").replace("[-a-z", "[-A-Za-z")
OBJECT_NAME_PATTERN = "^[a-z0-9][-a-z0-9.:]{0,252}$"

DnsLabel = Annotated[str, Field(pattern=f"^{_LABEL}$", max_length=MAX_NAME)]
Name = Annotated[str, Field(pattern=f"^{_NAME}$", max_length=MAX_NAME)]
Namespaces = Annotated[
    list[Annotated[str, Field(pattern=rf"^(\*|{_LABEL})$", max_length=MAX_NAME)]], Field(max_length=256)
]
# A name, or namespace/name.
Reference = Annotated[str, Field(pattern="^([a-z0-9][-a-z0-9]{0,62}/)?[a-z0-9]([-a-z0-9.]{0,61}[a-z0-9])?$")]
HandlerName = Annotated[str, Field(pattern="^[A-Za-z0-9][A-Za-z0-9._-]*$", max_length=253)]
StepName = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
