"""Sends signals to a cluster, for the SDK, the commands and the page."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import orjson

from latchwork.api.base import Json
from latchwork.api.names import SIGNALS, WORKFLOWS
from latchwork.client.addressing import Recipient, Signal, already_answered, with_last_answer
from latchwork.client.connection import Connection
from latchwork.client.reader import Reader
from latchwork.client.waiting import Waits
from latchwork.errors import ConflictError, ForbiddenError
from latchwork.model.keys import Key
from latchwork.model.views.run_status import Status
from latchwork.model.views.stored_run import snapshot_of

_RETRY_PATIENCE_SECONDS = 2


async def send_by_name(connection: Connection, run_name: str, signal: Signal) -> Json:
    """Sends a signal to the named run. A mistyped name is refused, unless the user may not read runs."""
    try:
        body = await connection.require(WORKFLOWS, run_name)
    except ForbiddenError:
        run = Key(WORKFLOWS, connection.namespace, run_name)
        return await connection.create((await _signed(connection, signal)).manifest(run))
    return await send(connection, body, signal)


async def send(connection: Connection, body: Json, signal: Signal) -> Json:
    """Sends the signal to the run as `body` shows it, and returns the WorkflowSignal."""
    signal, body = await _signed(connection, signal), await _once_retried(connection, body)
    reader = Reader(connection)
    run = await reader.run(snapshot_of(WORKFLOWS, body))
    recipient = Recipient(run)
    state = await reader.input_of(run, gate.frame) if (gate := recipient.correlating_gate(signal)) else {}
    name, namespace = body["metadata"]["name"], body["metadata"]["namespace"]
    try:
        manifest = recipient.address(signal, state)
    except ConflictError as refusal:
        earlier: Sequence[Json] = ()
        with suppress(ForbiddenError):
            earlier = await connection.list(SIGNALS, fields=f"spec.workflowName={name}", namespace=namespace)
        raise with_last_answer(refusal, earlier) from None
    try:
        return await connection.create(manifest)
    except ConflictError:
        if "visit" not in manifest["spec"]:
            raise
    first = None
    with suppress(ForbiddenError):
        first = await connection.get(SIGNALS, manifest["metadata"]["name"], namespace)
    raise already_answered(manifest, first)


async def _once_retried(connection: Connection, body: Json) -> Json:
    """Waits briefly for a requested retry to begin, so that an answer goes to the visit that the retry opens."""
    status = Status.of(body)
    if status.phase != body.get("status", {}).get("phase", status.phase):
        with suppress(TimeoutError, ForbiddenError):
            async with asyncio.timeout(_RETRY_PATIENCE_SECONDS):
                return await Waits(connection, status.namespace).until(status.name, status.uid, lambda now: now.current)
    return body


async def _signed(connection: Connection, signal: Signal) -> Signal:
    """Adds the user's name to the signal as the API server knows it, unless the cluster forbids asking."""
    path = "/apis/authentication.k8s.io/v1/selfsubjectreviews"
    request = orjson.dumps({"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"})
    with suppress(ForbiddenError), connection.explaining("authentication.k8s.io/v1/selfsubjectreviews"):
        review = await connection.client.request("POST", path, request)
        return replace(signal, by=review["status"]["userInfo"]["username"])
    return signal
