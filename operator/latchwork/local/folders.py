"""Where the embedded cluster keeps its files, all of them private to the user."""

import fcntl
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from latchwork.api.errors import LatchworkError

# The second try covers a file that a dying process wrote during the first.
_REMOVE_WHEN_STDIN_CLOSES = 'read -r _; rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }'


def cache_folder() -> Path:
    return _user_folder("XDG_CACHE_HOME", ".cache")


def dev_folder() -> Path:
    return _user_folder("XDG_DATA_HOME", ".local/share") / "dev"


def _user_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default).absolute() / "latchwork"


def open_private(path: Path, mode: str = "wb") -> BinaryIO:
    """Open a file in a binary mode. If it is new, nobody else can read it."""
    return open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))  # type: ignore[return-value]


@contextmanager
def throwaway_folder() -> Iterator[Path]:
    """A temporary folder. A helper process removes it, so it is removed even if this process is killed."""
    folder = tempfile.mkdtemp(prefix="latchwork-")
    remover = ["/bin/sh", "-c", _REMOVE_WHEN_STDIN_CLOSES, "latchwork-cleanup", folder]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(remover, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True):
        yield Path(folder)


@contextmanager
def kept_folder(folder: Path) -> Iterator[Path]:
    """A folder that outlives the cluster, and that only one cluster may use at a time."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Starting overwrites files and closes the folder to others, so it must be the cluster's own.
            if any(folder.iterdir()) and not (folder / "cluster.lock").exists():
                raise LatchworkError(f"{folder} holds other files; give the cluster a new or empty folder")
            folder.chmod(0o700)
            lock = stack.enter_context(open_private(folder / "cluster.lock"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise LatchworkError(
                f"a cluster is already running in {folder}; stop it, or start a second one with --data FOLDER"
            ) from None
        except OSError as error:
            raise LatchworkError(f"cannot keep the cluster's data in {folder}: {error.strerror}") from error
        yield folder.absolute()
