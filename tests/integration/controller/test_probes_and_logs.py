"""What no real process can be made to do quickly: a watch that has been silent for minutes, and a bug's traceback."""

import asyncio
import subprocess
import sys

import aiohttp
import pytest

from latchwork.controller.cache.streams import Stream, Watched
from latchwork.controller.controller import Controller
from latchwork.controller.telemetry.metrics import Metrics, Traffic
from latchwork.controller.telemetry.probes import Probes
from latchwork.kube.api import ApiError
from latchwork.local.process import free_port

BUG = """
import logging, sys
from latchwork.controller.telemetry import logs
logs.configure(sys.argv[1])
try:
    {}[sys.argv[2]]
except KeyError:
    logging.exception("a job failed")
"""


@pytest.mark.parametrize(("server_answers", "status"), [(True, 503), (False, 200)])
def test_a_silent_watch_asks_for_a_restart_only_if_the_server_answers(server_answers, status):
    async def try_list(_):
        if not server_answers:
            raise ApiError(0, "down")

    async def probe():
        controller, address = Controller(None, None), f"127.0.0.1:{free_port()}"
        streams = [Stream(Watched("workflows"), None, controller.cache, listed=True)]
        streams[0].heard_at -= 3600
        metrics = Metrics(controller, streams, Traffic())
        probes = Probes(streams, metrics, try_list)
        metrics.is_leader = probes.has_access = True
        async with probes.serving(address), aiohttp.ClientSession(f"http://{address}") as session:
            return [(await session.get(path)).status for path in ("/healthz", "/readyz")]

    assert asyncio.run(probe()) == [status, 503]


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_traceback_leaves_out_the_data(log_format):
    log = subprocess.run([sys.executable, "-c", BUG, log_format, "s3cret"], capture_output=True, text=True).stderr
    assert "a job failed" in log and "KeyError" in log and "line 6" in log
    assert "s3cret" not in log


def test_an_exception_that_kopf_catches_is_logged_without_its_text():
    bug = BUG.replace('exception("a job failed")', 'getLogger("kopf.objects").exception(sys.argv[2])')
    log = subprocess.run([sys.executable, "-c", bug, "text", "s3cret"], capture_output=True, text=True).stderr
    assert "kopf caught an exception" in log and "KeyError" in log
    assert "s3cret" not in log
