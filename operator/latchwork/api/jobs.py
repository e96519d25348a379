"""The `job` action: a container of the user's own, run as a Kubernetes Job for each attempt."""

from typing import Annotated, Literal

from pydantic import Field

from latchwork.api.base import Expression, JsonObject, Model

MAX_JOB_INPUT_BYTES = MAX_LAST_LINE_BYTES = 2**20
MAX_OUTPUT_FILE_BYTES = 4096
VAR_VARIABLES = ("state", "item", "index")


class Job(Model):
    container: JsonObject
    """Fields of a Container, such as image, command and resources. It finds its input in $LATCHWORK_INPUT."""
    pod: JsonObject | None = None
    """Fields of a PodSpec, such as volumes or nodeSelector. It gets no service-account token unless it asks for one."""
    vars: Annotated[dict[str, Expression], Field(max_length=256)] | None = None
    """Environment variables, each the value of a CEL expression over state, item and index."""
    output: Literal["File", "LastLine"] = "File"
    """Where its output object is: in the file $LATCHWORK_OUTPUT (4 KB at most), or its last line (1 MiB at most)."""
