"""`latchwork ui` as a user starts it, and plain HTTP requests to it."""

import http.client
import json
import re
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from support.commands import LATCHWORK, isolated_environment


class Page:
    def __init__(self, printed):
        self.address = re.search(r"Page: (\S+)", printed)[1]
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, parts.fragment.removeprefix("token=")
        self.origin = f"http://{parts.netloc}"

    def request(self, method, path, body=None, **changes):
        """With the headers that the page sends, but for `changes`, where None leaves one out."""
        headers = {"Authorization": f"Bearer {self.token}", "Origin": self.origin} | changes
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, {name: value for name, value in headers.items() if value})
            reply = connection.getresponse()
            reply.text = reply.read().decode()
            return reply

    def get(self, path):
        reply = self.request("GET", f"/api/{path}")
        assert reply.status == 200, reply.text
        return json.loads(reply.text)

    def act(self, seen, action, data="", gate=0, **headers):
        visit = seen["gates"][gate]["visit"] if seen["gates"] else ""
        body = json.dumps({"uid": seen["uid"], "entered": seen["entered"], "visit": visit, "data": data})
        return self.request("POST", f"/api/runs/{seen['name']}/{action}", body, **headers)


@contextmanager
def serving(namespace, kubeconfig, *flags):
    command = [*LATCHWORK, "ui", "-n", namespace, "--kubeconfig", kubeconfig, *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=isolated_environment(), text=True, **pipes) as process:
        try:
            printed = process.stdout.readline()
            assert printed, process.stderr.read()
            yield Page(printed)
        finally:
            process.terminate()
        assert (process.stderr.read(), process.wait()) == ("", 0)
