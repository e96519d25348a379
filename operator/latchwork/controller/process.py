"""The operator as a process: checks its surroundings, then runs the controller until it is told to stop."""

import asyncio
import gc
import itertools
import logging
import re
import resource
import signal
import sys
from collections.abc import Coroutine
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import uvloop

from latchwork.api.errors import LatchworkError
from latchwork.api.names import (
    CHUNKS,
    CLAIMS,
    CRONS,
    GROUP,
    GROUPS,
    JOB_OF_LABEL,
    JOBS,
    NAME_PATTERN,
    PODS,
    QUEUES,
    SIGNALS,
    TEMPLATES,
    TRIGGERS,
    WORKFLOWS,
)
from latchwork.controller import handlers
from latchwork.controller.cache.namespace_storage import DEFAULT_LIMIT
from latchwork.controller.cache.streams import Stream, Watched
from latchwork.controller.cleanup import heap
from latchwork.controller.controller import Controller
from latchwork.controller.functions.performer import with_functions
from latchwork.controller.lease import Lease
from latchwork.controller.scheduling.outbound import OperatorClient, counted
from latchwork.controller.telemetry import logs
from latchwork.controller.telemetry.events import report_events
from latchwork.controller.telemetry.metrics import Metrics, Traffic
from latchwork.controller.telemetry.probes import Probes
from latchwork.controller.workers.calls import DEFAULT_URL, WorkerCalls
from latchwork.kube import credentials
from latchwork.kube.api import ApiError
from latchwork.kube.client import METADATA_LIST, Client, collection_path

logger = logging.getLogger(__name__)

WATCHED = (
    Watched(WORKFLOWS, ordered=True),
    Watched(GROUPS, ordered=True),
    Watched(SIGNALS, ordered=True),
    Watched(CRONS),
    Watched(TRIGGERS),
    Watched(QUEUES),
    Watched(TEMPLATES, metadata_only=True),
    Watched(CHUNKS, metadata_only=True),
    Watched(JOBS, label=JOB_OF_LABEL),
    Watched(PODS, label=JOB_OF_LABEL),
    Watched(CLAIMS, label=JOB_OF_LABEL),
)


@dataclass(frozen=True)
class Options:
    """The operator's command-line options, validated on construction."""

    worker_url: str | None = None
    namespaces: tuple[str, ...] = ()
    watch: tuple[str, ...] = ()
    leader_elect: bool = False
    lease: str | None = None
    lease_seconds: int = 15
    http_address: str | None = None
    log_format: str = "text"
    service_account: str | None = None
    namespace_storage: int = DEFAULT_LIMIT

    def __post_init__(self) -> None:
        for namespace in self.namespaces:
            if "." in namespace or not re.fullmatch(NAME_PATTERN, namespace):
                raise LatchworkError(f"--namespace takes one namespace's name, not {namespace!r}: repeat it for more")
        for kind in self.watch:
            if kind.lower().rpartition("/")[2] in ("secret", "secrets"):
                raise LatchworkError("--watch never takes Secrets: a run could copy them into its state")
            if not re.fullmatch(r"([a-z0-9][-a-z0-9.]*/)?v[a-z0-9]+/[a-z][-a-z0-9]*", kind):
                raise LatchworkError(f"--watch takes a kind like v1/configmaps or batch/v1/jobs, not {kind!r}")
        if self.leader_elect != (self.lease is not None):
            raise LatchworkError("--leader-elect and --lease NS/NAME go together: give both or neither")
        if self.lease is not None:
            namespace, _, name = self.lease.partition("/")
            if not all(re.fullmatch(NAME_PATTERN, part) for part in (namespace, name)):
                raise LatchworkError(f"--lease must be NS/NAME, like latchwork/latchwork, not {self.lease!r}")


def run(options: Options) -> None:
    logs.configure(options.log_format)
    # Raise the limit on open files, because each call over plain HTTP holds a connection.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    # Collect garbage less often than by default, but often enough that reference cycles never pile up.
    gc.set_threshold(3_000)
    try:
        with suppress(KeyboardInterrupt):
            uvloop.run(_serve(options))
    except LatchworkError as error:
        if options.log_format == "text":
            raise
        logger.error("%s", error)
        sys.exit(1)


