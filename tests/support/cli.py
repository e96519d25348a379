"""The installed commands, run against a test's namespace: piped, or on a terminal."""

import fcntl
import os
import pty
import struct
import subprocess
import sysconfig
import termios
import threading
from contextlib import contextmanager, suppress

import yaml


class Shell:
    """A folder, and a kubeconfig whose context has the namespace."""

    def __init__(self, ns, folder):
        settings = yaml.safe_load(ns.cluster.kubeconfig.read_text())
        settings["contexts"][0]["context"]["namespace"] = ns.name
        self.folder, self.kubeconfig = folder, folder / "kubeconfig"
        self.kubeconfig.write_text(yaml.safe_dump(settings))
        inherited = ns.cluster.environment()
        self.environment = {
            name: value for name, value in inherited.items() if "COLOR" not in name and not name.startswith("TTY_")
        } | {
            "KUBECONFIG": str(self.kubeconfig),
            "HOME": str(folder),
            "PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{inherited['PATH']}",
            "TERM": "xterm-256color",
        }

    def save(self, name, *documents):
        (self.folder / name).write_text(yaml.safe_dump_all(documents))
        return name

    def execute(self, *command, stdin="", **environment):
        env = self.environment | environment
        return subprocess.run(command, cwd=self.folder, env=env, input=stdin, capture_output=True, text=True)

    def attempt(self, *args, **options):
        return self.execute("latchwork", *args, **options)

    def __call__(self, *args, **options):
        """What a command that must succeed prints."""
        done = self.attempt(*args, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextmanager
    def started(self, *args, terminal=False, **environment):
        """Yields the process, and a function that gives what it has written to stderr so far."""
        reader, writer = pty.openpty() if terminal else os.pipe()
        if terminal:
            fcntl.ioctl(writer, termios.TIOCSWINSZ, struct.pack("4H", 30, 120, 0, 0))
        written = bytearray()

        def collect():
            with suppress(OSError):  # How a terminal reports its end.
                while piece := os.read(reader, 65536):
                    written.extend(piece)

        collector = threading.Thread(target=collect)
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": writer}
        env = self.environment | environment
        with subprocess.Popen(["latchwork", *args], cwd=self.folder, env=env, text=True, **streams) as process:
            os.close(writer)
            collector.start()
            try:
                yield process, lambda: written.decode(errors="replace")
            finally:
                process.kill()
                collector.join()
                os.close(reader)
