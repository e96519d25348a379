"""Carries out one attempt at a `job` action. After a restart it finds the Job that it had made, by its name."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from latchwork.api.base import Json
from latchwork.api.jobs import MAX_LAST_LINE_BYTES, Job
from latchwork.api.names import CONFIG_MAPS, EVENTS, JOBS, PODS
from latchwork.api.phases import Reason
from latchwork.controller import job_manifests, job_outcomes
from latchwork.controller.executor import Noter
from latchwork.controller.job_cleanup import JOB_UID_LABEL, JobCleanup
from latchwork.controller.job_outcomes import Exited, Waiting, failed
from latchwork.controller.lookups import Sources
from latchwork.controller.queue import Priority, backoff
from latchwork.engine.effects import Failed, Note, Outcome, Perform, Stage, Succeeded
from latchwork.engine.failure import StepFailure, one_line
from latchwork.engine.lineage import derived_name
from latchwork.engine.seen import Key, Seen
from latchwork.engine.world import NotYet
from latchwork.kube.api import ApiError

T = TypeVar("T")
# How long a refusal or a container that cannot start is given to mend, and the pauses between looks at Events.
_PATIENCE, _FIRST_LOOK, _LONGEST_PAUSE = 10, 3, 60
# The kubelet counts each 16 KiB of a long line as a line.
_LOG_LINES = MAX_LAST_LINE_BYTES // 2**14 + 8


class _AttemptFailed(Exception):
    """Unlike a StepFailure here, it leaves the other attempts to be used."""


@dataclass
class _Attempt:
    key: Key
    note: Noter
    # The last sight of each, which outlasts its deletion.
    job: Seen | None = None
    pod: Seen | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    troubled_since: float | None = None

    def say(self, trouble: str) -> None:
        stage = Stage.WAITING if self.job is None else Stage.SUBMITTED
        self.note(Note(one_line(f"the Job {self.key.name}: {trouble}"), stage) if trouble else None)

    def endure(self, trouble: str, hopeful: bool = False) -> None:
        """Shows a trouble, and gives up on one that has lasted with nothing in sight to end it."""
        now = asyncio.get_running_loop().time()
        self.troubled_since = now if hopeful or self.troubled_since is None else self.troubled_since
        if now - self.troubled_since >= _PATIENCE:
            raise _AttemptFailed(f"the Job {self.key.name} cannot start: {trouble}")
        self.say(trouble)

    async def next_change(self, within: float | None) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.changed.wait(), within)
        changed = self.changed.is_set()
        self.changed.clear()
        return changed


class Jobs:
    def __init__(self, sources: Sources, cleanup: JobCleanup) -> None:
        self._sources, self._api, self._cleanup = sources, sources.api, cleanup
        self._attempts: dict[Key, _Attempt] = {}

    def on_change(self, old: Seen | None, new: Seen | None) -> None:
        seen = new or old
        assert seen
        if seen.key.kind == JOBS and (attempt := self._attempts.get(seen.key)):
            attempt.job = attempt.job if attempt.job and attempt.job.uid != seen.uid else seen
            attempt.changed.set()
        elif seen.key.kind == PODS:
            attempt = self._attempts.get(seen.key.sibling(JOBS, seen.labels.get("batch.kubernetes.io/job-name", "")))
            if attempt and attempt.job and seen.labels.get(JOB_UID_LABEL) == attempt.job.uid:
                attempt.pod = seen
                attempt.changed.set()

    async def perform(self, effect: Perform, note: Noter) -> Outcome:
        job, run = effect.action.job, effect.request["workflow"]
        assert job
        name = derived_name(f"{run['name']}-{effect.request['step']}", run["uid"], effect.attempt_id)
        key = Key(JOBS, run["namespace"], name)
        attempt = self._attempts[key] = _Attempt(key, note, self._sources.cache.get(key))
        try:
            await self._start(attempt, job, effect)
            ended = await self._follow(attempt)
            return ended if isinstance(ended, Failed) else Succeeded(await self._output(attempt, job, ended))
        except StepFailure as failure:
            return Failed(failure.reason, failure.message)
        except _AttemptFailed as failure:
            return failed(str(failure))
        finally:
            if self._attempts.get(key) is attempt:
                del self._attempts[key]

    async def _start(self, attempt: _Attempt, job: Job, effect: Perform) -> None:
        file, variables = job_manifests.input_file(effect), await self._variables(attempt.key.namespace, job, effect)
        while attempt.job is None:
            await self._create(attempt, attempt.key, job_manifests.job_manifest(attempt.key.name, job, effect))
            if attempt.job is None:
                await attempt.next_change(_PATIENCE)
        body = attempt.job.body()
        if all(
            owner["uid"] != effect.request["workflow"]["uid"] for owner in body["metadata"].get("ownerReferences", ())
        ):
            raise _AttemptFailed(f"the Job {attempt.key.name} exists and was not made by this run")
        for manifest in (
            () if job_outcomes.job_has_ended(body) else job_manifests.input_manifests(body, file, variables)
        ):
            await self._create(attempt, attempt.key.sibling(CONFIG_MAPS, manifest["metadata"]["name"]), manifest)
        attempt.troubled_since = None

    async def _variables(self, namespace: str, job: Job, effect: Perform) -> dict[str, str]:
        known = {
            "state": effect.whole_state.data,
            "item": effect.request.get("item"),
            "index": effect.request.get("index"),
        }
        values: Json = {}
        answers: dict[Hashable, Any] = {}
        for name, source in (job.vars or {}).items():
            while name not in values:
                try:
                    values[name] = self._sources.expressions.evaluate(source, known, namespace, answers)
                except NotYet as question:
                    await question.fetch()
        return job_manifests.environment(values)

    async def _create(self, attempt: _Attempt, key: Key, manifest: Json) -> None:
        for refusals in itertools.count():
            try:
                await self._request(key, lambda: self._api.create(key, manifest))
                return
            except ApiError as error:
                if error.status == 409 and "already exists" in error.message:
                    return
                if error.invalid:
                    raise StepFailure(Reason.STEP_FAILED, f"the API server refused the Job: {error.message}") from None
                if error.status != 409:
                    await self._refused(attempt, error.message)
            await asyncio.sleep(min(backoff(refusals), 2))

    async def _refused(self, attempt: _Attempt, message: str) -> None:
        """A quota that our other Jobs fill is waited for. Any other refusal is given only a little time."""
        hopeful = False
        if "exceeded quota" in message:
            with suppress(ApiError):
                hopeful = await self._cleanup.make_room(attempt.key.namespace)
            hopeful = hopeful or self._cleanup.others_are_running(attempt.key)
        attempt.endure(message.partition("forbidden: ")[2] or message, hopeful)

    async def _follow(self, attempt: _Attempt) -> Exited | Failed:
        pause, hint = _FIRST_LOOK, ""
        while True:
            assert attempt.job
            attempt.pod = self._cleanup.pod_of(attempt.job) or attempt.pod
            state = job_outcomes.of_pod(attempt.pod.body()) if attempt.pod else Waiting("")
            current = self._sources.cache.get(attempt.key)
            if isinstance(state, Exited):
                return state
            if current is None or current.uid != attempt.job.uid or current.deleting:
                return failed(f"the Job {attempt.key.name} was deleted before it finished")
            if isinstance(state, Failed):
                return state
            if said := job_outcomes.job_has_ended(current.body()):
                return await self._last_word(attempt, current, said)
            if state and state.stuck:
                attempt.endure(state.why)
            else:
                attempt.say((state.why or hint) if state else "")
            if not await attempt.next_change(pause if state else None) and state and not state.why:
                hint = await self._latest_warning(attempt.pod or current)
                if hint and attempt.pod is None:
                    await self._refused(attempt, hint)
                else:
                    pause = min(2 * pause, _LONGEST_PAUSE)

    async def _last_word(self, attempt: _Attempt, job: Seen, said: str) -> Exited | Failed:
        """The Job's watch can be ahead of its pod's."""
        selector = f"{JOB_UID_LABEL}={job.uid}"
        for pod in await self._request(job.key, lambda: self._api.list(PODS, job.key.namespace, labels=selector)):
            if isinstance(state := job_outcomes.of_pod(pod), Exited | Failed):
                attempt.pod = Seen(job.key.sibling(PODS, pod["metadata"]["name"]), pod["metadata"]["uid"], 0)
                return state
        return failed(f"the Job {job.key.name} ended ({said}) and its pod is gone, perhaps evicted")

    async def _latest_warning(self, about: Seen) -> str:
        """A pod that is refused, or whose volume will not mount, shows nowhere but in Events."""
        fields = f"involvedObject.uid={about.uid},type=Warning"
        with suppress(ApiError):
            events = await self._request(about.key, lambda: self._api.list(EVENTS, about.key.namespace, fields=fields))
            return str(max(events, key=lambda event: event.get("lastTimestamp") or "", default={}).get("message", ""))
        return ""

    async def _output(self, attempt: _Attempt, job: Job, exited: Exited) -> Json:
        if job.output == "File":
            return job_outcomes.output_from_file(exited)
        assert attempt.pod
        pod = attempt.pod.key
        for failures in itertools.count():
            try:
                return job_outcomes.output_from_log(await self._api.log_tail(pod, exited.container, _LOG_LINES))
            except ApiError as error:
                attempt.endure(f"its log cannot be read: {error.message}", hopeful=error.status in (0, 429))
            await asyncio.sleep(backoff(failures))
        raise AssertionError

    async def _request(self, about: Key, request: Callable[[], Awaitable[T]]) -> T:
        """Goes on until the API server has an answer, even a refusal."""
        for failures in itertools.count():
            try:
                return await self._sources.queue.run(about.namespace, Priority.BULK, request)
            except ApiError as error:
                if error.too_large or error.status in (400, 403, 404, 409, 422):
                    raise
                await asyncio.sleep(max(backoff(failures), error.retry_after))
        raise AssertionError
