"""The Kubernetes API over HTTP. Writes ask for metadata-only replies, since every step makes one."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

import aiohttp
import orjson
from yarl import URL

from latchwork.api.base import Json
from latchwork.api.names import API_VERSION, JOBS
from latchwork.kube import decoding
from latchwork.kube.access import Credentials
from latchwork.kube.api import ApiError
from latchwork.kube.sockets import api_connector
from latchwork.model.keys import Key

METADATA = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
METADATA_LIST = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
_JSON = "application/json"
_TIMEOUT = aiohttp.ClientTimeout(total=30)
_TOKEN_SECONDS = 300
_MAX_LOG_BYTES = 8 * 2**20


def collection_path(kind: str, namespace: str | None) -> str:
    """The URL path of a kind, given as one of Latchwork's plurals or like `batch/v1/jobs` or `v1/pods`."""
    version, _, plural = kind.rpartition("/")
    version = version or API_VERSION
    root = f"/apis/{version}" if "/" in version else f"/api/{version}"
    return f"{root}/namespaces/{namespace}/{plural}" if namespace else f"{root}/{plural}"


def object_path(key: Key) -> str:
    return f"{collection_path(key.kind, key.namespace)}/{key.name}"


class Client:
    """An HTTP session with one API server, which keeps its credentials fresh.

    A request that gets a 429 with `Retry-After` is sent again, up to `throttle_retries` times. The operator leaves
    that at 0, because its queue must see each 429 in order to slow down.
    """

    def __init__(self, load_credentials: Callable[[], Credentials], *, throttle_retries: int = 0) -> None:
        self._load_credentials, self._throttle_retries = load_credentials, throttle_retries
        self.credentials = load_credentials()
        self._loaded_at = time.monotonic()
        self._session = aiohttp.ClientSession(
            connector=api_connector(self.credentials),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "latchwork"},
            skip_auto_headers=("Accept-Encoding",),
            read_bufsize=2**20,
        )

    async def close(self) -> None:
        await self._session.close()

    async def open(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes | None = None, timeout: Any = _TIMEOUT
    ) -> aiohttp.ClientResponse:
        response = await self._send_authenticated(method, url, headers, body, timeout)
        for _ in range(self._throttle_retries):
            if response.status != 429 or (delay := _retry_after(response)) is None:
                break
            response.release()
            await asyncio.sleep(delay)
            response = await self._send_authenticated(method, url, headers, body, timeout)
        return response

    async def _send_authenticated(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes | None, timeout: Any
    ) -> aiohttp.ClientResponse:
        if time.monotonic() - self._loaded_at > _TOKEN_SECONDS:
            await self._reload(tls_too=False)
        response = await self._send(method, url, headers, body, timeout)
        if response.status == 401 and time.monotonic() - self._loaded_at > 1:
            response.release()
            await self._reload(tls_too=True)
            response = await self._send(method, url, headers, body, timeout)
        return response

    async def _send(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes | None, timeout: Any
    ) -> aiohttp.ClientResponse:
        known = self.credentials
        return await self._session.request(
            method,
            url,
            data=body,
            headers={**headers, "Authorization": known.authorization} if known.authorization else headers,
            ssl=known.tls,
            server_hostname=known.server_name,
            proxy=known.http_proxy,
            timeout=timeout,
            allow_redirects=False,
        )

    async def _reload(self, tls_too: bool) -> None:
        self._loaded_at = time.monotonic()
        try:
            fresh = await asyncio.to_thread(self._load_credentials)
        except Exception as error:
            raise aiohttp.ClientConnectionError(str(error)) from error
        if fresh.server != self.credentials.server:
            return  # The kubeconfig now points elsewhere, and that cluster's token is not for this one.
        # Keep the old TLS context unless asked, because a new one would stop the reuse of open connections.
        tls = fresh.tls if tls_too else self.credentials.tls
        self.credentials = replace(self.credentials, authorization=fresh.authorization, tls=tls)

    async def request(
        self, method: str, path: str, body: bytes | None = None, accept: str = _JSON, content_type: str = _JSON
    ) -> Json:
        return decoding.loads(await self.request_bytes(method, path, body, accept, content_type))

    async def request_bytes(self, method: str, path: str, body: bytes | None, accept: str, content_type: str) -> bytes:
        """Returns the reply's body, or raises ApiError. `path` must already be URL-encoded."""
        url = URL(self.credentials.server + path, encoded=True)
        try:
            async with await self.open(method, url, {"Accept": accept, "Content-Type": content_type}, body) as response:
                reply = await response.read()
        except (aiohttp.ClientError, OSError) as error:
            raise self.no_answer(error) from None
        if response.status >= 300:
            raise refusal(response, reply)
        return reply

    def no_answer(self, error: Exception) -> ApiError:
        cause = str(error) or type(error).__name__
        if isinstance(error, aiohttp.ClientHttpProxyError):
            cause = f"{error.status} {error.message}"  # The error's own text may hold the proxy's password.
        if self.credentials.proxy:
            cause = f"through the proxy {URL(self.credentials.proxy).origin()}: {cause}"
        return ApiError(0, f"{self.credentials.server} did not answer: {cause}")

    async def log_tail(self, pod: Key, container: str, lines: int) -> bytes:
        query = urlencode({"container": container, "tailLines": lines, "limitBytes": _MAX_LOG_BYTES})
        return await self.request_bytes("GET", f"{object_path(pod)}/log?{query}", None, "*/*", _JSON)

    async def get(self, key: Key, metadata_only: bool = False) -> Json | None:
        try:
            return await self.request("GET", object_path(key), accept=METADATA if metadata_only else _JSON)
        except ApiError as error:
            if error.status == 404:
                return None
            raise

    async def list(
        self, kind: str, namespace: str | None, *, labels: str = "", fields: str = "", metadata_only: bool = False
    ) -> Sequence[Json]:
        items, _ = await self.list_with_version(
            kind, namespace, labels=labels, fields=fields, metadata_only=metadata_only
        )
        return items

    async def list_with_version(
        self, kind: str, namespace: str | None, *, labels: str = "", fields: str = "", metadata_only: bool = False
    ) -> tuple[Sequence[Json], str]:
        items: list[Json] = []
        query = {"limit": "2000", "labelSelector": labels, "fieldSelector": fields}
        while True:
            path = f"{collection_path(kind, namespace)}?{urlencode(query)}"
            page = await self.request("GET", path, accept=METADATA_LIST if metadata_only else _JSON)
            items += page["items"] or []
            query["continue"] = page["metadata"].get("continue")
            if not query["continue"]:
                return items, page["metadata"]["resourceVersion"]

    async def create(self, key: Key, manifest: Json) -> None:
        # Validate Jobs strictly, so that a mistyped field of a container is refused and not dropped.
        query = "?fieldValidation=Strict" if key.kind == JOBS else ""
        await self.request("POST", collection_path(key.kind, key.namespace) + query, orjson.dumps(manifest), METADATA)

    async def replace_status(self, key: Key, uid: str, version: int, status: bytes) -> int:
        from latchwork.api.kinds import KINDS  # Imported late, since the models are slow to import.

        metadata = {"name": key.name, "uid": uid, "resourceVersion": str(version)}
        body = {
            "apiVersion": API_VERSION,
            "kind": KINDS[key.kind].name,
            "metadata": metadata,
            "status": orjson.Fragment(status),
        }
        reply = await self.request("PUT", f"{object_path(key)}/status", orjson.dumps(body), METADATA)
        return int(reply["metadata"]["resourceVersion"])

    async def patch(self, key: Key, uid: str, changes: Json) -> None:
        body = orjson.dumps(changes | {"metadata": changes.get("metadata", {}) | {"uid": uid}})
        await self.request("PATCH", object_path(key), body, METADATA, "application/merge-patch+json")

    async def delete(self, key: Key, uid: str, version: int | None = None) -> None:
        preconditions = {"uid": uid} | ({"resourceVersion": str(version)} if version else {})
        options = {"preconditions": preconditions, "propagationPolicy": "Background"}
        await self.request("DELETE", object_path(key), orjson.dumps(options))


def refusal(response: aiohttp.ClientResponse, reply: bytes) -> ApiError:
    try:
        message = str(orjson.loads(reply)["message"])
    except (ValueError, TypeError, KeyError):
        message = reply[:200].decode(errors="replace").strip()
    return ApiError(response.status, message, _retry_after(response) or 0)


def _retry_after(response: aiohttp.ClientResponse) -> int | None:
    seconds = response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else None
