"""One user's access to one cluster, for the SDK, the commands and the page. Every failure is one line."""

import asyncio
import re
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from os import PathLike, environ, fspath
from typing import Any, Self
from urllib.parse import urlencode

import orjson

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import StepFailure
from latchwork.api.names import CHUNKS, NAME_PATTERN, OBJECT_NAME_PATTERN, WORKFLOWS
from latchwork.api.phases import FINAL, Phase
from latchwork.client.refusals import explained
from latchwork.errors import ForbiddenError, NotFoundError, did_you_mean, one_line
from latchwork.kube import credentials
from latchwork.kube.api import ApiError
from latchwork.kube.chunks import read_part
from latchwork.kube.client import Client, collection_path, object_path
from latchwork.kube.watch import Event, watch
from latchwork.model.keys import Key
from latchwork.model.snapshot import noted_retry_generation, parse_snapshot, state_in
from latchwork.model.values import Value
from latchwork.model.views.run_status import Status

_MERGE_PATCH = "application/merge-patch+json"
_TABLE = "application/json;as=Table;g=meta.k8s.io;v=v1"
_MAX_REQUESTS = 16
_STATE_TRIES = 5
_THROTTLE_RETRIES = 10  # The same as kubectl.


class Connection:
    """An open session with one API server. A `kind` is a Latchwork plural, or is written like `v1/pods`."""

    client: Client
    namespace: str

    def __init__(
        self, namespace: str | None = None, *, kubeconfig: str | PathLike[str] | None = None, context: str | None = None
    ) -> None:
        self._given_namespace, self._context = namespace, context
        self._kubeconfig = fspath(kubeconfig) if kubeconfig else environ.get("KUBECONFIG")
        # A burst shares a few sockets: a TLS handshake costs more than a request.
        self._slots = asyncio.Semaphore(_MAX_REQUESTS)

    async def __aenter__(self) -> Self:
        first = await asyncio.to_thread(credentials.load, self._kubeconfig, self._context)
        self.namespace = _checked_namespace(self._given_namespace or first.namespace)
        unused = [first]
        # Later tokens are of the same context, whatever `kubectl config use-context` has done meanwhile.
        self.client = Client(
            lambda: unused.pop() if unused else credentials.load(self._kubeconfig, first.context),
            throttle_retries=_THROTTLE_RETRIES,
        )
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.client.close()

    async def get(self, kind: str, name: str, namespace: str | None = None) -> Json | None:
        try:
            return await self._request("GET", kind, object_path(self._key(kind, name, namespace)))
        except NotFoundError:
            return None

    async def require(self, kind: str, name: str, namespace: str | None = None) -> Json:
        if body := await self.get(kind, name, namespace):
            return body
        hint = did_you_mean(name, await self.table(kind, namespace))
        raise NotFoundError(self._missing(kind, name, namespace) + hint)

    async def list(
        self,
        kind: str,
        *,
        labels: str = "",
        fields: str = "",
        metadata_only: bool = False,
        namespace: str | None = None,
    ) -> Sequence[Json]:
        with self.explaining(kind):
            async with self._slots:
                return await self.client.list(
                    kind, self._namespace(namespace), labels=labels, fields=fields, metadata_only=metadata_only
                )

    async def cached_list(self, kind: str, namespace: str | None, accept: str, **query: str) -> Json:
        """Lists from the API server's cache, which may lag. Returns nothing if the user may not list.

        Any other list, even of one label, may decode the whole namespace from etcd.
        """
        path = f"{collection_path(kind, self._namespace(namespace))}?{urlencode(query | {'resourceVersion': '0'})}"
        with suppress(ForbiddenError), self.explaining(kind):
            async with self._slots:
                return await self.client.request("GET", path, accept=accept)
        return {}

    async def table(self, kind: str, namespace: str | None = None) -> dict[str, Sequence[Any]]:
        """Returns the other columns of `kubectl get` by name. No list is lighter than this one."""
        table = await self.cached_list(kind, namespace, _TABLE, includeObject="None")
        return {row["cells"][0]: row["cells"][1:] for row in table.get("rows") or ()}

    async def watch(
        self,
        kind: str,
        *,
        name: str | None = None,
        labels: str = "",
        fields: str = "",
        namespace: str | None = None,
        on_error: Callable[[LatchworkError], None] | None = None,
    ) -> AsyncGenerator[Event, None]:
        """Yield the current objects as ADDED, then `("SYNCED", {})`, then changes, as `kube.watch.watch` does."""

        def report(error: ApiError) -> None:
            if on_error:
                on_error(explained(error, kind, self.client.credentials.server))

        if name is not None:
            fields = ",".join(filter(None, (f"metadata.name={self._key(kind, name, namespace).name}", fields)))
        events = watch(self.client, kind, self._namespace(namespace), labels, fields, report if on_error else None)
        with self.explaining(kind):
            async with aclosing(events):
                async for event in events:
                    yield event

    async def create(self, manifest: Json) -> Json:
        return await self._write("POST", manifest, "")

    async def replace(self, manifest: Json) -> Json:
        """Replaces the object, but only if it is still at the manifest's resourceVersion."""
        return await self._write("PUT", manifest, f"/{manifest['metadata']['name']}")

    async def patch(self, kind: str, name: str, changes: Json, namespace: str | None = None) -> Json:
        try:
            path = object_path(self._key(kind, name, namespace))
            return await self._request("PATCH", kind, path, changes, _MERGE_PATCH)
        except NotFoundError:
            await self.require(kind, name, namespace)
            raise

    async def state(self, run_body: Json) -> Json:
        """Returns the run's whole state. If its chunks have been replaced meanwhile, returns the newer state."""
        metadata = run_body["metadata"]
        for _ in range(_STATE_TRIES):
            try:
                return await self.load(_state_of(run_body), metadata["namespace"])
            except StepFailure as failure:
                problem = failure.message
                run_body = await self.require(WORKFLOWS, metadata["name"], metadata["namespace"])
                if run_body["metadata"]["uid"] != metadata["uid"]:
                    raise NotFoundError(f"{metadata['name']} was deleted") from None
        raise LatchworkError(f"cannot read the state of {metadata['name']}: {problem}")

    async def cancel(self, name: str, namespace: str | None = None) -> Json:
        return await self.patch(WORKFLOWS, name, {"spec": {"cancel": True}}, namespace)

    async def suspend(self, name: str, on: bool, namespace: str | None = None) -> Json:
        return await self.patch(WORKFLOWS, name, {"spec": {"suspend": on}}, namespace)

    async def retry(self, name: str, namespace: str | None = None) -> Json:
        body = await self.require(WORKFLOWS, name, namespace)
        # Applying the run's source again can set the spec's number back, below the last one that was acted on.
        spec = {"retryGeneration": max(body["spec"].get("retryGeneration", 0), noted_retry_generation(body)) + 1}
        phase = Status.of(body).phase
        if phase not in FINAL or Status.of(body | {"spec": body["spec"] | spec}).final:
            if phase != Phase.FAILED:
                allowed = "only a Failed run, or one in which a compensation failed, can be retried"
                raise LatchworkError(f"{name} is {phase}, and {allowed}")
            raise LatchworkError(f"{name} cannot be retried, as it was compensated or never began: start a new run")
        return await self.patch(
            WORKFLOWS, name, {"metadata": {"uid": body["metadata"]["uid"]}, "spec": spec}, namespace
        )

    @contextmanager
    def explaining(self, kind: str) -> Iterator[None]:
        """Turns the failures of requests made directly on `client` into one-line errors."""
        try:
            yield
        except ApiError as error:
            raise explained(error, kind, self.client.credentials.server) from None

    async def load(self, value: Value, namespace: str) -> Json:
        """Reads a value's chunks. Raises StepFailure if one is missing."""
        get_chunk = partial(self.get, CHUNKS, namespace=namespace)
        value.load([await read_part(get_chunk, part.chunks) for part in value.parts])
        return value.data

    async def _write(self, method: str, manifest: Json, suffix: str) -> Json:
        from latchwork.client.kinds import kind_of  # Imported late, because it loads every model.

        kind = kind_of(manifest).plural
        path = collection_path(kind, self._namespace(manifest["metadata"].get("namespace")))
        return await self._request(method, kind, f"{path}{suffix}?fieldValidation=Strict", manifest)

    async def _request(
        self, method: str, kind: str, path: str, body: Json | None = None, content_type: str = "application/json"
    ) -> Json:
        try:
            encoded = None if body is None else orjson.dumps(body)
        except orjson.JSONEncodeError as error:
            raise LatchworkError(f"the data cannot be stored as JSON: {error}") from None
        with self.explaining(kind):
            async with self._slots:
                return await self.client.request(method, path, encoded, content_type=content_type)

    def _namespace(self, namespace: str | None) -> str:
        return _checked_namespace(namespace) if namespace else self.namespace

    def _key(self, kind: str, name: str, namespace: str | None) -> Key:
        """Returns the object's key. An invalid name is refused, so that it never reaches a path or a selector."""
        if not re.fullmatch(OBJECT_NAME_PATTERN, name):
            raise NotFoundError(self._missing(kind, name, namespace))
        return Key(kind, self._namespace(namespace), name)

    def _missing(self, kind: str, name: str, namespace: str | None) -> str:
        noun = "run" if kind == WORKFLOWS else kind.rpartition("/")[2].removeprefix("workflow").removesuffix("s")
        shown = name if name and name.isprintable() else repr(name)
        return one_line(f"there is no {noun} named {shown} in namespace {namespace or self.namespace}")


def _state_of(run: Json) -> Value:
    """Returns the run's state, which is its input until it has begun. A child's origin refers to a large input."""
    if "phase" in run.get("status", {}):
        return state_in(run["status"])
    return parse_snapshot(WORKFLOWS, run | {"metadata": dict(run["metadata"])}).input(run["spec"])


def _checked_namespace(namespace: str) -> str:
    if not re.fullmatch(NAME_PATTERN, str(namespace)):
        raise LatchworkError(f"{namespace!r} is no namespace: a name has lower-case letters, digits and dashes")
    return namespace
