"""Finds the cluster and user of a context in kubeconfig files, merged as kubectl merges them."""

import os
from dataclasses import dataclass
from pathlib import Path

import yaml

from latchwork.api.base import Json

_FILE_FIELDS = ("certificate-authority", "client-certificate", "client-key", "tokenFile")


@dataclass(frozen=True)
class Context:
    """Its paths are absolute."""

    cluster: Json
    user: Json
    namespace: str
    name: str | None = None


def existing_files(paths: str) -> list[Path]:
    return [path for part in paths.split(os.pathsep) if part and (path := Path(part).expanduser()).exists()]


def read_context(paths: str, name: str | None) -> Context:
    files = existing_files(paths)
    if not files:
        raise ValueError("there is no such file")
    configs = {file.absolute(): _read(file) for file in files}
    name = name or next(filter(None, (config.get("current-context") for config in configs.values())), None)
    if not name:
        raise ValueError("it has no current-context")
    context = _entry(configs, "context", name)
    user = _entry(configs, "user", context["user"]) if context.get("user") else {}
    cluster = _entry(configs, "cluster", context.get("cluster"))
    return Context(cluster, user, context.get("namespace") or "default", name)


def _read(file: Path) -> Json:
    try:
        config = yaml.load(file.read_bytes(), yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader) or {}
    except yaml.YAMLError as error:
        # Its own text would quote the line, which may hold a secret.
        mark = getattr(error, "problem_mark", None)
        raise ValueError(f"{file.name} is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
    if not isinstance(config, dict):
        raise ValueError(f"{file.name} is no kubeconfig")
    return config


def _entry(configs: dict[Path, Json], kind: str, name: object) -> Json:
    """The first file that has it wins."""
    entries = [(file, entry) for file, config in configs.items() for entry in config.get(f"{kind}s") or ()]
    for file, entry in entries:
        if entry["name"] == name:
            return _with_absolute_paths(entry.get(kind) or {}, file.parent)
    known = ", ".join(str(entry["name"]) for _, entry in entries[:10]) or "none"
    raise ValueError(f"it has no {kind} named {name}, only: {known}")


def _with_absolute_paths(entry: Json, folder: Path) -> Json:
    entry = entry | {field: str(folder / entry[field]) for field in _FILE_FIELDS if entry.get(field)}
    if (plugin := entry.get("exec")) and os.sep in plugin["command"]:
        entry["exec"] = plugin | {"command": str(folder / plugin["command"])}
    return entry
