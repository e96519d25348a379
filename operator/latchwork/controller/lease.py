"""Leader election with a Lease. Each write is a compare-and-swap, and only this process's own clock is believed."""

import asyncio
import logging
import secrets
import socket
import time
from contextlib import suppress
from datetime import UTC, datetime

import orjson

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.kube.api import ApiError
from latchwork.kube.client import Client, object_path
from latchwork.model.keys import Key

logger = logging.getLogger(__name__)
_API_VERSION = "coordination.k8s.io/v1"
_POLL_SECONDS = 0.5
_RELEASE_SECONDS = 2


class Lease:
    def __init__(self, client: Client, namespace: str, name: str, seconds: int) -> None:
        self._client, self._key, self._seconds = client, Key(f"{_API_VERSION}/leases", namespace, name), seconds
        self._title = f"the Lease {namespace}/{name}"
        # In a pod the host's name is the pod's. The suffix tells a restarted container from its former self.
        self._identity = f"{socket.gethostname()}_{secrets.token_hex(4)}"
        # The last third of the term is left for requests that are on their way, and for clocks that run apart.
        self._usable_seconds = seconds * 2 / 3
        self._held_until = 0.0
        # The record as it was last read, and since when it has been so.
        self._record: Json = {}
        self._unchanged_since = 0.0

    def is_held(self) -> bool:
        return time.monotonic() < self._held_until

    async def acquire(self) -> None:
        said = None
        while True:
            began = time.monotonic()
            try:
                async with asyncio.timeout(self._usable_seconds / 2):
                    if await self._claim():
                        break
                inbox = f"standing by: {self._record.get('holderIdentity')} holds {self._title}"
            except (ApiError, TimeoutError) as error:
                status = error.status if isinstance(error, ApiError) else 0
                if status in (400, 403, 404, 422):
                    raise LatchworkError(f"cannot take {self._title}: {error}") from None
                inbox = f"standing by: cannot read or write {self._title}"
            if inbox != said:
                logger.info(said := inbox)
            await asyncio.sleep(_POLL_SECONDS)
        self._held_until = began + self._usable_seconds
        logger.info("leading: %s holds %s", self._identity, self._title)

    async def keep(self) -> None:
        """Renews it for as long as it can, and raises once it has not."""
        pause = self._usable_seconds / 5
        while True:
            await asyncio.sleep(max(0, min(pause, self._held_until - time.monotonic())))
            began = time.monotonic()
            renewed = False
            # One request that hangs must not use up the whole term.
            with suppress(ApiError, TimeoutError):
                async with asyncio.timeout(min(self._usable_seconds / 2, self._held_until - began)):
                    renewed = self.is_held() and await self._claim()
            if self._record.get("holderIdentity") not in (self._identity, None, "") or not self.is_held():
                self._held_until = 0
                raise LatchworkError(f"lost {self._title}: stopping, so that two replicas never act at once")
            if renewed:
                self._held_until = began + self._usable_seconds
            pause = self._usable_seconds / (5 if renewed else 20)

    async def release(self) -> None:
        """For a process that has stopped acting. If this fails, the Lease runs out by itself."""
        self._held_until = 0
        with suppress(ApiError, TimeoutError):
            async with asyncio.timeout(_RELEASE_SECONDS):
                while (stored := await self._client.get(self._key)) and self._is_ours(stored.get("spec", {})):
                    if await self._swap(stored, stored["spec"] | {"holderIdentity": None}):
                        logger.info("released %s", self._title)
                        return

    def _is_ours(self, record: Json) -> bool:
        return record.get("holderIdentity") == self._identity

    async def _claim(self) -> bool:
        stored = await self._client.get(self._key)
        # Deleting the Lease does not stop its holder, who may have renewed it just before.
        record: Json = stored.get("spec", {}) if stored else self._record | {"renewTime": None}
        if record != self._record:
            self._record, self._unchanged_since = record, time.monotonic()
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        ours = {"holderIdentity": self._identity, "leaseDurationSeconds": self._seconds, "renewTime": now}
        if not self._is_ours(record):
            term = record.get("leaseDurationSeconds", self._seconds)
            if record.get("holderIdentity") and time.monotonic() - self._unchanged_since < term:
                return False
            ours |= {"acquireTime": now, "leaseTransitions": record.get("leaseTransitions", -1) + 1}
        if not await self._swap(stored, record | ours):
            return False
        self._record = record | ours
        return True

    async def _swap(self, stored: Json | None, record: Json) -> bool:
        """False if someone else wrote first."""
        try:
            if stored:
                await self._client.request("PUT", object_path(self._key), orjson.dumps(stored | {"spec": record}))
            else:
                header = {"apiVersion": _API_VERSION, "kind": "Lease", "metadata": {"name": self._key.name}}
                await self._client.create(self._key, header | {"spec": record})
        except ApiError as error:
            if error.status == 409 or (stored and error.outdated):
                return False
            raise
        return True
