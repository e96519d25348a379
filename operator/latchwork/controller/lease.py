"""Leader election with a Lease. Each write is a compare-and-swap, and expiry is judged by the local clock only."""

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
    """Acquires, renews and releases the Lease that makes this replica the leader."""

    def __init__(self, client: Client, namespace: str, name: str, seconds: int) -> None:
        self._client, self._key, self._seconds = client, Key(f"{_API_VERSION}/leases", namespace, name), seconds
        self._title = f"the Lease {namespace}/{name}"
        # In a pod, the hostname is the pod's name. The suffix distinguishes a restarted container from its predecessor.
        self._identity = f"{socket.gethostname()}_{secrets.token_hex(4)}"
        # Stop acting after two thirds of the term. The rest allows for requests in flight and for clock drift.
        self._usable_seconds = seconds * 2 / 3
        self._held_until = 0.0
        # The Lease's spec as last read, and when this process last saw it change.
        self._record: Json = {}
        self._unchanged_since = 0.0

    def is_held(self) -> bool:
        return time.monotonic() < self._held_until

    async def acquire(self) -> None:
        last_logged = None
        while True:
            began = time.monotonic()
            try:
                async with asyncio.timeout(self._usable_seconds / 2):
                    if await self._claim():
                        break
                message = f"standing by: {self._record.get('holderIdentity')} holds {self._title}"
            except (ApiError, TimeoutError) as error:
                status = error.status if isinstance(error, ApiError) else 0
                if status in (400, 403, 404, 422):
                    raise LatchworkError(f"cannot take {self._title}: {error}") from None
                message = f"standing by: cannot read or write {self._title}"
            if message != last_logged:
                logger.info(last_logged := message)
            await asyncio.sleep(_POLL_SECONDS)
        self._held_until = began + self._usable_seconds
        logger.info("leading: %s holds %s", self._identity, self._title)

    async def keep(self) -> None:
        """Renews the Lease until it is lost, and then raises."""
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
        """Gives up the Lease. Call it only after the process has stopped acting. If this fails, the Lease expires."""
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
        """Takes or renews the Lease, unless another holder's term is still running. Returns whether that worked."""
        stored = await self._client.get(self._key)
        # Treat a deleted Lease as still held for one more term: its holder may have renewed it just before.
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
        """Writes the Lease if it is unchanged since `stored` was read. Returns False if another replica wrote first."""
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
