"""Times `latchwork lint`: `.venv/bin/python tests/lint/measure.py`. It prints processor time, start-up included."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

RUN = """\
---
apiVersion: latchwork.dev/v1alpha1
kind: Workflow
metadata:
  name: r{number}
spec:
  steps:
    - waitForWorkflows: {{names: [{waits}]}}
    - compute: {{total: "state.count + {number}"}}
    - handler: publish
"""
SHAPES = {
    "a chain of waits": lambda number: RUN.format(number=number, waits=f"r{number + 1}"),
    "each on a cycle behind the next": lambda number: RUN.format(number=number, waits=f"r{number}, r{number + 1}"),
    "each with an unknown field": lambda number: RUN.format(number=number, waits="") + "      retries: 3\n",
}


def seconds(path):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, "-m", "latchwork", "lint", path], capture_output=True)
    assert done.stdout and not done.stderr, done.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "runs.yaml")
        for shape, write in SHAPES.items():
            for count in (1, 1000, 5000):
                path.write_text("".join(map(write, range(count))))
                print(f"{shape}, {count}: {seconds(path):.2f} s", flush=True)
