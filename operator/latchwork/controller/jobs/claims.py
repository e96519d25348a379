"""Provides the claim of a run's workspace to an attempt, and says why a claim is not ready."""

import asyncio
import itertools
from functools import partial

from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.api.steps.workspace import Workspace
from latchwork.controller.jobs.attempt import AttemptFailed, JobAttempt
from latchwork.controller.jobs.ownership import owner_reference
from latchwork.controller.jobs.quota import is_quota_refusal
from latchwork.controller.jobs.requests import cause_of, events_of, until_answered
from latchwork.controller.jobs.workspace import claim_key, claim_manifest
from latchwork.controller.reconcile.lookups import Sources
from latchwork.controller.scheduling.queue import backoff
from latchwork.engine.effects import Perform, Stage
from latchwork.kube.api import ApiError
from latchwork.model.family.ownership import is_owned_by
from latchwork.model.keys import Key

_LONGEST_PAUSE_SECONDS = 2
# The reasons of the Events of a claim that only waits for its pod to get a node.
_AWAITS_POD = ("WaitForFirstConsumer", "WaitForPodScheduled")


async def provide_claim(sources: Sources, attempt: JobAttempt, effect: Perform, workspace: Workspace) -> None:
    """Returns once the run has its claim. A full quota is waited for, and any other refusal for the grace period."""
    key = claim_key(effect)
    subject = f"the workspace's claim {key.name}"
    for tries in itertools.count():
        try:
            obstacle = await _create_or_adopt(sources, key, effect, workspace)
        except ApiError as error:
            obstacle = f"{subject} is refused: {cause_of(error.message)}"
            if error.invalid:
                raise StepFailure(Reason.STEP_FAILED, obstacle) from None
            if is_quota_refusal(error.message):
                attempt.failing_since = None
                attempt.report(obstacle, Stage.WAITING)
            elif error.status != 409:
                attempt.report_or_fail(obstacle, Stage.WAITING)
            elif backoff(tries) > _LONGEST_PAUSE_SECONDS:
                # Until now, another job of the run may just have created the claim, ahead of the watch.
                attempt.report(f"{subject} exists, but has not been seen with the run's labels", Stage.WAITING)
        else:
            if not obstacle:
                break
            attempt.report(f"{subject} {obstacle}", Stage.WAITING)
        await asyncio.sleep(min(backoff(tries), _LONGEST_PAUSE_SECONDS))
    attempt.failing_since = None
    attempt.report()


async def _create_or_adopt(sources: Sources, key: Key, effect: Perform, workspace: Workspace) -> str:
    """Returns what must pass before the run can have its claim, if anything."""
    claim, run_uid = sources.cache.get(key), effect.request["workflow"]["uid"]
    if claim is None:
        await until_answered(sources, key, partial(sources.api.create, key, claim_manifest(effect, workspace)))
    elif claim.deleting:
        return "is being deleted, and is made again once no pod refers to it"
    elif not is_owned_by(claim, run_uid):
        is_restored = run_uid != effect.run_id
        if claim.body()["metadata"].get("ownerReferences") or not is_restored:
            raise AttemptFailed(f"the workspace's claim {key.name} exists and was not made by this run")
        changes = {"metadata": {"ownerReferences": [owner_reference(effect)]}}
        await until_answered(sources, key, partial(sources.api.patch, key, claim.uid, changes))
    return ""


async def claim_trouble(sources: Sources, key: Key) -> str:
    """Why the claim keeps a pod from starting, if it does. Only the claim's Events say why it has no volume."""
    claim, subject = sources.cache.get(key), f"the workspace's claim {key.name}"
    if claim is None or claim.deleting:
        return f"{subject} was deleted"
    phase = claim.body().get("status", {}).get("phase", "Pending")
    if phase == "Bound":
        return ""
    events = await events_of(sources, claim)
    event = next((each for each in events if each.get("type") == "Warning"), events[0] if events else {})
    if event.get("reason") in _AWAITS_POD:
        return ""
    return f"{subject} is {phase}" + (f": {event['message']}" if event.get("message") else "")
