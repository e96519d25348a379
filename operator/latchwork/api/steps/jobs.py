"""The `job` action: a container of the user's own, run as a Kubernetes Job for each attempt."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from latchwork.api.base import Expression, JsonObject, Model, Rule
from latchwork.api.names import ANNOTATION_KEY_PATTERN, GROUP, LABEL_KEY_PATTERN
from latchwork.api.steps.selectors import LabelValue

MAX_JOB_INPUT_BYTES = MAX_LAST_LINE_BYTES = MAX_TEXT_BYTES = 2**20
MAX_SCRIPT_CHARACTERS = 2**17
MAX_OUTPUT_FILE_BYTES = 4096
MAX_LOG_TAIL_BYTES = 1024
VAR_VARIABLES = ("state", "item", "index", "run")
# The key under which a job with `output: Text` returns its log.
TEXT_KEY = "result"
NO_IMAGE = "the job has no image: give container.image, in the job or in jobDefaults"

# On a finished Job whose run has recorded the result. The Job is kept only for its logs.
RETIRED_LABEL = f"{GROUP}/retired"
# On a Job whose ttlSecondsAfterFinished the operator has lengthened: the value to restore when the Job is retired.
ORIGINAL_TTL_LABEL = f"{GROUP}/original-ttl"
# On a pod: the names of the containers that the job declares, as opposed to injected ones, separated by commas.
CONTAINERS_ANNOTATION = f"{GROUP}/containers"


def _keys_like(pattern: str) -> AfterValidator:
    """A CRD cannot constrain a map's keys, so only the models check them."""

    def check(entries: dict[str, str]) -> dict[str, str]:
        for key in entries:
            if not re.fullmatch(pattern, key):
                raise PydanticCustomError("key", "{key} is no valid key, such as example.com/team", {"key": key})
        return entries

    return AfterValidator(check)


def _no_reserved_keys(field: str) -> Rule:
    return Rule(
        f"{field} under {GROUP}/ are the operator's own",
        f"!has(self.{field}) || !self.{field}.exists(key, key.startsWith('{GROUP}/'))",
        lambda given: not any(key.startswith(f"{GROUP}/") for key in given.get(field, ())),
    )


class JobMetadata(Model):
    rules = (_no_reserved_keys("labels"), _no_reserved_keys("annotations"))

    labels: Annotated[dict[str, LabelValue], Field(max_length=64), _keys_like(LABEL_KEY_PATTERN)] | None = None
    """Labels, such as a queue's name."""
    annotations: Annotated[dict[str, str], Field(max_length=64), _keys_like(ANNOTATION_KEY_PATTERN)] | None = None
    """Annotations."""


class JobDefaults(Model):
    """What every job of a definition starts from."""

    metadata: JobMetadata | None = None
    """Labels and annotations for each Job and its pod."""
    container: JsonObject | None = None
    """Fields of a Container. Objects are merged with the job's, as are env and volumeMounts."""
    pod: JsonObject | None = None
    """Fields of a PodSpec. Objects are merged with the job's, as are volumes, containers and imagePullSecrets."""


class Job(Model):
    metadata: JobMetadata | None = None
    """Labels and annotations for the Job and its pod."""
    container: JsonObject | None = None
    """Fields of a Container, such as image, command and resources. It finds its input in $LATCHWORK_INPUT."""
    pod: JsonObject | None = None
    """Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account token unless it asks for one."""
    script: Annotated[str, Field(min_length=1, max_length=MAX_SCRIPT_CHARACTERS)] | None = None
    """Text that the container gets as a file, and runs with its command (sh by default). Nothing is substituted."""
    image_tag: Expression | None = None
    """A CEL expression whose value replaces the image's tag or digest."""
    vars: Annotated[dict[str, Expression], Field(max_length=256)] | None = None
    """Environment variables, each the value of a CEL expression over state, item, index and run."""
    output: Literal["File", "LastLine", "Text"] = "File"
    """An object in the file $LATCHWORK_OUTPUT (4 KB at most) or its last line (1 MiB), or its log as text (1 MiB)."""

    def expressions(self) -> list[str]:
        return list(filter(None, (self.image_tag, *(self.vars or {}).values())))
