"""Keeps calls inside the run's namespace: a Service without a selector can point at any address."""

from latchwork.api.failures import one_line
from latchwork.api.phases import Reason
from latchwork.controller.workers.renewing import Answer, RenewingCache
from latchwork.engine.effects import Failed, Note
from latchwork.kube.api import Api, ApiError
from latchwork.model.keys import Key


class WorkerServices:
    """Checks that a worker's Service exists and selects pods, and caches the answer briefly."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._verdicts = RenewingCache(self._look_up)

    async def close(self) -> None:
        await self._verdicts.close()

    async def obstacle(self, namespace: str, worker: str) -> Failed | Note | None:
        """Why the worker may not be called: Failed if that is permanent, a Note if it may pass, or else None."""
        verdict = await self._verdicts.get(Key("v1/services", namespace, worker))
        if isinstance(verdict, ApiError):
            return Note(one_line(f"cannot read the Service of the worker {worker}: {verdict.message}"))
        return verdict

    async def _look_up(self, key: Key) -> Answer[Failed | Note | None]:
        service = await self._api.get(key)
        if service is None:
            missing = f"the worker {key.name} has no Service in {key.namespace}: create it, or correct `worker`"
            return Answer(Note(missing), renew_after=1, good_for=1)
        # An ExternalName Service may have a selector, which Kubernetes then ignores.
        is_external = service["spec"].get("type") == "ExternalName"
        if is_external or not service["spec"].get("selector"):
            fault = "is an ExternalName" if is_external else "has no selector"
            message = f"the Service {key.name} {fault}: a worker's Service must select pods in {key.namespace}"
            return Answer(Failed(Reason.STEP_FAILED, message), renew_after=1, good_for=1)
        return Answer(None, renew_after=2, good_for=5)
