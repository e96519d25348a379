"""A worker that discards large requests as they arrive, so that a load weighs on the operator and not on it."""

import multiprocessing
from contextlib import contextmanager

from aiohttp import web

from benchmarks.steps import first_state
from latchwork.local.process import free_port

routes = web.RouteTableDef()


@routes.post("/handlers/discard")
async def discard(request):
    async for _ in request.content.iter_any():
        pass
    return web.json_response({"done": True})


@routes.post("/handlers/make-text")
async def make_text(request):
    return web.json_response(first_state((await request.json())["args"]["bytes"]))


@routes.post("/handlers/make-keys")
async def make_keys(request):
    return web.json_response({f"key{number}": 0 for number in range((await request.json())["args"]["count"])})


@routes.post("/handlers/fail-once")
async def fail_once(request):
    call = await request.json()
    if call["attempt"] == 1:
        return web.json_response({"error": f"item {call['index']} ".ljust(200, "x")}, status=500)
    return web.json_response({"done": True})


def _serve(port):
    app = web.Application()
    app.add_routes(routes)
    web.run_app(app, host="127.0.0.1", port=port, backlog=10_000, access_log=None, print=None)


@contextmanager
def running_sink():
    """Yields its address. The operator calls again until it listens."""
    port = free_port()
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=(port,), daemon=True)
    process.start()
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.join()
