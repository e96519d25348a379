"""etcd, Kubernetes, kubectl and Helm, fetched once from conda-forge into the user's cache."""

import fcntl
import hashlib
import importlib.util
import platform
import shutil
import sys
from pathlib import Path

from latchwork.api.errors import LatchworkError
from latchwork.local.folders import cache_folder, open_private

PACKAGES = ("etcd=3.4", "kubernetes-server=1.34", "kubernetes-client=1.34", "kubernetes-helm=4")


def ensure_programs() -> Path:
    """Return the folder that holds the programs, fetching them first if this user has none."""
    if not all(importlib.util.find_spec(module) for module in ("rattler", "trustme")):
        raise LatchworkError(
            "the embedded cluster needs the extra `local`: in a clone of Latchwork, run `pip install '.[local]'`"
        )
    version = hashlib.sha256(repr((PACKAGES, sys.platform, platform.machine())).encode()).hexdigest()[:8]
    prefix = cache_folder() / f"kubernetes-{version}"
    if not prefix.exists():
        try:
            _fetch_once(prefix)
        except OSError as error:
            raise LatchworkError(f"cannot write to {prefix.parent}: {error.strerror}; set XDG_CACHE_HOME") from error
    return prefix / "bin"


def _fetch_once(prefix: Path) -> None:
    """Download the programs under a lock. One rename puts them in place, so `prefix` is either complete or absent."""
    from latchwork.local.download import download  # needs the extra, and is slow to import

    prefix.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open_private(prefix.parent / "fetch.lock") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("Waiting for another process to fetch Kubernetes", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        if prefix.exists():
            return
        scratch = prefix.parent / "partial"
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            print(f"Fetching etcd, Kubernetes and Helm from conda-forge into {prefix.parent} (once)", file=sys.stderr)
            download(PACKAGES, scratch, prefix).rename(prefix)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
