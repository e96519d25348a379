"""The operator as a process: checks its surroundings, then runs the controller until it is told to stop."""

import gc
import logging
import resource
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

import uvloop

from latchwork.api.errors import LatchworkError
from latchwork.api.names import CHUNKS, GROUP, GROUPS, SIGNALS, TEMPLATES, WORKFLOWS
from latchwork.controller.calls import DEFAULT_URL, WorkerCalls
from latchwork.controller.controller import Controller
from latchwork.controller.tap import Stream, Watched
from latchwork.controller.watches import watch
from latchwork.kube import credentials
from latchwork.kube.api import ApiError
from latchwork.kube.client import METADATA_LIST, Client, collection_path

logger = logging.getLogger(__name__)

WATCHED = (
    Watched(WORKFLOWS, ordered=True),
    Watched(GROUPS, ordered=True),
    Watched(SIGNALS, ordered=True),
    Watched(TEMPLATES, metadata_only=True),
    Watched(CHUNKS, metadata_only=True),
)


@dataclass(frozen=True)
class Options:
    worker_url: str | None = None
    namespaces: tuple[str, ...] = ()
    leader_elect: bool = False
    lease: str | None = None
    lease_seconds: int = 15
    http_address: str | None = None
    log_format: str = "text"
    service_account: str | None = None


def run(options: Options) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # Each call to a worker holds a connection.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    # The cache is large and long-lived, and a full collection would walk all of it.
    gc.set_threshold(20_000, 20, 100)
    with suppress(KeyboardInterrupt):
        uvloop.run(_serve(options))


async def _serve(options: Options) -> None:
    async with AsyncExitStack() as stack:
        calls = WorkerCalls(options.worker_url or DEFAULT_URL)
        stack.push_async_callback(calls.close)
        client = Client(credentials.load)
        stack.push_async_callback(client.close)
        controller = Controller(client, calls.perform)
        stack.push_async_callback(controller.stop)
        streams = [Stream(watched, None, controller.cache) for watched in WATCHED]
        for stream in streams:
            await _check_access(client, stream)

        def start_when_listed() -> None:
            if controller.reconciler.is_catching_up and all(stream.listed for stream in streams):
                gc.freeze()
                controller.start()
                logger.info("operator ready, on %s", client.credentials.server)

        await watch(client, streams, start_when_listed)


async def _check_access(client: Client, stream: Stream) -> None:
    """kopf would stay alive and watch nothing."""
    kind, server = stream.watched.kind, client.credentials.server
    try:
        await client.request("GET", f"{collection_path(kind, stream.namespace)}?limit=1", accept=METADATA_LIST)
    except ApiError as error:
        advice = {
            0: f"cannot reach the cluster at {server}: check KUBECONFIG, or start one with `latchwork dev`",
            401: f"the cluster at {server} refused the credentials: log in again, or check KUBECONFIG",
            403: f"{error.message}: give the operator that right",
            404: f"the CRD {kind}.{GROUP} is not installed: run `latchwork crds | kubectl apply -f -`",
        }
        if error.status in advice:
            raise LatchworkError(advice[error.status]) from None
