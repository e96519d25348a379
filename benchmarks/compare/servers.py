"""The peers' servers, fetched from conda-forge. Each keeps its data beside where etcd keeps its own."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from latchwork.local.download import download
from latchwork.local.folders import cache_folder, throwaway_folder
from latchwork.local.process import Process, free_port

_POSTGRESQL_SETTINGS = {
    "fsync": "on",
    "synchronous_commit": "on",
    "shared_buffers": "512MB",
    "max_wal_size": "4GB",
    "listen_addresses": "",  # only the socket in its private folder, as for etcd
}
_TEMPORAL_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL")
_TEMPORAL_SETTINGS = {
    "frontend.enableServerVersionCheck": "false",
    "system.enableEagerWorkflowStart": "true",
    "system.enableActivityEagerExecution": "true",
    "matching.numTaskqueueReadPartitions": 1,
    "matching.numTaskqueueWritePartitions": 1,
    "frontend.namespaceCount": 100_000,
    "frontend.namespaceRPS": 100_000,
    "frontend.rps": 100_000,
    "history.rps": 100_000,
    "matching.rps": 100_000,
}


def fetch(package, into):
    prefix = into / f"bench-{package.replace('=', '-')}"
    if not prefix.exists():
        print(f"Fetching {package} from conda-forge into {prefix}", file=sys.stderr)
        prefix.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
            download([package], Path(scratch), prefix).rename(prefix)
    return prefix


@contextmanager
def postgresql():
    """Yields the database's URL."""
    cache, as_user = cache_folder(), []
    with throwaway_folder() as folder:
        if os.geteuid() == 0:
            # PostgreSQL will not run as root, and no other user can read root's cache, so root fetches it each time.
            cache, nobody = folder, pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            as_user = [
                shutil.which("setpriv"),
                f"--reuid={nobody.pw_uid}",
                f"--regid={nobody.pw_gid}",
                "--clear-groups",
            ]
        prefix = fetch("postgresql=18", cache)
        create = [*as_user, prefix / "bin/initdb", "--username=bench", "--auth=trust", "--encoding=UTF8", "data"]
        subprocess.run(create, cwd=folder, env={}, stdout=subprocess.DEVNULL, check=True)
        settings = [f"--{name}={value}" for name, value in _POSTGRESQL_SETTINGS.items()]
        command = [*as_user, prefix / "bin/postgres", "-D", "data", "-k", folder, *settings]
        # SIGQUIT waits for no client and, unlike SIGKILL, frees the shared memory.
        with _serving("PostgreSQL", command, folder, "ready to accept connections", signal.SIGQUIT):
            yield f"postgresql://bench@/bench?host={folder}"


@contextmanager
def temporal_server():
    """Yields its address."""
    prefix, port = fetch("temporalio-cli=1.7", cache_folder()), free_port()
    command = [prefix / "bin/temporal", "server", "start-dev", "--headless", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--db-filename=temporal.db", "--log-level=error", "--disable-config-file", "--disable-config-env"]
    command += [f"--sqlite-pragma={pragma}" for pragma in _TEMPORAL_PRAGMAS]
    command += [f"--dynamic-config-value={name}={value}" for name, value in _TEMPORAL_SETTINGS.items()]
    with throwaway_folder() as folder, _serving("Temporal", command, folder, f":{port}", signal.SIGKILL):
        yield f"127.0.0.1:{port}"


@contextmanager
def _serving(name, command, folder, ready_text, stop_signal):
    server = Process(name, command, folder / "server.log", env={"HOME": str(folder)}, cwd=folder)
    server.start()
    try:
        while ready_text not in server.output():
            server.check()
            time.sleep(0.05)
        yield
    finally:
        os.kill(server.pid, stop_signal)
        server.stop()
