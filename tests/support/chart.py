"""The chart, and real Helm to run it."""

import json
import subprocess
from pathlib import Path

import yaml

from latchwork.local.programs import ensure_programs

CHART = Path(__file__).parents[2] / "charts" / "latchwork"
IMAGE = {"image": {"repository": "localhost/latchwork"}}


def helm(*args, values=None, cluster=None):
    """Without a cluster, Helm gets an empty kubeconfig. `values` are laid over an image name."""
    env = cluster.environment() if cluster else {"KUBECONFIG": "/dev/null"}
    command = [ensure_programs() / "helm", *args, *([] if values is None else ["--values", "-"])]
    return subprocess.run(command, input=json.dumps(IMAGE | (values or {})), env=env, capture_output=True, text=True)


def output(result):
    assert result.returncode == 0, result.stderr + result.stdout
    return result.stdout


def refusal(result):
    assert result.returncode != 0, result.stdout
    return result.stderr


def render(**values):
    """The objects of release `latchwork` in namespace `ops`, by kind and name."""
    values = {"crds": {"install": False}} | values
    text = output(helm("template", "latchwork", CHART, "--namespace", "ops", values=values))
    return {(found["kind"], found["metadata"]["name"]): found for found in yaml.safe_load_all(text) if found}
