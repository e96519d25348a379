"""Carries out one attempt at a `job` action. After a restart, the attempt finds its Job by name."""

import asyncio
import itertools
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import CONFIG_MAPS, JOBS, PODS
from latchwork.api.phases import Reason
from latchwork.api.steps.jobs import MAX_LAST_LINE_BYTES, MAX_TEXT_BYTES, Job
from latchwork.controller.jobs import manifests, outcomes, security
from latchwork.controller.jobs.attempt import GRACE_SECONDS, AttemptFailed, JobAttempt
from latchwork.controller.jobs.claims import claim_trouble, provide_claim
from latchwork.controller.jobs.cleanup import JOB_UID_LABEL, JobCleanup
from latchwork.controller.jobs.defaults import with_job_defaults
from latchwork.controller.jobs.logs import LogTails
from latchwork.controller.jobs.manifests import JobInput
from latchwork.controller.jobs.outcomes import Exited, Waiting, failed
from latchwork.controller.jobs.quota import is_quota_refusal
from latchwork.controller.jobs.requests import cause_of, events_of, until_answered
from latchwork.controller.jobs.resolving import resolve
from latchwork.controller.jobs.workspace import claim_key
from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.reconcile.lookups import Sources
from latchwork.controller.scheduling.queue import backoff
from latchwork.engine.effects import Failed, Outcome, Perform, Stage, Succeeded
from latchwork.kube.api import ApiError
from latchwork.model.family.lineage import derived_name
from latchwork.model.family.ownership import is_owned_by
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot, parse_snapshot

# The pauses between reads of Events, while a pod is missing or has not started.
_FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS = 3, 30
# How long a quota's usage, or the watch of pods, may take to catch up with a change.
_LAG_SECONDS = 5
# The kubelet counts each 16 KiB of a long line as a line.
_LOG_LINES = MAX_LAST_LINE_BYTES // 2**14 + 8
# Each line has a byte at least, so a log with more lines than this is over the limit.
_TEXT_LINES = MAX_TEXT_BYTES + 2


class _Warning(NamedTuple):
    """A warning Event about the object with this UID. The version changes each time that the warning recurs."""

    about: str = ""
    message: str = ""
    version: str = ""


class _NeedsRestrictedDefaults(Exception):
    """Pod Security refused the pod although the namespace has no label for it: the level is the cluster's default."""


