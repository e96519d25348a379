"""A child process that cannot outlive its parent."""

import os
import signal
import socket
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from latchwork.api.errors import LatchworkError
from latchwork.local.folders import open_private

# The shell becomes the program, leaving a watcher in its process group. The watcher's pipe closes when the parent
# ends in any way, SIGKILL included, and it then kills the group. Unlike PR_SET_PDEATHSIG, this reaches
# grandchildren and does not fire when the thread that started the program ends.
_TETHER = 'exec 3<&0 </dev/null; { read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 & exec "$@" 3<&-'


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass
class Process:
    """One program, which can be started again after it has ended. Without a `log` it writes to our own output."""

    name: str
    command: Sequence[str | Path]
    log: Path | None
    env: Mapping[str, str] | None = None
    cwd: Path | None = None
    umask: int = -1
    _child: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _log_start: int = field(default=0, init=False)

    @property
    def pid(self) -> int | None:
        """The process ID, or None before the start and after a stop."""
        return self._child.pid if self._child else None

    @property
    def exit_code(self) -> int | None:
        """The exit code if the program has ended by itself, or else None."""
        return self._child.poll() if self._child else None

    def start(self) -> None:
        self.kill()
        with ExitStack() as stack:
            output = stack.enter_context(open_private(self.log, "ab")) if self.log else None
            self._log_start = output.tell() if output else 0
            self._child = subprocess.Popen(
                ["/bin/sh", "-c", _TETHER, self.name, *self.command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                env=self.env,
                cwd=self.cwd,
                umask=self.umask,
                start_new_session=True,  # Ctrl-C reaches only the parent, which stops things in order
            )

    def kill(self) -> None:
        """Kill the program and every process that it started, as a crash would."""
        child, self._child = self._child, None
        if child and child.stdin:
            # The group's ID cannot have been reused, because the watcher stays in the group until its pipe closes.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
            child.stdin.close()
            child.wait()

    def stop(self, grace_seconds: float = 5) -> None:
        """Send the program SIGTERM, and kill it after the grace period."""
        try:
            if self._child:
                self._child.terminate()
                with suppress(subprocess.TimeoutExpired):
                    self._child.wait(grace_seconds)
        finally:
            self.kill()

    def output(self) -> str:
        """What the program has logged since it was last started."""
        if not self.log:
            return ""
        with self.log.open("rb") as log:
            log.seek(self._log_start)
            return log.read().decode(errors="replace")

    def check(self) -> None:
        """Raise if the program has ended without being told to."""
        if (code := self.exit_code) is not None:
            how = f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"
            raise LatchworkError(f"{self.name} {how}{self.last_words()}")

    def last_words(self) -> str:
        lines = self.output().strip().splitlines()
        return f"; it last logged: {lines[-1][:400]}" if lines else ""
