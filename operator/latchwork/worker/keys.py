"""The public keys with which the API server signs service-account tokens."""

import asyncio
import math
import time

import jwt

from latchwork.kube.api import ApiError
from latchwork.kube.client import Client
from latchwork.worker.reply import log

# The least time between fetches of the keys. Any caller can trigger a fetch with a made-up key ID, so this bounds the
# load on the API server.
_MIN_INTERVAL_SECONDS = 1
_REFRESH_SECONDS = 300
_TIMEOUT_SECONDS = 10


class KeysUnavailable(Exception):
    """The API server's keys could not be fetched."""


class SigningKeys:
    """Caches the API server's public keys, and fetches them again for an unknown key ID or when they are old."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._asked_at = -math.inf
        self._fetching: asyncio.Task[None] | None = None
        self._trouble: str | None = None

    async def close(self) -> None:
        if self._fetching:
            self._fetching.cancel()
        await self._client.close()

    async def find(self, key_id: str | None) -> jwt.PyJWK | None:
        if key_id not in self._keys:
            await asyncio.shield(self._refresh())
            if self._trouble:
                raise KeysUnavailable
        elif time.monotonic() - self._asked_at > _REFRESH_SECONDS:
            # Refresh in the background to learn of withdrawn keys. The cached keys serve meanwhile, even in an outage.
            self._refresh()
        return self._keys.get(key_id)

    def _refresh(self) -> asyncio.Task[None]:
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())
        return self._fetching

    async def _fetch(self) -> None:
        # Wait out the interval instead of refusing the call, which would cost an attempt if the key is real and new.
        await asyncio.sleep(max(0, self._asked_at + _MIN_INTERVAL_SECONDS - time.monotonic()))
        self._asked_at = time.monotonic()
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                published = await self._client.request("GET", "/openid/v1/jwks", accept="application/jwk-set+json")
            self._keys = {key.key_id: key for key in jwt.PyJWKSet.from_dict(published).keys}
            self._trouble = None
        except (ApiError, TimeoutError, ValueError, jwt.PyJWTError) as error:
            trouble = str(error) or "it did not answer"
            if trouble != self._trouble:
                log.error("cannot fetch the API server's keys: %s", trouble)
            self._trouble = trouble
