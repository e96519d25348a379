"""Runs a kubeconfig's credential plugin.

The `kubernetes` package's runner hides a plugin's login prompt when stdout is a pipe, lets the plugin consume a
manifest on stdin, and goes on as the anonymous user when the plugin fails.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from latchwork.api.base import Json


def run(plugin: Json, folder: Path, cluster: Json, authority: str | None) -> Json:
    """Return the status of the plugin's ExecCredential. A relative command is looked up in `folder`."""
    interactive = plugin.get("interactiveMode") != "Never" and bool(sys.stdin) and sys.stdin.isatty()
    spec: Json = {"interactive": interactive}
    if plugin.get("provideClusterInfo"):
        extensions = {each["name"]: each["extension"] for each in cluster.get("extensions") or ()}
        spec["cluster"] = {name: value for name, value in cluster.items() if name != "extensions"} | {
            "certificate-authority-data": authority,
            "config": extensions.get("client.authentication.k8s.io/exec"),
        }
    request = json.dumps({"apiVersion": plugin["apiVersion"], "kind": "ExecCredential", "spec": spec}, default=str)
    variables = {each["name"]: each["value"] for each in plugin.get("env") or ()}
    command = str(folder / plugin["command"]) if os.sep in plugin["command"] else plugin["command"]
    done = subprocess.run(
        [command, *map(str, plugin.get("args") or ())],
        env=os.environ | variables | {"KUBERNETES_EXEC_INFO": request},
        stdin=None if interactive else subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=None if interactive else subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        raise ValueError(f"{command} exited with {done.returncode}: {(done.stderr or 'see above')[-300:]}")
    try:
        return dict(json.loads(done.stdout)["status"])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{command} printed no ExecCredential") from None
