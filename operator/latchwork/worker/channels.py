"""The kinds of channel that a worker serves."""

import asyncio
from collections.abc import Awaitable, Callable

from latchwork.api.base import Json
from latchwork.channels.channel import Channel, ChannelClosed, Closure
from latchwork.errors import describe, format_traceback, one_line
from latchwork.worker.calls import Calls
from latchwork.worker.functions.host import Host
from latchwork.worker.functions.server import FunctionServer
from latchwork.worker.reply import log
from latchwork.worker.worker import Worker

# Serves one channel, given its first message. It is cancelled only when the worker's grace period ends.
ChannelServer = Callable[[Channel, Json], Awaitable[None]]


class ChannelServers:
    """Hands each channel to the server for the `type` of its first message. Users' code belongs on `handler_loop`."""

    def __init__(
        self, worker: Worker, handler_loop: asyncio.AbstractEventLoop, functions: FunctionServer | None = None
    ) -> None:
        self._calls = Calls(worker, handler_loop)
        self._functions = functions or FunctionServer(worker, Host(worker.runner, handler_loop))
        self._servers: dict[str, ChannelServer] = {
            "call": self._calls.serve,
            "resume": self._resume,
            "function": self._functions.serve,
            "list": self._list,
        }

    def drain(self) -> None:
        """The worker has been told to stop."""
        self._calls.drain()
        self._functions.drain()

    async def _resume(self, channel: Channel, first: Json) -> None:
        is_function = self._functions.holds(str(first.get("id")))
        await (self._functions.await_cancel if is_function else self._calls.serve)(channel, first)

    async def _list(self, channel: Channel, _first: Json) -> None:
        await channel.send({"type": "held", "ids": [*self._calls.held(), *self._functions.executions()]})

    async def serve(self, channel: Channel) -> None:
        try:
            first = await channel.receive()
            if server := self._servers.get(kind := str(first.get("type"))):
                await server(channel, first)
            else:
                channel.close(Closure.REFUSED, one_line(f"it serves no channel of the type {kind}: upgrade it"))
        except ChannelClosed:
            pass
        except asyncio.CancelledError:
            channel.close(Closure.WORKER_STOPPING)
            raise
        except Exception as error:
            log.error("serving a channel failed\n%s", format_traceback(error))
            channel.close(Closure.REFUSED, describe(error))
        finally:
            channel.close()
