"""The operator's front door: kopf's handlers, through which every watched change reaches the cache.

kopf discovers each kind, lists it, keeps its watch alive and calls `on_event`. The cache then tells the reconciler,
which writes the status itself, as kopf's own patches have no precondition. This is the only file that imports kopf.
"""

import asyncio
import contextvars
import itertools
import logging
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, cast

import aiohttp
import kopf

from latchwork.controller.cache.observer import Observer, Outage
from latchwork.controller.cache.streams import Stream, Unwatchable, Watched
from latchwork.kube.api import ApiError
from latchwork.kube.client import Client, collection_path

logger = logging.getLogger(__name__)
_PAGE_SIZE = 500
_DISCOVERY_SECONDS = 30
# Limits how many streams of one kind start at once, because each start makes about ten requests.
_STARTS_PER_KIND = 2
# The back-off between restarts doubles. The lower cap applies while restarts fail before they ask for a list, because
# those cost the API server little.
_FIRST_DELAY, _LONGEST_DELAY, _LONGEST_DELAY_WITHOUT_LIST = 0.25, 16.0, 2.0
# A watch that lasted this long resets the back-off.
_HEALTHY_SECONDS = 10


def _handlers(stream: Stream, server: str, session: aiohttp.ClientSession) -> kopf.OperatorRegistry:
    registry = kopf.OperatorRegistry()
    # Deliver events in an empty context. A handler's context holds the event's whole body, and any task or timer
    # created in that context would keep the body alive.
    context = contextvars.Context()

    @kopf.on.login(registry=registry)
    async def login(**_: Any) -> kopf.AiohttpSession:
        return kopf.AiohttpSession(server=server, aiohttp_session=session)

    # Register only `on.event`, because kopf's other handlers write annotations and finalizers. The handler returns
    # nothing, because kopf would patch a result into the object's status.
    group, version, plural = stream.watched.group_version_plural

    @kopf.on.event(group=group, version=version, plural=plural, registry=registry)
    async def on_event(event: Any, **_: Any) -> None:
        body = event["object"]
        context.run(stream.deliver, event | {"object": dict(body)})
        # Take the bulk out of kopf's body, which a reference cycle keeps alive until the next garbage collection.
        body.pop("spec", None)
        body.pop("status", None)

    return registry


def _settings(watched: Watched) -> kopf.OperatorSettings:
    settings = kopf.OperatorSettings()
    settings.posting.enabled = False
    # Scanning needs rights to every CRD and namespace, and stalls without them.
    settings.scanning.disabled = True
    settings.watching.chunk_size = _PAGE_SIZE
    if watched.label:
        settings.watching.label_selectors[watched.group_version_plural] = watched.label
    settings.networking.error_backoffs = itertools.repeat(0.5)
    # End each object's task soon, because an idle task keeps its last event in memory.
    settings.queueing.idle_timeout = 0.1
    # After an internal error, kopf skips the object's events for this long. An empty list would hide the error.
    settings.queueing.error_delays = (0,)
    # Use an invalid name that no object can have, or kopf would strip its finalizer from other operators' objects.
    settings.persistence.finalizer = "no finalizer"
    settings.persistence.diffbase_storage = _NoDiffBase()
    # kopf would kill the process some minutes after any one stream was restarted.
    settings.process.ultimate_exiting_timeout = None
    return settings


