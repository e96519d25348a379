"""The `job` action: a container of the user's own, run as a Kubernetes Job for each attempt."""

from typing import Annotated, Literal

from pydantic import Field

from latchwork.api.base import Expression, JsonObject, Model
from latchwork.api.names import GROUP

MAX_JOB_INPUT_BYTES = MAX_LAST_LINE_BYTES = 2**20
MAX_OUTPUT_FILE_BYTES = 4096
MAX_LOG_TAIL_BYTES = 1024
VAR_VARIABLES = ("state", "item", "index")

# On a finished Job whose run has recorded the result. The Job is kept only for its logs.
RETIRED_LABEL = f"{GROUP}/retired"
# On a Job whose ttlSecondsAfterFinished the operator has lengthened: the value to restore when the Job is retired.
ORIGINAL_TTL_LABEL = f"{GROUP}/original-ttl"
# On a pod: the names of the containers that the job declares, as opposed to injected ones, separated by commas.
CONTAINERS_ANNOTATION = f"{GROUP}/containers"


class Job(Model):
    container: JsonObject
    """Fields of a Container, such as image, command and resources. It finds its input in $LATCHWORK_INPUT."""
    pod: JsonObject | None = None
    """Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account token unless it asks for one."""
    vars: Annotated[dict[str, Expression], Field(max_length=256)] | None = None
    """Environment variables, each the value of a CEL expression over state, item and index."""
    output: Literal["File", "LastLine"] = "File"
    """Where its output object is: in the file $LATCHWORK_OUTPUT (4 KB at most), or its last line (1 MiB at most)."""
