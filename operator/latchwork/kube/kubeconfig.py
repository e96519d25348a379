"""Finds and parses kubeconfig files."""

import os
from pathlib import Path

import yaml

from latchwork.api.base import Json


def existing_files(paths: str) -> list[Path]:
    return [path for part in paths.split(os.pathsep) if part and (path := Path(part).expanduser()).exists()]


def parse(file: Path) -> Json:
    try:
        config = yaml.load(file.read_bytes(), yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader) or {}
    except yaml.YAMLError as error:
        # The parser's message would quote the line, which may hold a secret.
        mark = getattr(error, "problem_mark", None)
        raise ValueError(f"{file.name} is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from None
    if not isinstance(config, dict):
        raise ValueError(f"{file.name} is no kubeconfig")
    return config
