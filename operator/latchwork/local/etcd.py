"""The embedded cluster's etcd: its flags, and the maintenance that keeps it writable.

etcd's own quota is off. Once that quota is reached etcd refuses the writes that a deletion needs, so a database full
of live objects could never be emptied. `Maintenance` bounds the space that old revisions take instead.
"""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from latchwork.api.errors import LatchworkError
from latchwork.local.process import Process

# etcd requires HOST:PORT even for a Unix socket, and uses that as the file's name. The path is relative, so it fits a
# socket address however long the folder's path is.
SOCKET, PEER_SOCKET = "etcd:0", "peer:0"
DEFRAGMENT_AT_BYTES = 2 * 2**30
_POLL_SECONDS, _RETRY_SECONDS = 1, 30


def flags() -> list[str]:
    return [
        "--data-dir=etcd",
        f"--listen-client-urls=unix://{SOCKET}",
        f"--advertise-client-urls=unix://{SOCKET}",
        f"--listen-peer-urls=unix://{PEER_SOCKET}",
        f"--initial-advertise-peer-urls=unix://{PEER_SOCKET}",
        f"--initial-cluster=default=unix://{PEER_SOCKET}",
        "--enable-grpc-gateway=false",
        "--quota-backend-bytes=-1",
        # Use a short election timeout for a fast start, since a lone member has only itself to elect.
        "--heartbeat-interval=20",
        "--election-timeout=100",
    ]


class Maintenance:
    """Compacts and defragments the etcd of a data folder whenever its database grows too large."""

    def __init__(self, programs: Path, folder: Path) -> None:
        self._programs, self._folder = programs, folder
        self._threshold = DEFRAGMENT_AT_BYTES
        self._stopping = threading.Event()

    def database_bytes(self) -> int:
        with suppress(FileNotFoundError):
            return (self._folder / "etcd/member/snap/db").stat().st_size
        return 0

    def clear_alarms(self) -> bool:
        """Clear any NOSPACE alarm that is stored with the data. Returns False while etcd does not answer."""
        with suppress(LatchworkError):
            self._etcdctl("alarm", "disarm", timeout="5s")
            return True
        return False

    def reclaim_space(self) -> bool:
        """Drop old revisions if the database has reached the threshold. Returns False if that failed."""
        if self.database_bytes() < self._threshold:
            return True
        _notify(f"etcd has reached {self.database_bytes() >> 20} MiB; compacting it, which pauses requests")
        try:
            self._compact()
            self._etcdctl("defrag")
        except LatchworkError as error:
            if not self._stopping.is_set():
                _notify(f"cannot compact etcd: {error}")
            return False
        live = self.database_bytes()
        # Without this margin, a database of live objects would be defragmented over and over.
        self._threshold = max(DEFRAGMENT_AT_BYTES, 2 * live)
        advice = "; delete finished runs to free more" if self._threshold > DEFRAGMENT_AT_BYTES else ""
        _notify(f"etcd now takes {live >> 20} MiB{advice}")
        return True

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="etcd maintenance", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()

    def _run(self) -> None:
        delay = _POLL_SECONDS
        while not self._stopping.wait(delay):
            delay = _POLL_SECONDS if self.reclaim_space() else _RETRY_SECONDS

    def _compact(self) -> None:
        [member] = json.loads(self._etcdctl("endpoint", "status", "--write-out=json").splitlines()[-1])
        try:
            self._etcdctl("compact", "--physical", str(member["Status"]["header"]["revision"]))
        except LatchworkError as error:
            if "has been compacted" not in str(error):
                raise

    def _etcdctl(self, *arguments: str, timeout: str = "10m") -> str:
        options = f"--endpoints=unix://{SOCKET}", f"--command-timeout={timeout}"
        command: list[str | Path] = [self._programs / "etcdctl", *options, *arguments]
        etcdctl = Process("etcdctl", command, self._folder / "etcdctl.log", env={}, cwd=self._folder)
        etcdctl.start()
        try:
            while etcdctl.exit_code is None:
                if self._stopping.wait(0.01):
                    raise LatchworkError("the cluster is stopping")
            if etcdctl.exit_code:
                etcdctl.check()
            return etcdctl.output()
        finally:
            etcdctl.kill()


def _notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
