"""A real Kubernetes control plane as child processes, with no Docker, no root and no nodes."""

import http.client
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Literal, Self

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.local import etcd
from latchwork.local.client import ApiError, Client, NotReadyError
from latchwork.local.credentials import issue_credentials
from latchwork.local.folders import kept_folder, throwaway_folder
from latchwork.local.process import Process, free_port
from latchwork.local.programs import ensure_programs

Component = Literal["etcd", "apiserver", "controllers", "operator", "worker"]

START_TIMEOUT_SECONDS = 300
# -P keeps a file in the working directory from standing in for a module.
LATCHWORK = (sys.executable, "-P", "-m", "latchwork")
_ACCOUNT = {"namespace": "kube-system", "name": "latchwork"}
_ACCOUNT_NAME = "{namespace}/{name}".format_map(_ACCOUNT)
# With these variables, a worker serves only this cluster's operator, and not the machine's other users.
WORKER_VARIABLES = {"LATCHWORK_WORKER": "*", "LATCHWORK_OPERATOR": _ACCOUNT_NAME}
# The readiness check skips two start-up hooks. Each sleeps for a second, then creates defaults that an administrator's
# requests do not need.
_READY = (
    "/readyz?exclude=poststarthook/rbac/bootstrap-roles"
    "&exclude=poststarthook/scheduling/bootstrap-system-priority-classes"
)
_DEFAULT_NAMESPACE = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "default"}}
# What a program logs when it exits because another was slow to start. Neither deadline has a flag.
_START_TIMEOUTS: dict[Component, str] = {
    "apiserver": r'PostStartHook "[^"]+" failed|Error creating leases',
    "controllers": r"failed to wait for apiserver being healthy",
}
_MAX_RESTARTS = 5
_AGGREGATED_DISCOVERY = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"


