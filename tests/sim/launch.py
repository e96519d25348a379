"""The simulator changes limits and the hash seed, so tests give it a process of its own."""

import os
import subprocess
import sys
from pathlib import Path


def simulate(*arguments):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-m", "sim", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)
