"""The requests that the page makes."""

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.names import WORKFLOWS
from latchwork.client.connection import Connection
from latchwork.errors import ForbiddenError, NotFoundError, describe_invalid
from latchwork.tools.graph import load_graph
from latchwork.ui import run_detail
from latchwork.ui.run_list import RunList

# The page redraws at least this often, because the list's watch misses groups, other namespaces and other kinds.
_LONGEST_WAIT_SECONDS = 3


class _ListQuery(BaseModel):
    search: str = ""
    phase: str = ""
    page: int = 0


class _ChangesQuery(BaseModel):
    after: int


class _Action(BaseModel):
    uid: str
    entered: int
    visit: str = ""
    data: str = ""


@web.middleware
async def errors_as_one_line(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except ValidationError as error:
        return web.Response(status=400, text=describe_invalid(error, "request"))
    except LatchworkError as error:
        status = 404 if isinstance(error, NotFoundError) else 403 if isinstance(error, ForbiddenError) else 409
        return web.Response(status=status, text=str(error))


def routes(connection: Connection, runs: RunList) -> web.RouteTableDef:
    table = web.RouteTableDef()

    async def named_run(request: web.Request) -> Json:
        return await connection.require(WORKFLOWS, request.match_info["name"])

    @table.get("/changes")
    async def changes(request: web.Request) -> web.Response:
        await runs.wait_for_change(_ChangesQuery.model_validate(dict(request.query)).after, _LONGEST_WAIT_SECONDS)
        return web.json_response({"version": runs.version, "trouble": runs.trouble})

    @table.get("/runs")
    async def list_runs(request: web.Request) -> web.Response:
        query = _ListQuery.model_validate(dict(request.query))
        return web.json_response(runs.page(query.search, query.phase, query.page))

    @table.get("/runs/{name}")
    async def run(request: web.Request) -> web.Response:
        return web.json_response(await run_detail.describe(connection, await named_run(request)))

    @table.get("/runs/{name}/graph")
    async def graph(request: web.Request) -> web.Response:
        return web.json_response((await load_graph(connection, request.match_info["name"], with_steps=True)).as_json())

    @table.get("/runs/{name}/state")
    async def state(request: web.Request) -> web.Response:
        return web.json_response(await run_detail.state_text(connection, await named_run(request)))

    @table.get("/runs/{name}/answer")
    async def answer(request: web.Request) -> web.Response:
        text = await run_detail.answer_text(connection, await named_run(request), request.query.get("visit", ""))
        return web.json_response({"text": text})

    @table.post("/runs/{name}/{action:approve|reject|retry|cancel}")
    async def act(request: web.Request) -> web.Response:
        asked = _Action.model_validate_json(await request.read())
        await run_detail.act(connection, await named_run(request), request.match_info["action"], **asked.model_dump())
        return web.json_response({})

    return table
