"""Reads what has become of an attempt from its pod and its Job."""

from codecs import BOM_UTF8
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, one_line, over_limit
from latchwork.api.json_values import read_output
from latchwork.api.phases import Reason
from latchwork.api.steps.jobs import MAX_LAST_LINE_BYTES, MAX_OUTPUT_FILE_BYTES, MAX_TEXT_BYTES, TEXT_KEY
from latchwork.engine.effects import Failed

_BAD_IMAGE = ("ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName")
_CANNOT_START = ("CreateContainerConfigError", "CreateContainerError", "CrashLoopBackOff")
# The kubelet divides this many bytes among the termination messages of a pod's containers.
_MESSAGES_PER_POD_BYTES = 12 * 2**10


@dataclass(frozen=True)
class Exited:
    """The main container has succeeded."""

    container: str
    message: str
    message_limit: int


@dataclass(frozen=True)
class Waiting:
    """Why the main container has not started. `stuck` means that the cause is unlikely to pass by itself."""

    why: str
    stuck: bool = False


def failed(message: str) -> Failed:
    return Failed(Reason.STEP_FAILED, one_line(message), for_good=False)


def of_pod(pod: Json, main: str) -> Exited | Failed | Waiting | None:
    """The state of the container named `main`, or None while that container runs."""
    name, status = pod["metadata"]["name"], pod.get("status", {})
    conditions = {condition["type"]: condition for condition in status.get("conditions", ())}
    # Disruption is checked first, because a container that is told to stop may well exit with 0 and its work undone.
    disruption = conditions.get("DisruptionTarget", {})
    if status.get("reason") == "Evicted" or disruption.get("status") == "True":
        return failed(f"the pod {name} was evicted: {status.get('message') or disruption.get('message', '')}")
    if "deletionTimestamp" in pod["metadata"]:
        return failed(f"the pod {name} was deleted")

    states = container_states(pod)
    if ended := states.get(main, {}).get("terminated"):
        if ended["exitCode"] != 0 or ended.get("reason") == "OOMKilled":
            return failed(_why_it_ended(main, ended))
        share = _MESSAGES_PER_POD_BYTES // (len(states) + len(pod["spec"].get("ephemeralContainers", ())))
        return Exited(main, ended.get("message", ""), min(MAX_OUTPUT_FILE_BYTES, share))
    if status.get("phase") == "Failed":
        causes = (
            _why_it_ended(other, s["terminated"])
            for other, s in states.items()
            if s.get("terminated", {}).get("exitCode")
        )
        return failed(next(causes, f"the pod {name} failed: {status.get('reason', '')} {status.get('message', '')}"))
    if "running" in states.get(main, {}):
        return None
    for waiting in (state["waiting"] for state in states.values() if "waiting" in state):
        reason = waiting.get("reason", "")
        why = f"{reason}: {waiting.get('message', '')}"
        if reason in _BAD_IMAGE:
            return failed(f"the image cannot be pulled: {why}")
        if reason in _CANNOT_START or reason == "ErrImagePull":
            return Waiting(one_line(why), stuck=reason in _CANNOT_START)
    scheduled = conditions.get("PodScheduled", {})
    if scheduled.get("status") == "False":
        return Waiting(one_line(f"the pod cannot be scheduled: {scheduled.get('message', '')}"))
    return Waiting("")


def container_states(pod: Json) -> dict[str, Json]:
    """Each container's state by name, with the init containers first."""
    status = pod.get("status", {})
    return {
        container["name"]: container.get("state", {})
        for container in (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ()))
    }


def is_scheduled(pod: Json) -> bool:
    conditions = pod.get("status", {}).get("conditions", ())
    reported = any(each["type"] == "PodScheduled" and each["status"] == "True" for each in conditions)
    return bool(reported or pod["spec"].get("nodeName") or container_states(pod))


def _why_it_ended(container: str, ended: Json) -> str:
    if ended.get("reason") == "OOMKilled":
        return f"the container {container} was OOMKilled: give it more in resources.limits.memory"
    last_line = ended.get("message", "").strip().rpartition("\n")[2]
    return f"the container {container} exited with code {ended['exitCode']}" + (f": {last_line}" if last_line else "")


def job_has_ended(job: Json) -> str | None:
    """The message of the Job's final condition, or None if the Job has not ended."""
    for condition in job.get("status", {}).get("conditions", ()):
        if condition["type"] in ("Complete", "Failed") and condition["status"] == "True":
            return str(condition.get("message") or condition["type"])
    return None


def has_stopped(pod: Json) -> bool:
    status = pod.get("status", {})
    containers = status.get("containerStatuses") or [{}]
    return status.get("phase") in ("Succeeded", "Failed") or all("terminated" in c.get("state", {}) for c in containers)


def output_from_file(exited: Exited) -> Json:
    written = exited.message.encode()
    may_be_cut = len(written) >= exited.message_limit
    if not may_be_cut and not written.removeprefix(BOM_UTF8).strip():
        return {}
    try:
        return read_output(written)
    except StepFailure:
        # The kubelet keeps only the end of an overlong file. The end of a JSON object is never a valid object, so a
        # truncated output always arrives here.
        if may_be_cut:
            advice = f"{exited.message_limit} bytes: print it with `output: LastLine` instead"
            raise over_limit("on $LATCHWORK_OUTPUT", advice, "the output is too long") from None
        raise


def output_from_log(tail: bytes) -> Json:
    line = tail.rstrip().rpartition(b"\n")[2]
    if len(line) > MAX_LAST_LINE_BYTES:
        raise over_limit("on a job's last line", "1 MiB", "the output is too long")
    try:
        return read_output(line)
    except StepFailure as failure:
        raise StepFailure(failure.reason, f"its last line: {failure.message}") from None


def output_as_text(log: bytes) -> Json:
    text = log[:-2] if log.endswith(b"\r\n") else log.removesuffix(b"\n")
    if len(text) > MAX_TEXT_BYTES:
        raise over_limit("on a job's text output", "1 MiB: pass a file in the workspace", "the log is too long")
    try:
        return {TEXT_KEY: text.decode("utf-8-sig")}
    except UnicodeDecodeError as error:
        raise StepFailure(Reason.INVALID_OUTPUT, f"the log is not UTF-8 text, at byte {error.start}") from None
