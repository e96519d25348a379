"""The few API calls that starting the embedded cluster and following the demo need."""

import http.client
import json
from collections.abc import Iterator
from contextlib import closing, contextmanager

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.local.credentials import Credentials


class ApiError(LatchworkError):
    """The API server could not be reached, or refused."""


class Client:
    def __init__(self, port: int, credentials: Credentials) -> None:
        self._port, self._credentials = port, credentials

    def get(self, path: str, accept: str = "*/*") -> bytes:
        with self._request("GET", path, {"Accept": accept}) as reply:
            return reply.read()

    def apply(self, manifest: Json) -> None:
        """Create or update a cluster-scoped object of a built-in kind."""
        root = "api" if manifest["apiVersion"] == "v1" else "apis"
        kind = manifest["kind"].lower()
        plural = f"{kind[:-1]}ies" if kind.endswith("y") else f"{kind}s"
        path = f"/{root}/{manifest['apiVersion']}/{plural}/{manifest['metadata']['name']}"
        headers = {"Content-Type": "application/apply-patch+yaml"}
        with self._request(
            "PATCH", f"{path}?fieldManager=latchwork&force=true", headers, json.dumps(manifest)
        ) as reply:
            reply.read()

    def watch(self, path: str) -> Iterator[Json]:
        """Yield each object of a collection as it is now, and then again whenever it changes."""
        with self._request("GET", f"{path}?watch=true&resourceVersion=0", {}, timeout=None) as reply:
            for line in reply:
                event = json.loads(line)
                if event["type"] == "ERROR":
                    raise ApiError(f"the watch on {path} failed: {event['object']['message']}")
                yield event["object"]

    @contextmanager
    def _request(
        self, method: str, path: str, headers: dict[str, str], body: str | None = None, timeout: float | None = 60
    ) -> Iterator[http.client.HTTPResponse]:
        connection = http.client.HTTPSConnection(
            "127.0.0.1", self._port, context=self._credentials.trust, timeout=timeout
        )
        try:
            with closing(connection):
                connection.request(
                    method, path, body, {"Authorization": f"Bearer {self._credentials.token}", **headers}
                )
                reply = connection.getresponse()
                if reply.status >= 300:
                    cause = " ".join(reply.read().decode(errors="replace").split())[:600]
                    raise ApiError(f"the API server answered {method} {path} with {reply.status}: {cause}")
                yield reply
        except (OSError, http.client.HTTPException) as error:
            raise ApiError(f"cannot reach the embedded API server: {error}") from error
