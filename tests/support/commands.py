"""Running `latchwork` as a user does, and seeing what it leaves behind."""

import os
import subprocess
import sys
from pathlib import Path

from support.waiting import eventually

LATCHWORK = [sys.executable, "-m", "latchwork"]


def isolated_environment(**changes):
    """Ours, without any way to the user's own cluster."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("KUBERNETES_")}
    return inherited | {"KUBECONFIG": os.devnull} | {name: str(value) for name, value in changes.items()}


def latchwork(*args, **environment):
    env = isolated_environment(**environment)
    return subprocess.run([*LATCHWORK, *args], env=env, capture_output=True, text=True, timeout=240)


def only_line(done):
    """The one line that a failed command printed."""
    lines = done.stderr.strip().splitlines()
    assert done.returncode != 0 and len(lines) == 1, (done.returncode, done.stderr)
    return lines[0]


def live_processes():
    """{pid: parent's pid}, without zombies."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            parents[int(stat.parent.name)] = int(parent)
    return parents


def descendants(pid):
    parents, found = live_processes(), {pid}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {pid}


def assert_all_end_on(signal_number, process):
    family = descendants(process.pid)
    assert family, "it had started nothing"
    process.send_signal(signal_number)
    process.wait()
    eventually(lambda: not family & live_processes().keys(), "all that it started to end")
