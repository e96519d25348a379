"""Which cluster and namespace runs go to. `AsyncClient` has the logic, and `Client` is its blocking form."""

import asyncio
import atexit
import os
from os import PathLike
from typing import Any, Protocol, Self

from latchwork.api.amounts import BudgetArgument
from latchwork.api.base import Json
from latchwork.api.names import WORKFLOWS
from latchwork.client.background import blocking, in_background, wait_for
from latchwork.client.connection import Connection
from latchwork.client.inputs import shorten_references
from latchwork.client.runs import AsyncRun, Run
from latchwork.client.submission import submit
from latchwork.client.waiting import Waits
from latchwork.kube.credentials import DEFAULT_PATH
from latchwork.kube.kubeconfig import existing_files


class Dispatchable(Protocol):
    """What a client can dispatch, such as a `Builder`."""

    def manifests(
        self,
        input: Any = None,
        name: str | None = None,
        *,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> list[Json]: ...


class AsyncClient:
    """Starts and finds runs in one cluster. It connects on first use, and again if it is used after `close`."""

    def __init__(
        self, namespace: str | None = None, *, kubeconfig: str | PathLike[str] | None = None, context: str | None = None
    ) -> None:
        self._namespace, self._context = namespace, context
        self._kubeconfig = kubeconfig or os.environ.get("KUBECONFIG")
        self._sessions: dict[int, _Session] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @in_background
    async def dispatch(
        self,
        builder: Dispatchable,
        input: Any = None,
        *,
        name: str | None = None,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> AsyncRun:
        """Starts a run. With `name` or `idempotency_key`, returns an existing one of the same definition and input."""
        manifests = builder.manifests(input, name, idempotency_key=idempotency_key, budget=budget)
        connection = await self.connection()
        for manifest in manifests:
            shorten_references(manifest, connection.namespace)
        *_, body = await submit(connection, manifests)
        return AsyncRun(self, body)

    @in_background
    async def get(self, name: str) -> AsyncRun:
        """Returns a run that exists, by `name` or `namespace/name`."""
        namespace, _, name = name.rpartition("/")
        return AsyncRun(self, await (await self.connection()).require(WORKFLOWS, name, namespace))

    @in_background
    async def close(self) -> None:
        if session := self._sessions.pop(os.getpid(), None):
            await session.close()

    async def connection(self) -> Connection:
        """Returns the open connection, which may be used only on the background loop."""
        return await self._session().open()

    async def waits(self, namespace: str) -> Waits:
        session = self._session()
        return session.waits.setdefault(namespace, Waits(await session.open(), namespace))

    def _session(self) -> "_Session":
        # Each process has its own session, because a fork must not talk over its parent's sockets.
        if os.getpid() not in self._sessions:
            connection = Connection(self._namespace, kubeconfig=self._kubeconfig, context=self._context)
            self._sessions[os.getpid()] = _Session(connection)
        return self._sessions[os.getpid()]


class _Session:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._lock, self._pid = connection, asyncio.Lock(), os.getpid()
        self._is_open = False
        self.waits: dict[str, Waits] = {}

    async def open(self) -> Connection:
        async with self._lock:
            if not self._is_open:
                await self._connection.__aenter__()
                self._is_open = True
                atexit.register(self._close_at_exit)
        return self._connection

    async def close(self) -> None:
        async with self._lock:
            atexit.unregister(self._close_at_exit)
            if self._is_open:
                await self._connection.__aexit__()

    def _close_at_exit(self) -> None:
        if self._pid == os.getpid():
            wait_for(self._connection.__aexit__())


class Client:
    """The methods of AsyncClient, blocking. `aio` is the same client as an AsyncClient."""

    def __init__(
        self, namespace: str | None = None, *, kubeconfig: str | PathLike[str] | None = None, context: str | None = None
    ) -> None:
        self.aio = AsyncClient(namespace, kubeconfig=kubeconfig, context=context)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def dispatch(
        self,
        builder: Dispatchable,
        input: Any = None,
        *,
        name: str | None = None,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> Run:
        return Run(
            wait_for(self.aio.dispatch(builder, input, name=name, idempotency_key=idempotency_key, budget=budget))
        )

    def get(self, name: str) -> Run:
        return Run(wait_for(self.aio.get(name)))

    close = blocking(AsyncClient.close)


_defaults: dict[object, Client] = {}


def default_client() -> Client:
    """Returns the client for the cluster that kubectl points to now, which may change while a notebook is open."""
    paths = os.environ.get("KUBECONFIG")
    key = paths, *(file.stat().st_mtime_ns for file in existing_files(paths or DEFAULT_PATH))
    return _defaults.get(key) or _defaults.setdefault(key, Client())
