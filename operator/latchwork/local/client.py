"""The few API calls that starting the embedded cluster and following the demo need."""

import http.client
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.local.credentials import Credentials


class ApiError(LatchworkError):
    """The API server could not be reached, or refused a request."""


class NotReadyError(ApiError):
    """A failure of an API server that is starting or overloaded, so the same request may succeed later."""


class Client:
    """A small synchronous client for the embedded API server, acting as its administrator."""

    def __init__(self, port: int, credentials: Credentials) -> None:
        self._port, self._credentials = port, credentials

    def get(self, path: str, accept: str = "*/*") -> bytes:
        with self._request("GET", path, {"Accept": accept}) as reply:
            return reply.read()

    def apply(self, manifest: Json, *, dry_run: bool = False) -> None:
        """Create or update an object of a built-in kind."""
        root = "api" if manifest["apiVersion"] == "v1" else "apis"
        kind = manifest["kind"].lower()
        plural = f"{kind[:-1]}ies" if kind.endswith("y") else f"{kind}s"
        metadata = manifest["metadata"]
        scope = f"/namespaces/{metadata['namespace']}" if "namespace" in metadata else ""
        path = f"/{root}/{manifest['apiVersion']}{scope}/{plural}/{metadata['name']}"
        headers = {"Content-Type": "application/apply-patch+yaml"}
        query = "fieldManager=latchwork&force=true" + ("&dryRun=All" if dry_run else "")
        with self._request("PATCH", f"{path}?{query}", headers, json.dumps(manifest)) as reply:
            reply.read()

    @contextmanager
    def _request(
        self, method: str, path: str, headers: dict[str, str], body: str | None = None
    ) -> Iterator[http.client.HTTPResponse]:
        connection = http.client.HTTPSConnection("127.0.0.1", self._port, context=self._credentials.trust, timeout=60)
        try:
            with closing(connection):
                connection.request(
                    method, path, body, {"Authorization": f"Bearer {self._credentials.token}", **headers}
                )
                reply = connection.getresponse()
                if reply.status >= 300:
                    cause = " ".join(reply.read().decode(errors="replace").split())[:600]
                    # Admission plugins answer 403 "not yet ready" until their caches have synced.
                    transient = reply.status in (409, 429) or reply.status >= 500 or "not yet ready" in cause
                    kind = NotReadyError if transient else ApiError
                    raise kind(f"the API server answered {method} {path} with {reply.status}: {cause}")
                yield reply
        except (OSError, http.client.HTTPException) as error:
            raise NotReadyError(f"cannot reach the embedded API server: {error}") from error
