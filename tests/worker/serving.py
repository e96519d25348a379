"""A real `latchwork worker` process, and a client for it."""

import contextlib
import http.client
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from support.balancer import Balancer

COMMAND = [sys.executable, "-m", "latchwork", "worker"]


class Answer(NamedTuple):
    status: int
    body: bytes
    retry_after: str | None

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Served:
    def __init__(self, process, log_file):
        self.process = process
        self.log_file = log_file
        self.banner = process.stdout.readline().strip()
        assert self.banner.startswith("Serving"), self.log
        self.port = int(self.banner.rpartition(":")[2])

    @property
    def log(self):
        return self.log_file.read_text()

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, headers or {})
        return connection

    def start(self, handler, **request):
        return self.send("POST", f"/handlers/{handler}", json.dumps(request))

    def call(self, handler, **request):
        return answer(self.start(handler, **request))

    def is_listening(self):
        try:
            answer(self.send("GET", "/healthz"))
        except ConnectionError:
            return False
        return True


def answer(connection):
    with contextlib.closing(connection):
        response = connection.getresponse()
        return Answer(response.status, response.read(), response.getheader("Retry-After"))


@contextlib.contextmanager
def serving(file, folder, *flags):
    log_file = folder / "worker.log"
    command = [*COMMAND, file, "--port", "0", *flags]
    with (
        log_file.open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, cwd=folder) as process,
    ):
        try:
            yield Served(process, log_file)
        finally:
            process.kill()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "the condition was never met"
        time.sleep(0.01)


@contextlib.contextmanager
def two_pods(folder, *flags):
    """Two processes of long_handlers.py behind one address."""
    file = Path(__file__).with_name("long_handlers.py")
    with (
        serving(file, folder, *flags) as one,
        serving(file, folder, *flags) as other,
        Balancer(one.port, other.port).running() as service,
    ):
        yield service, (one, other)


def notes(folder, event):
    """The run, item and process of each time that a handler of long_handlers.py noted this."""
    lines = (folder / "notes").read_text().splitlines() if (folder / "notes").exists() else []
    return [(run, index, pid) for run, index, noted, pid in map(json.loads, lines) if noted == event]
