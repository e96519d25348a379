"""kopf finds the resources, lists them, and keeps their watches alive. This is the only file that imports it."""

import asyncio
import itertools
import logging
import time
from collections.abc import Callable
from typing import Any, cast

import aiohttp
import kopf
from kopf._core.engines.peering import Identity

from latchwork.api.names import API_VERSION
from latchwork.controller.tap import Stream, Tap, Watched
from latchwork.kube.client import Client

_PAGE_SIZE = 500


class _NoDiffBase(kopf.DiffBaseStorage):
    """Spares each event a deep copy for comparisons that only kopf's change handlers use."""

    def build(self, **_: Any) -> Any:
        return {}

    def fetch(self, **_: Any) -> None:
        return None

    def store(self, **_: Any) -> None:
        return None


async def watch(
    client: Client, streams: list[Stream], on_listed: Callable[[], None], catch_signals: Callable[[], None]
) -> None:
    """Feeds the streams' caches until it is cancelled."""
    for stream in streams:
        stream.heard_at = time.monotonic()
    logging.getLogger("kopf").setLevel(logging.CRITICAL)
    registry, settings = kopf.OperatorRegistry(), kopf.OperatorSettings()
    settings.posting.enabled = False
    # Scanning needs rights to every CRD and namespace, and stalls without them.
    settings.scanning.disabled = True
    settings.watching.chunk_size = _PAGE_SIZE
    settings.networking.error_backoffs = itertools.repeat(0.5)
    settings.networking.connect_timeout = 5
    settings.queueing.idle_timeout = 0.1
    settings.persistence.diffbase_storage = _NoDiffBase()

    for watched in dict.fromkeys(stream.watched for stream in streams):
        _register(registry, settings, watched, {s.namespace: s for s in streams if s.watched == watched})
    session = cast(aiohttp.ClientSession, Tap(client, streams, on_listed))

    @kopf.on.login(registry=registry)
    async def login(**_: Any) -> kopf.AiohttpSession:
        return kopf.AiohttpSession(server=client.credentials.server, aiohttp_session=session)

    namespaces = sorted({stream.namespace for stream in streams if stream.namespace})
    tasks = await kopf.spawn_tasks(
        registry=registry,
        settings=settings,
        standalone=True,
        clusterwide=not namespaces,
        namespaces=namespaces,
        # By default kopf looks up the user's name, and a pod's user has none.
        identity=Identity("latchwork"),
    )
    # kopf has just taken the signals for itself, and would let the operator act for seconds after one.
    catch_signals()
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in ended:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _register(
    registry: kopf.OperatorRegistry,
    settings: kopf.OperatorSettings,
    watched: Watched,
    streams: dict[str | None, Stream],
) -> None:
    api_version, _, plural = watched.kind.rpartition("/")
    group, _, version = (api_version or API_VERSION).rpartition("/")
    if watched.label:
        settings.watching.label_selectors[group, version, plural] = watched.label

    # It returns nothing, as kopf would patch any result into the object's status.
    @kopf.on.event(group, version, plural, id=watched.kind, registry=registry)
    async def on_event(event: Any, namespace: str | None, **_: Any) -> None:
        (streams.get(namespace) or streams[None]).take(event)
