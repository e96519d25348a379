"""The requests that Latchwork makes of an API server, and the ways in which they fail."""

from collections.abc import Sequence
from typing import Protocol

from latchwork.api.base import Json
from latchwork.model.keys import Key


class ApiError(Exception):
    """A failed request. Status 0 means that no reply came, so a write may or may not have been stored."""

    def __init__(self, status: int, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status, self.message, self.retry_after = status, message, retry_after

    @property
    def too_large(self) -> bool:
        # etcd's refusal arrives as a 500, and must not be retried like one.
        return self.status == 413 or (
            self.status == 500 and ("too large" in self.message or "larger than max" in self.message)
        )

    @property
    def invalid(self) -> bool:
        """Whether the same request can never succeed."""
        return self.status in (400, 422) or self.too_large

    @property
    def over_quota(self) -> bool:
        return self.status == 403 and "exceeded quota" in self.message

    @property
    def outdated(self) -> bool:
        """Whether the object has changed or is gone, or for a create, already exists."""
        return self.status in (404, 409)


class Api(Protocol):
    """The API server as the controller uses it. Implemented over HTTP and in memory."""

    async def get(self, key: Key, metadata_only: bool = False) -> Json | None: ...

    async def list(
        self, kind: str, namespace: str | None, *, labels: str = "", fields: str = "", metadata_only: bool = False
    ) -> Sequence[Json]: ...

    async def log_tail(self, pod: Key, container: str, lines: int) -> bytes: ...

    async def create(self, key: Key, manifest: Json) -> None: ...

    async def replace_status(self, key: Key, uid: str, version: int, status: bytes) -> int:
        """Replaces the status only if the object is still at `version`. Returns the new version."""

    async def patch(self, key: Key, uid: str, changes: Json) -> None: ...

    async def delete(self, key: Key, uid: str, version: int | None = None) -> None: ...