async def _serve(options: Options) -> None:
    told_to_stop = asyncio.Event()

    def catch_signals() -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, told_to_stop.set)

    catch_signals()
    async with AsyncExitStack() as stack:
        lease, traffic = _lease(options, stack), Traffic()
        may_act = lease.is_held if lease else lambda: True
        client = OperatorClient(traffic, may_act)
        stack.push_async_callback(client.close)
        calls = WorkerCalls(options.worker_url or DEFAULT_URL, client, options.service_account)
        stack.push_async_callback(calls.close)
        perform = counted(with_functions(calls.perform, calls.open), traffic, may_act)
        controller = Controller(client, perform, namespaces=options.namespaces, storage_limit=options.namespace_storage)
        controller.reconciler.executor.cancel_call = calls.cancel
        client.on_throttled = controller.queue.slow_down
        client.cached = controller.cache.get
        cache = controller.cache
        report_events(controller, client)
        scopes: list[str | None] = [*dict.fromkeys(options.namespaces)] or [None]
        # The controller starts once these are listed, and does not wait for the kinds in `--watch`.
        required = [Stream(watched, scope, cache) for watched in WATCHED for scope in scopes]
        streams = required + controller.resources.streams(options.watch, scopes)
        metrics = Metrics(controller, streams, traffic)
        probes = Probes(streams, metrics, partial(_try_list, client))
        if options.http_address is not None:
            await stack.enter_async_context(probes.serving(options.http_address))

        def start_when_listed() -> None:
            is_due = controller.reconciler.is_catching_up and not told_to_stop.is_set()
            if is_due and all(stream.listed for stream in required):
                gc.freeze()
                controller.queue.spawn(heap.keep_trimmed())
                controller.start()
                logger.info("operator ready, on %s", client.credentials.server)

        async def take_the_lead() -> None:
            for stream in required:
                await _check_access(client, stream, wait_out_outage=options.leader_elect)
            probes.has_access = True
            if lease:
                await lease.acquire()
            metrics.is_leader = True

        tasks: list[asyncio.Task[Any]] = []

        async def until_one_ends(*more: Coroutine[Any, Any, Any]) -> None:
            tasks.extend(map(asyncio.create_task, more))
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in ended:
                tasks.remove(task)
                task.result()

        try:
            await until_one_ends(told_to_stop.wait(), take_the_lead())
            if not told_to_stop.is_set():
                # Start watching only as the leader, so that the first list includes all that the previous leader
                # stored.
                watching = handlers.run(client, streams, start_when_listed, catch_signals)
                await until_one_ends(watching, *([lease.keep()] if lease else []))
                await controller.store_sums()
        finally:
            # Stop acting first, then release the Lease without waiting for kopf to shut down.
            told_to_stop.set()
            cache.listeners.clear()
            for task in tasks:
                task.cancel()
            await controller.stop()
            if lease:
                await lease.release()
            await asyncio.gather(*tasks, return_exceptions=True)


def _lease(options: Options, stack: AsyncExitStack) -> Lease | None:
    if options.lease is None:
        return None
    # The Lease gets its own client and connections, because OperatorClient writes only while the Lease is held.
    client = Client(credentials.load)
    stack.push_async_callback(client.close)
    namespace, _, name = options.lease.partition("/")
    return Lease(client, namespace, name, options.lease_seconds)


async def _try_list(client: Client, stream: Stream) -> None:
    await client.request(
        "GET", f"{collection_path(stream.watched.kind, stream.namespace)}?limit=1", accept=METADATA_LIST
    )


async def _check_access(client: Client, stream: Stream, wait_out_outage: bool) -> None:
    """Ends the process, with advice, if the cluster is set up so that this kind can never be listed."""
    kind, server = stream.watched.kind, client.credentials.server
    try:
        await (_list_when_able if wait_out_outage else _try_list)(client, stream)
    except ApiError as error:
        advice = {
            0: f"cannot reach the cluster at {server}: check KUBECONFIG, or start one with `latchwork dev`",
            401: f"the cluster at {server} refused the credentials: log in again, or check KUBECONFIG",
            403: f"{error.message}: give the operator that right",
            404: f"the CRD {kind}.{GROUP} is not installed: run `latchwork crds | kubectl apply -f -`",
        }
        if error.status in advice:
            raise LatchworkError(advice[error.status]) from None


async def _list_when_able(client: Client, stream: Stream) -> None:
    """Waits out an outage, since exiting would put a pod into a back-off that outlasts the outage."""
    for failures in itertools.count():
        try:
            await _try_list(client, stream)
            return
        except ApiError as error:
            if 400 <= error.status < 429:
                raise
            if not failures:
                logger.warning("the API server at %s does not answer; waiting for it", client.credentials.server)
        await asyncio.sleep(1)
