"""Operators beside the session's own, each a real process with its own address for probes."""

import http.client
import json
from contextlib import closing

from prometheus_client.parser import text_string_to_metric_families

from latchwork.local.cluster import LATCHWORK
from latchwork.local.process import Process, free_port
from support.waiting import eventually


class Replica(Process):
    def __init__(self, cluster, folder, *flags, **environment):
        self.port = free_port()
        command = [*LATCHWORK, "operator", "--http-address", f"127.0.0.1:{self.port}", "--log-format", "json", *flags]
        super().__init__("a replica", command, folder / f"{self.port}.log", cluster.environment() | environment)

    def said(self, text):
        eventually(lambda: text in self.output(), lambda: f"{text!r} in {self.output()}")
        return self

    def records(self):
        return [json.loads(line) for line in self.output().splitlines()]

    def exit_status(self):
        eventually(lambda: self._child.poll() is not None, lambda: f"it to exit: {self.output()}")
        return self._child.returncode

    def get(self, path):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def answers(self, path, status):
        eventually(lambda: self.get(path)[0] == status, lambda: f"{status} from {path}: {self.get(path)}")

    def metrics(self):
        """{"name" or "name:label's value": number}"""
        families = text_string_to_metric_families(self.get("/metrics")[1])
        return {":".join([s.name, *s.labels.values()]): s.value for family in families for s in family.samples}