async def run(
    client: Client, streams: list[Stream], on_listed: Callable[[], None], catch_signals: Callable[[], None]
) -> None:
    """Feeds the streams until it is cancelled.

    kopf stops all of its watches when one fails, and without scanning it finds no kind that is installed later. So each
    stream has a kopf of its own, which is restarted alone.
    """
    outage = Outage()
    starts = {stream.watched: asyncio.Semaphore(_STARTS_PER_KIND) for stream in streams}

    async def run_once(stream: Stream, observer: Observer) -> None:
        async with AsyncExitStack() as stack:
            async with starts[stream.watched]:
                await _discover(client, stream)
                tasks = await stack.enter_async_context(_running_kopf(client.credentials.server, stream, observer))
                # Take back the signal handlers that kopf has just replaced. With kopf's, the operator would go on
                # acting for seconds after a signal.
                catch_signals()
                if not await _any_ends([*tasks, observer.asked_for_list], _DISCOVERY_SECONDS):
                    raise Unwatchable("is missing from the API server's discovery")
            await _any_ends(tasks)
            raise RuntimeError("kopf stopped by itself")

    async def keep_running(stream: Stream) -> None:
        stream.note_progress()
        delay = _FIRST_DELAY
        while True:
            observer = Observer(client, stream, outage, on_listed)
            try:
                await run_once(stream, observer)
            except Exception as error:
                if observer.watching_since and time.monotonic() - observer.watching_since > _HEALTHY_SECONDS:
                    delay = _FIRST_DELAY
                _report(stream, outage, error, observer.has_listed, is_repeated=delay > _FIRST_DELAY)
            await asyncio.sleep(delay if observer.asked_for_list.done() else min(delay, _LONGEST_DELAY_WITHOUT_LIST))
            delay = min(2 * delay, _LONGEST_DELAY)

    async with asyncio.TaskGroup() as group:
        for stream in streams:
            group.create_task(keep_running(stream))


async def _discover(client: Client, stream: Stream) -> None:
    """Raises if the kind is not served, in which case kopf would stay alive and watch nothing."""
    group_path, _, plural = collection_path(stream.watched.kind, None).rpartition("/")
    served = (await client.request("GET", group_path))["resources"]
    found = next((each for each in served if each["name"] == plural and each["namespaced"]), None)
    if found is None:
        raise Unwatchable("is not installed as a namespaced kind")
    if not {"list", "watch"} <= set(found["verbs"]):
        raise Unwatchable("cannot be watched: its API does not offer that")
    stream.on_discovered(found["kind"])


@asynccontextmanager
async def _running_kopf(
    server: str, stream: Stream, observer: Observer
) -> AsyncIterator[Collection[asyncio.Future[Any]]]:
    """Runs kopf for one stream, and yields its tasks."""
    async with aiohttp.ClientSession(middlewares=[observer.middleware]) as session:
        tasks = await kopf.spawn_tasks(
            registry=_handlers(stream, server, session),
            settings=_settings(stream.watched),
            standalone=True,
            clusterwide=stream.namespace is None,
            namespaces=[stream.namespace] if stream.namespace else [],
            # By default kopf looks up the user's name, and a pod's user has none.
            identity=cast(Any, "latchwork"),
            # Use the smallest possible memo, because kopf keeps a copy for each object.
            memo=(),
        )
        try:
            yield tasks
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def _any_ends(futures: Collection[asyncio.Future[Any]], seconds: float | None = None) -> bool:
    """Says whether one of the futures ended in time, and raises its exception if it has one."""
    ended, _ = await asyncio.wait(futures, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for future in ended:
        future.result()
    return bool(ended)


def _report(stream: Stream, outage: Outage, error: Exception, has_listed: bool, is_repeated: bool) -> None:
    """Records why a stream's watch ended, as a shared outage or as that stream's own trouble."""
    if isinstance(error, ApiError) and error.status == 0:
        outage.add(stream, "does not answer")
        return
    outage.discard(stream)
    if isinstance(error, Unwatchable):
        stream.set_trouble(str(error))
    elif not isinstance(error, ApiError):
        trouble = f"cannot be watched ({type(error).__name__})"
        if trouble != stream.trouble:
            logger.error("the watch of %s failed", stream, exc_info=error)
        stream.set_trouble(trouble)
    elif error.status == 404:
        stream.set_trouble("is not installed")
    elif error.status != 410 or is_repeated:  # A single 410 is routine: the version was too old, and a list mends that.
        verb = "watched" if has_listed else "listed"
        stream.set_trouble(
            f"cannot be {verb} (HTTP {error.status})", is_watch_refused=has_listed and error.status == 403
        )


class _NoDiffBase(kopf.DiffBaseStorage):
    """Stores no diff base, which spares each event the deep copies that only kopf's change handlers need."""

    def build(self, **_: Any) -> Any:
        return None

    def fetch(self, **_: Any) -> None:
        return None

    def store(self, **_: Any) -> None:
        return None
