"""Waits for the pods of a run's stopped jobs to exit, so that their last seconds of work cannot overlap clean-up."""

from latchwork.api.base import Json
from latchwork.api.names import PODS
from latchwork.api.phases import Phase
from latchwork.api.times import instant
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Waiting
from latchwork.model.keys import Key

# How long a pod may go undeleted after its step has ended, and how long it may outlast its termination grace period.
# A pod on a node that is lost never reports its exit.
_UNTIL_DELETED_SECONDS, _PAST_GRACE_SECONDS = 60, 10


def topic(run: Key) -> Key:
    """What the pods of a run's jobs are indexed under. No object can have such a key."""
    return run.sibling(PODS, f"of {run.name}")


def await_exit(run: RunContext) -> Waiting | None:
    """Returns None once no container is running, or the time for that is up. The run must have no open step."""
    for key in run.cluster.labelled(topic(run.key)) if run.record.history else ():
        pod = run.cluster.get(key)
        if pod and _is_running(body := pod.body()) and run.now < (give_up_at := _give_up_at(run, body)):
            run.watch(key)
            return Waiting(Phase.RUNNING, f"waiting for the pod {key.name} to exit", wake_at=give_up_at)
    return None


def _is_running(pod: Json) -> bool:
    status = pod.get("status", {})
    containers = (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ()))
    return status.get("phase") not in ("Succeeded", "Failed") and any(
        "running" in container.get("state", ()) for container in containers
    )


def _give_up_at(run: RunContext, pod: Json) -> float:
    if grace_ends := pod["metadata"].get("deletionTimestamp"):
        return instant(grace_ends) + _PAST_GRACE_SECONDS
    return instant(run.record.history[-1]["finishedAt"]) + _UNTIL_DELETED_SECONDS
