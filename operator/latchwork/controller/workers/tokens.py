"""The tokens that prove to a worker that a call comes from the operator. Each is valid for one worker only."""

import time
from collections.abc import Callable

import orjson

from latchwork.api.failures import one_line
from latchwork.api.identity import Account, audience
from latchwork.controller.workers.renewing import Answer, RenewingCache
from latchwork.engine.effects import Note
from latchwork.kube.api import ApiError
from latchwork.kube.client import Client, object_path
from latchwork.model.keys import Key

# The shortest lifetime that an API server grants.
_LIFETIME_SECONDS = 600


class WorkerTokens:
    """Requests and caches a ServiceAccount token for each worker."""

    # Expiry uses the wall clock, because a token also ages while the machine is suspended.
    def __init__(self, client: Client, account: Account, clock: Callable[[], float] = time.time) -> None:
        self._client, self._account = client, account
        self._tokens = RenewingCache(self._request, clock)

    async def close(self) -> None:
        await self._tokens.close()

    async def get(self, namespace: str, worker: str) -> str | Note:
        token = await self._tokens.get(audience(namespace, worker))
        if isinstance(token, ApiError):
            return Note(one_line(f"cannot get a token for the worker {worker}: {token.message}"))
        return token

    def refused(self, namespace: str, worker: str) -> None:
        """Renews a token soon after a worker has refused it, because its signing key may have been withdrawn."""
        self._tokens.doubt(audience(namespace, worker))

    async def _request(self, recipient: str) -> Answer[str]:
        path = object_path(Key("v1/serviceaccounts", self._account.namespace, self._account.name))
        request = {
            "apiVersion": "authentication.k8s.io/v1",
            "kind": "TokenRequest",
            "spec": {"audiences": [recipient], "expirationSeconds": _LIFETIME_SECONDS},
        }
        granted = await self._client.request("POST", f"{path}/token", orjson.dumps(request))
        lifetime = granted["spec"]["expirationSeconds"]
        return Answer(granted["status"]["token"], renew_after=lifetime * 0.5, good_for=lifetime * 0.8)