class Jobs:
    """Creates each attempt's Job, and follows the Job to its result."""

    def __init__(self, sources: Sources, cleanup: JobCleanup) -> None:
        self._sources, self._api, self._cleanup = sources, sources.api, cleanup
        self._log_tails = LogTails(sources.api)
        self._attempts: dict[Key, JobAttempt] = {}

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        if snapshot.key.kind == JOBS and (attempt := self._attempts.get(snapshot.key)):
            if attempt.job is None or attempt.job.uid == snapshot.uid:
                attempt.job = snapshot
                attempt.observe_pod(self._cleanup.pod_of(snapshot))
            attempt.changed.set()
        elif snapshot.key.kind == PODS:
            attempt = self._attempts.get(
                snapshot.key.sibling(JOBS, snapshot.labels.get("batch.kubernetes.io/job-name", ""))
            )
            if attempt and attempt.job and snapshot.labels.get(JOB_UID_LABEL) == attempt.job.uid:
                attempt.observe_pod(snapshot)
                attempt.changed.set()

    async def perform(self, effect: Perform, note: Noter) -> Outcome:
        assert effect.action.job
        job, run = with_job_defaults(effect.action.job, effect.job_defaults), effect.request["workflow"]
        name = derived_name(f"{run['name']}-{effect.request['step']}", run["uid"], effect.attempt_id)
        key = Key(JOBS, run["namespace"], name)
        attempt = JobAttempt(key, manifests.container_name(job), note, self._sources.cache.get(key))
        attempt.claim = claim_key(effect) if effect.workspace else None
        attempt.observe_pod(attempt.job and self._cleanup.pod_of(attempt.job))
        outcome: Outcome = Succeeded({}) if effect.log_only else await self._run(attempt, job, effect)
        if attempt.job and attempt.pod and is_owned_by(attempt.job, run["uid"]):
            return replace(outcome, log=await self._log_tails.read(attempt.pod, attempt.main))
        return outcome

    async def _run(self, attempt: JobAttempt, job: Job, effect: Perform) -> Outcome:
        self._attempts[attempt.key] = attempt
        # Report SUBMITTED, not WAITING, even before the Job is in the cache: an earlier create may have succeeded.
        attempt.report()
        try:
            while True:
                await self._start(attempt, effect)
                try:
                    result = await self._follow(attempt)
                except _NeedsRestrictedDefaults:
                    await self._discard_job(attempt)
                    attempt.restricted = True
                else:
                    return result if isinstance(result, Failed) else Succeeded(await self._output(attempt, job, result))
        except StepFailure as failure:
            return Failed(failure.reason, failure.message)
        except AttemptFailed as failure:
            return failed(str(failure))
        finally:
            if self._attempts.get(attempt.key) is attempt:
                del self._attempts[attempt.key]

    async def _start(self, attempt: JobAttempt, effect: Perform) -> None:
        key = attempt.key
        job, variables = await resolve(effect, self._sources.expressions)
        job_input = JobInput(manifests.input_file(effect), variables, job.script)
        if effect.workspace and attempt.job is None:
            await provide_claim(self._sources, attempt, effect, effect.workspace)
        while attempt.job is None:
            attempt.restricted = attempt.restricted or await self._is_restricted(key)
            manifest = manifests.job_manifest(key.name, job, effect, job_input, attempt.restricted)
            await self._create(attempt, key, manifest)
            if attempt.job is None:
                await attempt.next_change(GRACE_SECONDS)
        if not is_owned_by(attempt.job, effect.request["workflow"]["uid"]):
            raise AttemptFailed(f"the Job {key.name} exists and was not made by this run")
        # The pod cannot start without its ConfigMaps, so the TTL is lengthened before the Job can finish.
        await self._cleanup.lengthen_ttl(attempt.job)
        for manifest in manifests.input_manifests(attempt.job.body(), job_input):
            await self._create(attempt, key.sibling(CONFIG_MAPS, manifest["metadata"]["name"]), manifest)
        attempt.failing_since = None

    async def _is_restricted(self, job: Key) -> bool:
        with suppress(ApiError):
            namespace = await until_answered(
                self._sources, job, lambda: self._api.get(Key("v1/namespaces", "", job.namespace))
            )
            return bool(namespace and security.enforces_restricted(namespace))
        return False

    async def _create(self, attempt: JobAttempt, key: Key, manifest: Json) -> None:
        """Creates the Job or one of its ConfigMaps."""
        for refusals in itertools.count():
            # A full quota also refuses an object that exists already, so the reply alone cannot end this loop.
            if attempt.job and (key.kind == JOBS or not self._needs_input(attempt)):
                break
            try:
                await until_answered(self._sources, key, lambda: self._api.create(key, manifest))
                break
            except ApiError as error:
                if error.status == 409 and "already exists" in error.message:
                    break
                if error.invalid:
                    raise StepFailure(Reason.STEP_FAILED, f"the API server refused the Job: {error.message}") from None
                if error.status != 409:
                    await self._handle_refusal(attempt, error.message)
            await asyncio.sleep(min(backoff(refusals), 2))
        attempt.report()

    def _needs_input(self, attempt: JobAttempt) -> bool:
        assert attempt.job
        is_over = outcomes.job_has_ended(attempt.job.body()) or self._is_deleted(attempt.job)
        return isinstance(attempt.state, Waiting) and not is_over

    def _is_deleted(self, job: Snapshot) -> bool:
        current = self._sources.cache.get(job.key)
        return current is None or current.uid != job.uid or current.deleting

    async def _handle_refusal(self, attempt: JobAttempt, message: str, is_new: bool = True) -> None:
        """Handles a refused create.

        A full quota is waited for without limit, and any other refusal for the grace period.
        """
        cause = cause_of(message)
        stage = Stage.WAITING if attempt.job is None else Stage.SUBMITTED
        if not is_quota_refusal(message):
            attempt.report_or_fail(cause, stage if attempt.pod is None else None)
            return
        attempt.failing_since = None
        attempt.report(cause, stage)
        now = asyncio.get_running_loop().time()
        may_delete = is_new and now - attempt.made_room_at >= _LAG_SECONDS
        if may_delete and await self._cleanup.make_room(attempt.key.namespace, message):
            attempt.made_room_at = now

    async def _follow(self, attempt: JobAttempt) -> Exited | Failed:
        """Waits for the attempt's result, and meanwhile reports whatever keeps the pod from starting."""
        pause, warning, unbound = _FIRST_POLL_SECONDS, _Warning(), ""
        while True:
            assert attempt.job
            state = attempt.state
            if isinstance(state, Exited):
                return state
            if not attempt.result and (message := outcomes.job_has_ended(attempt.job.body())):
                return await self._result_of_ended_job(attempt, attempt.job, message)
            if self._is_deleted(attempt.job) and not outcomes.job_has_ended(attempt.job.body()):
                return failed(f"the Job {attempt.key.name} was deleted before it finished")
            if isinstance(state, Failed):
                return state
            # A pod is not scheduled until its claim has a volume.
            claim, unbound = (None, "") if attempt.is_scheduled else (attempt.claim, unbound)
            about = attempt.pod or attempt.job
            if state and state.stuck:
                attempt.report_or_fail(state.why)
            else:
                hint = cause_of(warning.message) if warning.about == about.uid else ""
                attempt.report("; ".join(filter(None, (unbound, state.why or hint))) if state else "")
            if await attempt.next_change(pause if state else None) or not state:
                continue
            unbound = await claim_trouble(self._sources, claim) if claim else ""
            if state.why:
                pause = min(2 * pause, _LONGEST_POLL_SECONDS) if unbound else pause
                continue
            previous, warning = warning, await self._latest_warning(about)
            if warning.message and attempt.pod is None:
                if security.is_restricted_violation(warning.message) and not attempt.restricted:
                    raise _NeedsRestrictedDefaults
                await self._handle_refusal(attempt, warning.message, is_new=warning != previous)
            if attempt.failing_since is None:
                pause = min(2 * pause, _LONGEST_POLL_SECONDS)

    async def _result_of_ended_job(self, attempt: JobAttempt, job: Snapshot, message: str) -> Exited | Failed:
        """Finds the pod's result when the watch of Jobs is ahead of the watch of pods."""
        selector = f"{JOB_UID_LABEL}={job.uid}"
        with suppress(ApiError):
            for pod in await until_answered(
                self._sources, job.key, lambda: self._api.list(PODS, job.key.namespace, labels=selector)
            ):
                if "deletionTimestamp" not in pod["metadata"]:
                    attempt.observe_pod(parse_snapshot(PODS, pod))
        # The list may be refused, or a short TTL may have removed the pod. The watch still delivers its last status.
        while not attempt.result and await attempt.next_change(_LAG_SECONDS):
            pass
        return attempt.result or failed(
            f"the Job {job.key.name} ended ({message}) and its pod is gone, perhaps evicted"
        )

    async def _discard_job(self, attempt: JobAttempt) -> None:
        """Deletes a Job that never had a pod, so that the same attempt can create another."""
        job = attempt.job
        assert job
        try:
            await until_answered(self._sources, job.key, lambda: self._api.delete(job.key, job.uid))
        except ApiError as error:
            if not error.outdated:
                raise AttemptFailed(f"the Job {job.key.name} cannot be replaced: {error.message}") from None
        while (current := self._sources.cache.get(job.key)) and current.uid == job.uid:
            await attempt.next_change(None)
        attempt.job, attempt.pod, attempt.state = current, None, Waiting("")

    async def _latest_warning(self, about: Snapshot) -> _Warning:
        """Reads the object's newest warning Event. Only Events show a refused pod or a volume that does not mount."""
        if events := await events_of(self._sources, about, "type=Warning"):
            return _Warning(about.uid, events[0].get("message", ""), events[0]["metadata"]["resourceVersion"])
        return _Warning()

    async def _output(self, attempt: JobAttempt, job: Job, exited: Exited) -> Json:
        if job.output == "File":
            return outcomes.output_from_file(exited)
        assert attempt.pod
        pod, attempt.failing_since = attempt.pod.key, None
        for failures in itertools.count():
            try:
                if job.output == "Text":
                    return outcomes.output_as_text(await self._api.log_tail(pod, exited.container, _TEXT_LINES))
                return outcomes.output_from_log(await self._api.log_tail(pod, exited.container, _LOG_LINES))
            except ApiError as error:
                if error.status in (0, 429):
                    attempt.failing_since = None
                attempt.report_or_fail(f"its log cannot be read: {error.message}")
            await asyncio.sleep(backoff(failures))
        raise AssertionError
