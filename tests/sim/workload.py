"""The worker and the kubelet. Each success returns a token of its own, so a result can be followed anywhere."""

import asyncio
import re
from contextlib import suppress

import orjson

from latchwork.api.names import CONFIG_MAPS, JOBS, PODS
from latchwork.api.phases import Reason
from latchwork.controller.jobs.cleanup import JOB_UID_LABEL
from latchwork.engine.effects import Failed, Note, Succeeded
from latchwork.kube.api import ApiError

# The groups are the token, and within it the idempotency key.
TOKEN = re.compile(rb"(<([-.0-9a-z]+)#\d+>)")
# Each action that is a step of its own also writes its name here.
LAST = "again_last"


class Workload:
    def __init__(self, sim):
        self._sim, self._results, self._pods = sim, 0, []

    async def call(self, effect, note):
        is_queued = effect.request["args"]["fate"] == "queued"
        if is_queued or self._sim.rng.random() < 0.05:
            note(Note("busy"))
            await asyncio.sleep(7 if is_queued else 1)
            note(None)
        return await self._work(effect.request)

    async def _work(self, request):
        rng, args = self._sim.rng, request["args"]
        misbehaves = rng.random() < 0.6
        await asyncio.sleep(9 if misbehaves and args["fate"] == "slow" else rng.choice((0.002, 0.1, 2)) * rng.random())
        if misbehaves and args["fate"] in ("flaky", "broken"):
            return Failed(Reason.STEP_FAILED, args["fate"], for_good=args["fate"] == "broken")
        self._results += 1
        self._sim.user.on_result()
        self._sim.ledger.note_result(request)
        padding = {f"{args['key']}_pad": rng.randbytes(rng.randint(100, 700)).hex()} if args.get("large") else {}
        last = {LAST: args["key"]} if args.get("signs") else {}
        return Succeeded({args["key"]: f"<{request['idempotencyKey']}#{self._results}>"} | padding | last)

    def on_event(self, event, key, body):
        if key.kind == JOBS and event == "ADDED":
            self._pods.append(self._sim.loop.create_task(self._run_job(key, orjson.loads(body))))

    async def _run_job(self, key, job):
        store, uid, template = self._sim.store, job["metadata"]["uid"], job["spec"]["template"]
        labels = template["metadata"]["labels"] | {JOB_UID_LABEL: uid, "batch.kubernetes.io/job-name": key.name}
        pod = key.sibling(PODS, f"{key.name}-{uid[-4:]}")
        volume = key.sibling(CONFIG_MAPS, template["spec"]["volumes"][0]["configMap"]["name"])
        store.create(pod, template | {"metadata": {"labels": labels, "ownerReferences": [{"uid": uid}]}})
        while (given := store.get(volume)) is None and store.get(pod):  # noqa: ASYNC110
            await asyncio.sleep(0.3)
        if given is None:
            return
        outcome = await self._work(orjson.loads(given["data"]["input.json"]))
        ended = {"exitCode": 1} if isinstance(outcome, Failed) else {"exitCode": 0, "message": _text(outcome.output)}
        with suppress(ApiError):
            store.patch(
                pod, None, {"status": {"containerStatuses": [{"name": "main", "state": {"terminated": ended}}]}}
            )
            store.patch(key, uid, {"status": {"conditions": [{"type": "Complete", "status": "True"}]}})


def _text(output):
    return orjson.dumps(output).decode()
