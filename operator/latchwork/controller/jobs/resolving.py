"""Works out what an attempt runs: the job with its defaults and its image's tag, and the values of its `vars`."""

import re
from collections.abc import Hashable
from typing import Any, NamedTuple

from latchwork.api.failures import StepFailure
from latchwork.api.json_values import describe
from latchwork.api.phases import Reason
from latchwork.api.steps.jobs import Job
from latchwork.controller.jobs.defaults import with_job_defaults
from latchwork.controller.jobs.manifests import environment
from latchwork.controller.reconcile.expressions import Expressions
from latchwork.engine.cluster_view import NeedsLookup
from latchwork.engine.effects import Perform

# The OCI distribution specification's tag, and the digests that the OCI image specification registers.
_TAG = "[A-Za-z0-9_][A-Za-z0-9._-]{0,127}"
_DIGEST = "sha256:[a-f0-9]{64}|sha512:[a-f0-9]{128}"


class ResolvedJob(NamedTuple):
    job: Job
    variables: dict[str, str]


async def resolve(effect: Perform, expressions: Expressions) -> ResolvedJob:
    assert effect.action.job
    job, run = with_job_defaults(effect.action.job, effect.job_defaults), effect.request["workflow"]
    known = {
        "state": effect.whole_state.data,
        "item": effect.request.get("item"),
        "index": effect.request.get("index"),
        "run": {"name": run["name"], "namespace": run["namespace"]},
    }
    answers: dict[Hashable, Any] = {}

    async def evaluate(source: str) -> Any:
        while True:
            try:
                return expressions.evaluate(source, known, run["namespace"], answers)
            except NeedsLookup as needed_lookup:
                await needed_lookup.fetch()

    container = job.container or {}
    if job.image_tag and container.get("image"):
        tagged = with_tag(str(container["image"]), await evaluate(job.image_tag))
        job = job.model_copy(update={"container": container | {"image": tagged}})
    values = {name: await evaluate(source) for name, source in (job.vars or {}).items()}
    return ResolvedJob(job, environment(values, job.script))


def with_tag(image: str, tag: Any) -> str:
    """Replaces the image's tag and digest. No value of `tag` can change the registry or the repository."""
    if not isinstance(tag, str):
        raise StepFailure(Reason.EXPRESSION_ERROR, f"imageTag must be a string, but is {describe(tag)}")
    # A colon before the last slash belongs to the registry's port.
    repository = re.sub(":[^/]*$", "", image.partition("@")[0])
    if re.fullmatch(_DIGEST, tag):
        return f"{repository}@{tag}"
    if re.fullmatch(f"{_TAG}(@({_DIGEST}))?", tag):
        return f"{repository}:{tag}"
    raise StepFailure(
        Reason.EXPRESSION_ERROR,
        "imageTag is neither a tag (up to 128 letters, digits, _, . and -, not beginning with . or -) "
        "nor a digest (sha256: and 64 hexadecimal digits)",
    )