class Cluster:
    """A context manager that runs etcd, the API server, garbage collection and quotas.

    Its data lives in `folder`, or else in a temporary one. `manifests` are installed at start: by default, those
    of `latchwork crds`.
    """

    folder: Path
    programs: Path
    client: Client

    def __init__(self, folder: Path | None = None, *, manifests: Sequence[Json] | None = None) -> None:
        self._kept_folder, self._manifests = folder, manifests
        self._cleanup = ExitStack()
        self._probes: dict[Component, Callable[[], bool]] = {}
        self.processes: dict[Component, Process] = {}
        self._restarts = 0
        self.port = free_port()

    def __enter__(self) -> Self:
        with ExitStack() as self._cleanup:
            self.programs = ensure_programs()
            folder = kept_folder(self._kept_folder) if self._kept_folder else throwaway_folder()
            self.folder = self._cleanup.enter_context(folder)
            self._cleanup.callback(self._stop_all)
            self._start_control_plane()
            started = self._cleanup.pop_all()
        self._cleanup = started
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def url(self) -> str:
        return f"https://127.0.0.1:{self.port}"

    @property
    def kubeconfig(self) -> Path:
        return self.folder / "kubeconfig"

    def environment(self) -> dict[str, str]:
        """Our environment, changed so that Latchwork, kubectl and Helm find this cluster and no other."""
        foreign = ("KUBERNETES_", "HELM_KUBE", "LATCHWORK_WORKER", "LATCHWORK_OPERATOR")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(foreign)}
        return inherited | {
            "KUBECONFIG": str(self.kubeconfig),
            "KUBECACHEDIR": str(self.folder / "kubectl-cache"),
            "PATH": f"{self.programs}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
            "PYTHONUNBUFFERED": "1",
        }

    def kubectl(self, *args: str | Path, stdin: str | None = None) -> subprocess.CompletedProcess[str]:
        command = [self.programs / "kubectl", *args]
        env = self.environment() | {"KUBERC": "off"}
        return subprocess.run(command, input=stdin or "", env=env, capture_output=True, text=True)

    def start_operator(self, worker_url: str, *flags: str, kubeconfig: Path | None = None, wait: bool = True) -> None:
        """Run the operator, in place of any that is running. By default it acts as the administrator."""
        command = [*LATCHWORK, "operator", "--worker-url", worker_url, *flags]
        environment = self.environment() | {"KUBECONFIG": str(kubeconfig or self.kubeconfig)}
        operator = Process("the operator", command, self._log("operator"), environment)
        self._launch("operator", operator, lambda: "operator ready" in operator.output())
        if wait:
            self.wait_ready("operator")

    def create_operator_account(self) -> str:
        """Create the account that WORKER_VARIABLES names, and return the operator's flag for sending its tokens."""
        account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": _ACCOUNT}
        self._wait(partial(self._apply, account), self.processes["apiserver"])
        return f"--service-account={_ACCOUNT_NAME}"

    def start_worker(
        self, file: Path, port: int, *, check_tokens: bool = False, show_output: bool = False, wait: bool = True
    ) -> None:
        command: list[str | Path] = [*LATCHWORK, "worker", file.absolute(), "--host", "127.0.0.1", "--port", str(port)]
        log = None if show_output else self._log("worker")
        environment = self.environment() | (WORKER_VARIABLES if check_tokens else {})
        self._launch("worker", Process("the worker", command, log, environment), lambda: _is_healthy(port))
        if wait:
            self.wait_ready("worker")

    def kill(self, component: Component) -> None:
        """Crash one component. The others keep running."""
        self.processes[component].kill()

    def restart(self, component: Component, *, wait: bool = True) -> None:
        """Crash one component if it is running, and start it again with the same flags, address and data."""
        self.kill(component)
        if component == "etcd":
            self._remove_etcd_socket()
        self.processes[component].start()
        if wait:
            self.wait_ready(component)

    def wait_ready(self, component: Component) -> None:
        self._wait(self._probes[component], self.processes[component])

    def check(self) -> None:
        """Raise if a component has ended without being told to, unless it only gave up on a slow start."""
        for component, process in self.processes.items():
            if process.exit_code is None:
                continue
            pattern = _START_TIMEOUTS.get(component)
            if pattern and self._restarts < _MAX_RESTARTS and re.search(pattern, process.output()):
                self._restarts += 1
                process.start()
            else:
                process.check()

    def _start_control_plane(self) -> None:
        self.client = Client(self.port, issue_credentials(self.folder, self.url))
        for old_log in self.folder.glob("*.log"):
            old_log.unlink()
        self._start_etcd()
        self._launch("apiserver", self._program("kube-apiserver", _apiserver_flags(self.port)), self._is_serving)
        manifests = _latchwork_manifests() if self._manifests is None else self._manifests
        self.wait_ready("apiserver")
        for manifest in manifests:
            self._wait(partial(self._apply, manifest), self.processes["apiserver"])
        # The garbage collector looks for new kinds only every 30 s, so it starts once ours can be discovered.
        crds = {m["metadata"]["name"] for m in manifests if m["kind"] == "CustomResourceDefinition"}
        self._wait(lambda: crds <= self._discovered(), self.processes["apiserver"])
        self._launch("controllers", self._program("kube-controller-manager", _controller_flags()), lambda: True)

    def _start_etcd(self) -> None:
        maintenance = etcd.Maintenance(self.programs, self.folder)
        has_data = maintenance.database_bytes() > 0
        self._remove_etcd_socket()
        self._launch("etcd", self._program("etcd", etcd.flags()), (self.folder / etcd.SOCKET).exists)
        self.wait_ready("etcd")  # an API server that finds no socket backs off for a second
        if has_data:
            # The API server exits if etcd is still loading, refuses writes or is paused by a defragmentation.
            self._wait(maintenance.clear_alarms, self.processes["etcd"])
            maintenance.reclaim_space()
        self._cleanup.enter_context(maintenance.running())

    def _apply(self, manifest: Json) -> bool:
        self.client.apply(manifest)
        return True

    def _remove_etcd_socket(self) -> None:
        # etcd will not start while a socket file from a crash exists.
        (self.folder / etcd.SOCKET).unlink(missing_ok=True)

    def _program(self, name: str, flags: list[str]) -> Process:
        # Use an empty environment, because etcd would take the user's ETCD_* variables as flags.
        return Process(name, [self.programs / name, *flags], self._log(name), env={}, cwd=self.folder, umask=0o077)

    def _log(self, name: str) -> Path:
        return self.folder / f"{name}.log"

    def _launch(self, component: Component, process: Process, is_ready: Callable[[], bool]) -> None:
        if component in self.processes:
            self.kill(component)
        self.processes[component], self._probes[component] = process, is_ready
        process.start()

    def _wait(self, is_ready: Callable[[], bool], process: Process) -> None:
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while True:
            cause = ""
            try:
                if is_ready():
                    return
            except NotReadyError as error:
                cause = f"; {error}"
            self.check()
            if time.monotonic() > deadline:
                raise LatchworkError(
                    f"{process.name} is not ready after {START_TIMEOUT_SECONDS} s{cause or process.last_words()}"
                )
            time.sleep(0.05)

    def _is_serving(self) -> bool:
        """Whether the API server answers reads and admits writes, which it may begin to do much later."""
        try:
            self.client.get(_READY)
            self.client.get("/api/v1/namespaces/default")
            self.client.apply(_DEFAULT_NAMESPACE, dry_run=True)
        except ApiError as error:
            raise NotReadyError(str(error)) from error
        return True

    def _discovered(self) -> set[str]:
        groups = json.loads(self.client.get("/apis", accept=_AGGREGATED_DISCOVERY))["items"]
        return {
            f"{resource['resource']}.{group['metadata']['name']}"
            for group in groups
            for version in group["versions"]
            for resource in version.get("resources", [])
        }

    def _stop_all(self) -> None:
        # Stop the operator first, so that it charges no attempt for a worker or an API server that vanishes. The
        # control plane is simply killed, because etcd has synced every write that it acknowledged.
        with ExitStack() as stack:
            for process in self.processes.values():
                stack.callback(process.kill)
            if "operator" in self.processes:
                self.processes["operator"].stop()
            if "worker" in self.processes:
                self.processes["worker"].stop()


def _latchwork_manifests() -> list[Json]:
    from latchwork.api.generate.crds import manifests  # slow to import, so done while the API server starts

    return manifests()


def _is_healthy(port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False


def _apiserver_flags(port: int) -> list[str]:
    return [
        f"--etcd-servers=unix://{etcd.SOCKET}",
        "--bind-address=127.0.0.1",
        f"--secure-port={port}",
        # A loopback address may be advertised only if no Endpoints are kept for it.
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--tls-cert-file=serving.pem",
        "--tls-private-key-file=serving.pem",
        "--token-auth-file=tokens.csv",
        "--anonymous-auth=false",
        "--authorization-mode=RBAC",
        "--service-account-issuer=https://kubernetes.default.svc",
        "--service-account-key-file=accounts.key",
        "--service-account-signing-key-file=accounts.key",
        "--service-cluster-ip-range=10.96.0.0/16",
    ]


def _controller_flags() -> list[str]:
    return [
        "--kubeconfig=kubeconfig",
        "--controllers=garbagecollector,namespace,serviceaccount,clusterrole-aggregation,resourcequota,pvc-protection",
        "--leader-elect=false",
        "--secure-port=0",
        # Raise the request rate. At the default of 20 a second, deleting a large group would take minutes.
        "--kube-api-qps=500",
        "--kube-api-burst=500",
    ]
