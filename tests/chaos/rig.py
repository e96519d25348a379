"""A cluster of its own, with the real worker, and an operator whose token and connection can be tampered with."""

import itertools
import json
import os
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import yaml

from chaos import workload
from chaos.proxy import Proxy
from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port
from support.namespace import API_VERSION, FINAL_PHASES, Namespace, connect
from support.waiting import eventually

PATIENCE_SECONDS = 120
_UNFINISHED = ",".join(f"status.phase!={phase}" for phase in FINAL_PHASES)


class Rig:
    def __init__(self, cluster, proxy):
        self.cluster, self.proxy, self._api = cluster, proxy, connect(cluster)
        self.call_log = cluster.folder / "calls.jsonl"
        self._home = Namespace(cluster, self._api, "default", None)
        self._token_numbers = itertools.count()

    def namespace(self, name):
        ns = Namespace(self.cluster, self._api, name, None)
        submit(ns, [workload.Graph(workload.TEMPLATES)])
        return ns

    def start(self, server_url):
        self._home.kubectl("create", "serviceaccount", "operator")
        self._home.kubectl("create", "clusterrole", "operator", "--verb=*", "--resource=*.*")
        binding = ("--clusterrole=operator", "--serviceaccount=default:operator")
        self._home.kubectl("create", "clusterrolebinding", "operator", *binding)
        self.rotate_token()
        settings = yaml.safe_load(self.cluster.kubeconfig.read_text())
        settings["clusters"][0]["cluster"]["server"] = server_url
        settings["users"][0]["user"] = {"tokenFile": str(self.cluster.folder / "token")}
        kubeconfig, port = self.cluster.folder / "operator.kubeconfig", free_port()
        kubeconfig.write_text(yaml.safe_dump(settings))
        with mock.patch.dict(os.environ, CHAOS_CALLS=str(self.call_log)):
            self.cluster.start_worker(Path(__file__).with_name("handlers.py"), port, wait=False)
        self.cluster.start_operator(f"http://127.0.0.1:{port}", kubeconfig=kubeconfig)
        self.cluster.wait_ready("worker")

    def rotate_token(self):
        """Replace the file as a kubelet does, then revoke the old token by deleting the Secret that it is bound to."""
        number = next(self._token_numbers)
        self._home.kubectl("create", "secret", "generic", f"token-{number}")
        bound = ("--bound-object-kind=Secret", f"--bound-object-name=token-{number}", "--duration=24h")
        fresh = self.cluster.folder / "token.new"
        fresh.write_text(self._home.kubectl("create", "token", "operator", *bound))
        fresh.replace(self.cluster.folder / "token")
        self._home.kubectl("delete", "secret", f"token-{number - 1}", "--ignore-not-found")

    def calls(self, ns):
        """Of handlers and of functions' steps."""
        return self._logged("call", ns)

    def results(self, ns):
        """Those that functions were given, live or in a replay."""
        return self._logged("result", ns)

    def _logged(self, kind, ns):
        with self.call_log.open() as log:
            return [entry for entry in map(json.loads, log) if (entry["kind"], entry["namespace"]) == (kind, ns.name)]


@contextmanager
def running_rig(through_proxy=True):
    with Cluster() as cluster, Proxy(cluster).running() as proxy:
        rig = Rig(cluster, proxy)
        rig.start(proxy.url if through_proxy else cluster.url)
        try:
            yield rig
        except Exception as error:
            error.add_note(f"the operator's log ends:\n{(cluster.folder / 'operator.log').read_text()[-3000:]}")
            raise


def _ask(ns, method, plural, **fields):
    """An API server that has just come back, or whose quota has just gone, may still refuse for a moment."""
    replies = []

    def is_answered():
        ns.cluster.check()
        replies[:] = [ns.api.request(method, version=API_VERSION, namespace=ns.name, url=plural, **fields)]
        return replies[0].ok or replies[0].json().get("reason") == "AlreadyExists"

    eventually(is_answered, lambda: f"{method} {plural}: {replies[0].text}", PATIENCE_SECONDS)
    return replies[0].json()


def submit(ns, graphs):
    for graph in graphs:
        for document in graph.documents:
            _ask(ns, "POST", f"{document['kind'].lower()}s", json=document)


def unfinished(ns):
    return _ask(ns, "GET", "workflows", params={"fieldSelector": _UNFINISHED})["items"]


def drain(ns, down_to=0):
    def stuck():
        return f"these runs to end: {[(run['metadata']['name'], run.get('status')) for run in unfinished(ns)[:5]]}"

    eventually(lambda: len(unfinished(ns)) <= down_to, stuck, PATIENCE_SECONDS, interval=0.25)
